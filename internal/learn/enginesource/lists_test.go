package enginesource_test

import (
	"fmt"
	"strings"
	"testing"
)

// chain defines N1 to Nn. Each constant refers to the previous constant.
func chain(n int, first string) string {
	lines := []string{"N1 = " + first}
	for i := 2; i <= n; i++ {
		lines = append(lines, fmt.Sprintf("N%d = N%d", i, i-1))
	}
	return strings.Join(lines, "\n")
}

func TestChoicesAreGivenOnlyWhenAllAreKnown(t *testing.T) {
	checkReadings(t, func(source string) string {
		choices, rest, _ := strings.Cut(source, "\n")
		return sglangFlags(t)("p.add_argument('--a', choices=" + choices + ")\n" + rest)
	}, []reading{
		{"strings, numbers and None", `("x", 10, None)`, "--a [x 10 None]"},
		{"a value is given once", `["x", "y"] + ["x"]`, "--a [x y]"},
		{"a list is unpacked", "['x', *L]\nL = ['y']", "--a [x y]"},
		{"a list is converted", "sorted(set(L))\nL = ['x']", "--a [x]"},
		{"an empty conversion", "['x'] + list()", "--a"},
		{"another function", "known(['x'])", "--a"},
		{"a comprehension", "['x' for _ in y]", "--a"},
		{"a product", "[2 * 3]", "--a"},
		{"an unknown name", "['x', y]", "--a"},
		{"a circle of names", "['x'] + L\nL = M\nM = L", "--a"},
		{"a list that holds itself", "L\nL = ['x', *L]", "--a"},
		{"a list that is made from itself", "L\nL = list(L)", "--a"},
		{"the usual wrappers together", "list(L)\nL = sorted([*M])\nM = ['x']", "--a [x]"},
		{"a few names in a row", "N3\n" + chain(3, "['x']"), "--a [x]"},
		{"a name with two values", "L\nif a:\n L = ['x']\nelse:\n L = ['y']", "--a"},
		{"an attribute is not the plain name", "other.L\nL = ['x']", "--a"},
		{"a class's field is no constant", "L\nclass C:\n L = ['x']", "--a"},
		{"a method's variable is one", "L\nclass C:\n def f():\n  L = ['x']", "--a [x]"},
		{"a declaration gives no value", "L\nL: list\nL = ['x']", "--a [x]"},
		{"a name from another file", "L" + otherFile + "L = M\nM = ['x']", "--a [x]"},
		{"the file's own name comes first", "L\nL = ['x']" + otherFile + "L = ['y']", "--a [x]"},
		{"a name from two other files", "L" + otherFile + "L = ['x']\n-- python/sglang/srt/environ.py --\nL = ['y']", "--a"},

		{"added with +=", "L\nL = ['x']\nL += ['y']", "--a [x y]"},
		{"added twice, once by name", "L\nL = ['x']\nM = ['z']\nL += ['y']\nL += M", "--a [x y z]"},
		{"added with |=", "L\nL = {'x'}\nL |= {'y'}", "--a [x y]"},
		{"added in another file", "L\nL = ['x']" + otherFile + "L.append('y')", "--a [x y]"},
		{"added from a constant", "L\nL = ['x']\nM = ['y']\nL.extend(M)", "--a [x y]"},
		{"added from a parameter", "L\nL = ['x']\ndef register(name):\n L.append(name)", "--a [x] extensible"},
		{"added from a function", "L\nL = ['x']\nL.extend(more())", "--a"},
		{"added to itself", "L\nL = ['x']\nL += L", "--a"},
		{"other methods add nothing", "L\nL = ['x']\nL.index('y')", "--a [x]"},
		{"unfinished lines add nothing", "L\nL = ['x']\nL\nL +=", "--a [x]"},
	})
}

func TestTypesOfFields(t *testing.T) {
	checkReadings(t, func(source string) string {
		annotation, rest, _ := strings.Cut(source, "\n")
		return sglangFlags(t)("class Args:\n a: A[" + annotation + ", Arg()]\n" + rest)
	}, []reading{
		{"an optional literal", "Optional[Literal['x', 1]]", "--a [x 1]"},
		{"a union of literals", "Union[Literal['x'], Literal['y'], None]", "--a [x y]"},
		{"a literal or any string", "Literal['x'] | str", "--a"},
		{"a literal or a class", "Literal['x'] | C\nclass C: pass", "--a"},
		{"a literal with an unknown part", "Literal['x', Other]", "--a"},
		{"a literal within a literal", "Literal['x', T]\nT = Literal['y']", "--a [x y]"},
		{"a quoted alternative", `Optional["bool"]`, "--a takes=none"},
		{"an annotated type", "Annotated[bool, 1]", "--a takes=none"},
		{"wrappers", "SkipValidation[InitVar[A[bool, 1]]]", "--a takes=none"},
		{"a sequence", "Sequence[int]", "--a takes=many"},
		{"a few aliases in a row", "N3\n" + chain(3, "bool"), "--a takes=none"},
		{"a variable does not hide a built-in type", "bool\nbool = 1", "--a takes=none"},
		{"empty brackets", "Literal['x'] | Annotated[()] | InitVar[]", "--a"},
		{"a circle of aliases", "Literal['x'] | T\nT = T", "--a"},
		{"a circle through a quoted type", "Literal['x'] | T\nT = 'T'", "--a"},
		{"a circle through a union", "T\nT = Union[Literal['x'], T]", "--a"},
		{"a circle through a wrapper", "Literal['x'] | T\nT = Annotated[T, 1]", "--a"},
		{"the usual wrappers together", "Optional['T']\nT = Annotated[Union['bool', None], 1]", "--a takes=none"},
		{"a circle of literals", "T\nT = Literal['x', T]", "--a"},
	})
}
