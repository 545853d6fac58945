package enginesource_test

import (
	"strings"
	"testing"
)

func TestADefaultIsFollowedToItsValue(t *testing.T) {
	checkReadings(t, func(source string) string {
		value, rest, _ := strings.Cut(source, "\n")
		return sglangFlags(t)("p.add_argument('--a', default=" + value + ")\n" + rest)
	}, []reading{
		{"an expression stays as written", "(1 << N)\nN = 2", "--a default=1 << N"},
		{"constants", "N3\n" + chain(3, "8"), "--a default=8"},
		{"a circle of constants", "N\nN = N", "--a default=N"},
		{"a class's first field", "C.x\nclass C:\n x: int = 1\n y: int = 2", "--a default=1"},
		{"a class's later field", "C.y\nclass C:\n x: int = 1\n y: int = 2", "--a default=2"},
		{"a field that the class lacks", "C.z\nclass C:\n x: int = 1", "--a default=C.z"},
		{"an attribute of a field", "C.y.x\nclass C:\n x: int = 1", "--a default=C.y.x"},
		{"a field's default by keyword", "C.x\nclass C:\n x: int = field(default=1)", "--a default=1"},
		{"a field's default by position", "C.x\nclass C:\n x: int = Field(1, gt=0)", "--a default=1"},
		{"a field with a factory", "C.x\nclass C:\n x: list = field(default_factory=list)", "--a"},
		{"a field's constant is that of its own file", "C.x\nN = 1" + otherFile + "N = 2\nclass C:\n x: int = N", "--a default=2"},
		{"an inherited field", "C.x\nclass C(B): pass\nclass B(A): pass\nclass A:\n x: int = 1", "--a default=1"},
		{"an overridden field", "C.x\nclass C(B):\n x: int = 2\nclass B:\n x: int = 1", "--a default=2"},
		{"a circle of bases", "C.x\nclass C(B): pass\nclass B(C):\n x: int = 1", "--a default=1"},
	})
}
