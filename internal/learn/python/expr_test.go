package python

import (
	"strings"
	"testing"
)

// exprOf reads one line. An empty text gives the expression that is absent.
func exprOf(text string) Expr {
	if file := Parse(text); len(file) > 0 {
		return file[0].Expr
	}
	return nil
}

func joined(exprs []Expr) string {
	var texts []string
	for _, e := range exprs {
		texts = append(texts, e.Text())
	}
	return strings.Join(texts, "; ")
}

func TestLineIsThatOfTheFirstToken(t *testing.T) {
	for text, want := range map[string]int{"": 0, "a": 1, "\na \\\n+ b": 2} {
		if got := exprOf(text).Line(); got != want {
			t.Errorf("%q is on line %d, want %d", text, got, want)
		}
	}
}

func TestStartsAndIs(t *testing.T) {
	for _, test := range []struct {
		text       string
		starts, is bool
	}{{"", false, false}, {"a", false, true}, {"b", false, false}, {"a()", true, false}, {"a().b", true, false}, {"a[0]", false, false}, {"'a'", false, false}} {
		if e := exprOf(test.text); e.Starts("a", "(") != test.starts || e.Is("a") != test.is {
			t.Errorf("%q starts with a(: %t, is a: %t", test.text, e.Starts("a", "("), e.Is("a"))
		}
	}
}

func TestCut(t *testing.T) {
	for _, test := range []struct {
		text, before, after string
		found               bool
	}{
		{"a = b = c", "a", "b = c", true},
		{"= b", "", "b", true},
		{"a =", "a", "", true},
		{"f(a=1) == '='", "f(a=1) == '='", "", false},
	} {
		if before, after, found := exprOf(test.text).Cut("="); before.Text() != test.before || after.Text() != test.after || found != test.found {
			t.Errorf("%s is cut into %q and %q, found: %t", test.text, before.Text(), after.Text(), found)
		}
	}
}

func TestSplitLeavesOutEmptyParts(t *testing.T) {
	for text, want := range map[string]string{"": "", "a": "a", "a, b": "a; b", ", a,, f(b, c),": "a; f(b, c)"} {
		if got := joined(exprOf(text).Split(",")); got != want {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}

func TestBareRemovesOnlyGroupingParentheses(t *testing.T) {
	for text, want := range map[string]string{"((a))": "a", "(a + b)": "a + b", "(f(a, b))": "f(a, b)", "(a, b)": "(a, b)", "[a]": "[a]", "(a) + (b)": "(a) + (b)"} {
		if got := exprOf(text).Bare().Text(); got != want {
			t.Errorf("%s gives %q, want %q", text, got, want)
		}
	}
}

func TestNameIsTheLastPartOfADottedName(t *testing.T) {
	for text, want := range map[string]string{"a": "a", "a.b.c": "c", "": "", "a.": "", "a + b": "", "a b c": "", "'a'": "", "'a'.b": "", "a.(b)": "", "a().b": ""} {
		if got := exprOf(text).Name(); got != want {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}

func TestApplied(t *testing.T) {
	for _, test := range []struct{ text, name, inner string }{
		{"List[int]", "List", "int"},
		{"(typing.Dict[a, b])", "Dict", "a, b"},
		{"List(int)", "", ""},
		{"[int]", "", ""},
		{"List[int].x", "", ""},
		{"", "", ""},
	} {
		if name, inner := exprOf(test.text).Applied("["); name != test.name || inner.Text() != test.inner {
			t.Errorf("%q gives %q of %q", test.text, name, inner.Text())
		}
	}
}

func TestItems(t *testing.T) {
	for text, want := range map[string]string{"[]": "", "[a, b]": "a; b", "(a,)": "a", "([a])": "a", "{a: 1, **b}": "a: 1; **b", "[(a for a in b)]": "(a for a in b)"} {
		if items, ok := exprOf(text).Items(); !ok || joined(items) != want {
			t.Errorf("%s gives %q, %t, want %q", text, joined(items), ok, want)
		}
	}
	for _, text := range []string{"", "a", "(a)", "[a] + [b]", "[a for a in b]"} {
		if _, ok := exprOf(text).Items(); ok {
			t.Errorf("%q counts as written out", text)
		}
	}
}

func TestWords(t *testing.T) {
	for _, test := range []struct {
		text, want string
		exact      bool
	}{
		{``, "", false},
		{`""`, "", true},
		{`"""a"b""" '''c'''`, `a"bc`, true},
		{`"\n\"\'\\n"`, "\n\"'\\n", true},
		{"'a\\\nb'", "ab", true},
		{`R"\n" "\n"`, "\\n\n", true},
		{`"{a}"`, "{a}", true},
		{`F"{a}" "b"`, "{a}b", false},
		{`"a" t"{b}"`, "a{b}", false},
		{`"a %s" % "b"`, "a %s", false},
	} {
		if got, exact := exprOf(test.text).Words(); got != test.want || exact != test.exact {
			t.Errorf("%s gives %q, %t, want %q, %t", test.text, got, exact, test.want, test.exact)
		}
	}
}
