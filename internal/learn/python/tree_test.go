package python_test

import (
	"strings"
	"testing"

	"github.com/sweeplint/sweeplint/internal/learn/python"
)

// nested writes a tree with its operator first, as in (+ a 1).
func nested(n python.Node) string {
	switch n.Op {
	case python.OpUnknown:
		return "?"
	case python.OpName, python.OpNumber:
		return n.Text
	}
	words := []string{strings.TrimSpace(string(n.Op) + " " + n.Text)}
	for _, arg := range n.Args {
		words = append(words, nested(arg))
	}
	return "(" + strings.Join(words, " ") + ")"
}

var treeCases = map[string]string{
	"a - b - c * 2":                  "(- (- a b) (* c 2))",
	"a % (b * c) == 0":               "(== (% a (* b c)) 0)",
	"a // -b ** 2":                   "(// a (negative (** b 2)))",
	"not 0 < x.y <= 1.5e-3":          "(not (and (< 0 (attribute y x)) (<= (attribute y x) 1.5e-3)))",
	"a or not b and c is not None":   "(or a (and (not b) (is not c None)))",
	`a not in ("x", 'y' "z")`:        "(not in a (list (string x) (string yz)))",
	"a if b else c if d else e":      "(if b a (if d c e))",
	"f(a, k=1, **m).g[0]":            "(index (attribute g (call f a (keyword k 1) (spread m))) 0)",
	`{"a": 1} | {2} | {}`:            "(| (| (dict (string a) 1) (list 2)) (dict))",
	"(a,) + ()":                      "(+ (list a) (list))",
	`all(x for x in y) and f"{a}"`:   "(and (call all ?) ?)",
	"(n := f()) or [x for x in y]":   "(or ? ?)",
	"f(lambda x: x) + await g() + *": "(+ (+ (call f ?) (call ?)) ?)",
}

func TestTree(t *testing.T) {
	for text, want := range treeCases {
		if got := nested(python.Parse(text)[0].Tree()); got != want {
			t.Errorf("%s:\n got %s\nwant %s", text, got, want)
		}
	}
}

// FuzzTree checks that every node has the operands that its readers index.
func FuzzTree(f *testing.F) {
	for text := range treeCases {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for statement := range python.Parse(text).Statements() {
			checkOperands(t, statement.Tree())
		}
	})
}

func checkOperands(t *testing.T, n python.Node) {
	var fits bool
	switch n.Op {
	case python.OpUnknown, python.OpName, python.OpNumber, python.OpString:
		fits = len(n.Args) == 0
	case python.OpAttribute, python.OpKeyword, python.OpSpread, python.OpNot, python.OpNegative:
		fits = len(n.Args) == 1
	case python.OpCall:
		fits = len(n.Args) > 0
	case python.OpList:
		fits = true
	case python.OpDict:
		fits = len(n.Args)%2 == 0
	case python.OpIf:
		fits = len(n.Args) == 3
	default:
		fits = len(n.Args) == 2
	}
	if !fits {
		t.Errorf("%q has %d operands", n.Op, len(n.Args))
	}
	for _, arg := range n.Args {
		checkOperands(t, arg)
	}
}
