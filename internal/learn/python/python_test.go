package python

import (
	"slices"
	"strings"
	"testing"
)

func lines(b Block) (texts []string) {
	for s := range b.Statements() {
		texts = append(texts, s.Text())
	}
	return texts
}

func TestStatements(t *testing.T) {
	for _, test := range []struct {
		name, text string
		want       []string
	}{
		{"brackets join lines", "x = f(  # why\n  1,\n  [2, 3],\n)\ny = 2\n", []string{"x = f(1, [2, 3])", "y = 2"}},
		{"a backslash joins lines", "x = 1 + \\\r\n  2\r\ny\r\n", []string{"x = 1 + 2", "y"}},
		{"strings hide brackets and comments", "x = '(#' \"\\\"[\"\ny\n", []string{`x = '(#' "\"["`, "y"}},
		{"a long string spans lines", "'''a\n)b'''\ny\n", []string{"'''a\n)b'''", "y"}},
		{"an f-string nests its own quote", "x = f\"{a[\"k\"]} {{(\"\ny\n", []string{`x = f"{a["k"]} {{("`, "y"}},
		{"an f-string nests another", "x = f'{f'{a['k']}'} ('\ny\n", []string{"x = f'{f'{a['k']}'} ('", "y"}},
		{"an unclosed string in an f-string costs its line", "x = f'{a[\"a long key that never ends\ny = 1\n", []string{"y = 1"}},
		{"a byte order mark", "\ufeffx = 1", []string{"x = 1"}},
		{"an unclosed string costs its line", "x = 'a\ny = 1\n", []string{"y = 1"}},
		{"a stray bracket costs its block", "if a):\n  x = 1\ny = (1]\nz\n", []string{"z"}},
		{"an unclosed bracket costs the rest", "x\ny = (\nz\n", []string{"x"}},
		{"deep nesting costs the rest", "x\ny = " + strings.Repeat("(", 1e6), []string{"x"}},
	} {
		if got := lines(Parse(test.text)); !slices.Equal(got, test.want) {
			t.Errorf("%s: got %q, want %q", test.name, got, test.want)
		}
	}
}

func TestClassesAndCalls(t *testing.T) {
	file := Parse(`
@config
class Cache(Base, frozen=True):
    """About the class."""
    size: int = Field(default=16, gt=0)
    """Tokens in a block."""
    shared: ClassVar[int] = 1
    kind: Literal["a", "b"]
    plain = 1
    def add(self, parser):
        if self.size == 1:
            parser.group.add("--size", "-s", help="One " 'line', **more["size"])
`)
	class := file.Definitions("class")[0]
	if class.Name != "Cache" || class.Arg(0).Name() != "Base" || !class.Decorators[0].Is("config") {
		t.Errorf("the class is %+v", class)
	}
	fields := class.Body.Fields()
	if len(fields) != 2 || fields[0].Doc != "Tokens in a block." || fields[0].Value.Call().Keywords["default"].Text() != "16" || fields[1].Line != 8 {
		t.Errorf("the fields are %+v", fields)
	}
	calls := slices.Collect(file.Calls(func(name string) bool { return name == "add" }))
	if len(calls) != 1 || calls[0].Line != 12 || calls[0].Arg(1).Literal() != "-s" || calls[0].Keywords["help"].Literal() != "One line" || calls[0].Spread[0].Text() != `more["size"]` {
		t.Errorf("the calls are %+v", calls)
	}
}

func TestLiterals(t *testing.T) {
	for text, want := range map[string]string{`("a" 'b')`: "ab", `"a\tb"`: "a\tb", `r"a\tb"`: `a\tb`, `f"a"`: "a", `f"{a}"`: "", `"a" + b`: "", `("a",)`: ""} {
		if got := Parse(text)[0].Literal(); got != want {
			t.Errorf("%s is %q, want %q", text, got, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{"class A(B):\n  x: int = f(1, y='''z''')\n", "f\"{a!r:{w}} {'\"'}\" \\\n", "x = ([{)", "'\\", "@d\nasync def f(): pass"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		file := Parse(text)
		for expr := range file.Exprs() {
			expr.Call()
			expr.Words()
			expr.Items()
		}
		for s := range file.Statements() {
			s.Body.Fields()
			s.Body.Definitions("def")
			if s.Line() < 1 || s.Line() > 1+strings.Count(text, "\n") {
				t.Errorf("%q is on line %d", s.Text(), s.Line())
			}
		}
	})
}
