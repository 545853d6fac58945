package python

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
)

// shown writes a call as LINE:NAME(ARGUMENTS|KEYWORDS|SPREAD).
func shown(c Call) string {
	var keywords []string
	for _, name := range slices.Sorted(maps.Keys(c.Keywords)) {
		keywords = append(keywords, name+"="+c.Keywords[name].Text())
	}
	return fmt.Sprintf("%d:%s(%s|%s|%s)", c.Line, c.Name, joined(c.Args), strings.Join(keywords, "; "), joined(c.Spread))
}

func TestCall(t *testing.T) {
	for text, want := range map[string]string{
		"f()":                        "1:f(||)",
		"a.f(x, *y, k=1, j=-2, **z)": "1:f(x; *y|j=-2; k=1|z)",
		"f(a == 1, a + 1)":           "1:f(a == 1; a + 1||)",
		"f(k=, 'k'=1)":               "1:f(k=; 'k'=1||)",
		"f(x) + 1":                   "1:(||)",
		"f[x]":                       "1:(||)",
	} {
		if got := shown(exprOf(text).Call()); got != want {
			t.Errorf("%s is %s, want %s", text, got, want)
		}
	}
}

func TestAnArgumentBeyondTheLastIsAbsent(t *testing.T) {
	call := exprOf("f(a, b, k=c)").Call()
	for i, want := range []string{"a", "b", "", ""} {
		if got := call.Arg(i).Text(); got != want {
			t.Errorf("argument %d is %q, want %q", i, got, want)
		}
	}
}

func TestCalls(t *testing.T) {
	for _, test := range []struct{ name, text, want string }{
		{"at the start of a line", "f(1)", "1:f(1||)"},
		{"in blocks and brackets", "if a:\n  x = [\n    f(g(1))]", "3:f(g(1)||) 3:g(1||)"},
		{"in a chain", "f(1).g(2)", "1:f(1||) 1:g(2||)"},
		{"only those that are wanted", "unwanted(f())", "1:f(||)"},
		{"definitions are no calls", "def f(a=g()):\nclass C(B):\nasync def h():", "1:g(||)"},
		{"other brackets are no calls", "x = (a[0](1), 'b'(2))", ""},
	} {
		var got []string
		for call := range Parse(test.text).Calls(func(name string) bool { return name != "unwanted" }) {
			got = append(got, shown(call))
		}
		if strings.Join(got, " ") != test.want {
			t.Errorf("%s: got %q, want %q", test.name, got, test.want)
		}
	}
}
