package pyindex

import "github.com/sweeplint/sweeplint/internal/learn/python"

// A Term is an expression with the file in which its names are looked up.
type Term struct {
	python.Expr
	File *File
}

// With returns another expression of the same file.
func (t Term) With(expr python.Expr) Term { return Term{Expr: expr, File: t.File} }

// NameTerm returns a plain name, as if the file used the name.
func NameTerm(name string, f *File) Term {
	return Term{Expr: python.Expr{{Kind: python.Name, Text: name}}, File: f}
}

// ValueOf returns the value that is assigned to a plain name. It fails for a name with several values, as in the branches of an if.
func (x *Index) ValueOf(name Term) (Term, bool) {
	if len(name.Expr) != 1 || name.Expr[0].Kind != python.Name {
		return Term{}, false
	}
	text := name.Name()
	f := definer(x.Files, name.File, func(f *File) bool { return len(f.Values[text]) > 0 })
	if f == nil || len(f.Values[text]) > 1 {
		return Term{}, false
	}
	return Term{Expr: f.Values[text][0], File: f}, true
}

// DefaultText returns a default as Python code. The name of a class's field or of a constant is replaced by its value.
func (x *Index) DefaultText(value Term) string {
	for range MaxHops {
		next, ok := x.ValueOf(value)
		if f, isField := x.fieldNamedBy(value); isField {
			next = f.Default()
		} else if !ok {
			break
		}
		value = next
	}
	if value.Name() == "SUPPRESS" {
		return ""
	}
	return value.Bare().Text()
}

// MaxHops limits how many references from one name to another are followed, since the references may form a cycle.
const MaxHops = 6
