package python

import (
	"fmt"
	"iter"
	"slices"
	"testing"
)

// checkStopping compares what is yielded with want, and does so again for a loop that stops after each item.
func checkStopping[T any](t *testing.T, all iter.Seq[T], text func(T) string, want ...string) {
	t.Helper()
	for limit := 1; limit <= len(want)+1; limit++ {
		var got []string
		all(func(item T) bool {
			got = append(got, text(item))
			return len(got) < limit
		})
		if first := want[:min(limit, len(want))]; !slices.Equal(got, first) {
			t.Errorf("up to %d: got %q, want %q", limit, got, first)
		}
	}
}

func TestWalksFollowTheTextAndStopWhenAsked(t *testing.T) {
	file := Parse("if a:\n  f(g(1), [2])\n  b\nh()")
	checkStopping(t, file.Statements(), Statement.Text, "if a:", "f(g(1), [2])", "b", "h()")
	checkStopping(t, file.Exprs(), Expr.Text, "if a:", "f(g(1), [2])", "g(1), [2]", "1", "2", "b", "h()", "")
	checkStopping(t, file.Calls(func(string) bool { return true }), func(c Call) string { return c.Name }, "f", "g", "h")
}

func TestAssignment(t *testing.T) {
	for _, test := range []struct {
		text, name, annotation, value string
		line                          int
	}{
		{"\na = 1", "a", "", "1", 2},
		{"a: int", "a", "int", "", 1},
		{"a: int | None = f(k=1)", "a", "int | None", "f(k=1)", 1},
		{"a = lambda: 1", "a", "", "lambda: 1", 1},
	} {
		if a := Parse(test.text)[0].Assignment(); a.Name != test.name || a.Type.Text() != test.annotation || a.Value.Text() != test.value || a.Line != test.line {
			t.Errorf("%q gives %s: %s = %s on line %d", test.text, a.Name, a.Type.Text(), a.Value.Text(), a.Line)
		}
	}
	for _, text := range []string{"a", "else:", "a: = 1", "a.b = 1", "a, b = c", "[a] = b", "a += 1", "a == 1", "= 1", "if a: b = 1"} {
		if a := Parse(text)[0].Assignment(); a.Name != "" || a.Type != nil || a.Value != nil {
			t.Errorf("%q gives %+v", text, a)
		}
	}
}

func TestDefinitions(t *testing.T) {
	file := Parse(`@first
@second(1)
async def f(a, b=1):
    def inner(): pass
def g():
    return 1
@third
class Bare:
    pass
def h(): pass
class Child(Base, frozen=True): pass
class Unfinished
`)
	for keyword, want := range map[string][]string{
		"def":   {"[first; second(1)] 3:f(a|b=1|) <def inner(): pass>", "[] 5:g(||) <return 1>", "[] 10:h(||) <>"},
		"class": {"[third] 8:Bare(||) <pass>", "[] 11:Child(Base|frozen=True|) <>"},
	} {
		var got []string
		for _, d := range file.Definitions(keyword) {
			got = append(got, fmt.Sprintf("[%s] %s <%s>", joined(d.Decorators), shown(d.Call), outline(d.Body)))
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", keyword, got, want)
		}
	}
}

func TestAFieldsDocIsTheStringAfterIt(t *testing.T) {
	for text, want := range map[string][]string{
		"'Of the class.'\na: int\nb: str = ''\n'Of b.'": {"a: ", "b: Of b."},
		"a: int\n'Of a.'\nb: int":                       {"a: Of a.", "b: "},
		"a = 1\n'Of a.'\nb: typing.ClassVar[int] = 1":   nil,
	} {
		var got []string
		for _, field := range Parse(text).Fields() {
			got = append(got, field.Name+": "+field.Doc)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}
