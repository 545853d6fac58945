package python

import (
	"strings"
	"testing"
)

// outline writes a block on one line, with each body in < >.
func outline(b Block) string {
	var parts []string
	for _, s := range b {
		parts = append(parts, s.Text())
		if len(s.Body) > 0 {
			parts = append(parts, "<"+outline(s.Body)+">")
		}
	}
	return strings.Join(parts, " ")
}

func TestBlocks(t *testing.T) {
	for _, test := range []struct{ name, text, want string }{
		{"an empty file", "", ""},
		{"one space indents", "a:\n b:\n  c\n d\ne", "a: <b: <c> d> e"},
		{"tabs indent", "a:\n\tb\n\tc\nd", "a: <b c> d"},
		{"blank lines and comments end no block", "\n# x\na:\n  b\n\n# y\n  c\n", "a: <b c>"},
		{"a line within brackets ends no block", "a:\n  b(\n1)\n  c", "a: <b(1) c>"},
		{"each kind of stray bracket costs its line", "a)\nb]\nc}\nd", "d"},
		{"all after a stray bracket goes with its line", "a) b\nc", "c"},
		{"later brackets do not mend a line", "a(1] (2)\nb", "b"},
		{"a broken line does not cost its parent", "a:\n  b)\n  c\nd", "a: <c> d"},
	} {
		if got := outline(Parse(test.text)); got != test.want {
			t.Errorf("%s: got %q, want %q", test.name, got, test.want)
		}
	}
}

func TestNestingIsReadAsDeepAsPythonReadsIt(t *testing.T) {
	brackets := func(depth int) string { return strings.Repeat("(", depth) + strings.Repeat(")", depth) }
	blocks := func(depth int) string {
		var text strings.Builder
		for i := range depth {
			text.WriteString(strings.Repeat(" ", i) + "if a:\n")
		}
		return text.String()
	}
	fStrings := func(depth int) string { return strings.Repeat("f'{", depth) + "'}'" + strings.Repeat("}'", depth) }
	for name, nested := range map[string]func(int) string{"brackets": brackets, "blocks": blocks, "f-strings": fStrings} {
		if file := Parse(nested(200) + "\nlast"); len(file) != 2 || len(file[0].Expr) > 3 || !file[1].Is("last") {
			t.Errorf("%s: 200 levels give %q", name, outline(file))
		}
	}
	for name, text := range map[string]string{"brackets": brackets(201), "blocks": blocks(202)} {
		if file := outline(Parse("first\n" + text + "\nlast")); !strings.HasPrefix(file, "first") || strings.HasSuffix(file, "last") {
			t.Errorf("%s: more levels give %q", name, file)
		}
	}
}
