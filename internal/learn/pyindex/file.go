package pyindex

import (
	"fmt"
	"slices"

	"github.com/sweeplint/sweeplint/internal/learn/python"
)

// A File is a parsed Python file, with an index of its classes, functions and assignments.
type File struct {
	Path  string
	Block python.Block

	Classes, Functions map[string]python.Definition
	// Values are the expressions that are assigned to each name anywhere in the file, except to the fields of classes.
	Values map[string][]python.Expr
	// Additions are the items that code appends to a list or set, by the list's name.
	Additions map[string][]python.Expr
	// Exposed are the lists whose append or extend method the file hands out, as in add_x = NAMES.extend.
	Exposed map[string]bool
	// Subscripted are the statements that start with NAME[...], by that name. A statement's leading del is left out.
	Subscripted map[string][]python.Expr
}

func newFile(path string, block python.Block) *File {
	f := &File{
		Path: path, Block: block,
		Classes: ByName(block.Definitions("class")), Functions: ByName(block.Definitions("def")),
		Values: map[string][]python.Expr{}, Additions: map[string][]python.Expr{},
		Exposed: map[string]bool{}, Subscripted: map[string][]python.Expr{},
	}
	f.index(block, false)
	return f
}

// ByName indexes definitions. Of two with the same name, the later counts, as in Python.
func ByName(definitions []python.Definition) map[string]python.Definition {
	named := make(map[string]python.Definition, len(definitions))
	for _, definition := range definitions {
		named[definition.Name] = definition
	}
	return named
}

// AddingMethods are the methods that add to a list, a set or a dictionary.
var AddingMethods = []string{"append", "add", "extend", "update", "insert", "setdefault"}

func (f *File) index(block python.Block, inClass bool) {
	for _, s := range block {
		a := s.Assignment()
		first := s.Expr[0].Text
		if method := a.Value.Bare(); len(method) == 3 && slices.Contains(AddingMethods, method.Name()) {
			f.Exposed[method[0].Text] = true
		}
		switch {
		case len(a.Value) > 0 && !inClass:
			f.Values[a.Name] = append(f.Values[a.Name], a.Value)
		case len(s.Expr) < 3:
		case s.Starts("del") && s.Expr[2].Is("["):
			f.Subscripted[s.Expr[1].Text] = append(f.Subscripted[s.Expr[1].Text], s.Expr[1:])
		case s.Expr[1].Is("+="), s.Expr[1].Is("|="):
			f.Additions[first] = append(f.Additions[first], s.Expr[2:])
		case s.Expr[1].Is("["):
			f.Subscripted[first] = append(f.Subscripted[first], s.Expr)
		case len(s.Expr) == 4 && slices.Contains(AddingMethods, s.Call().Name):
			f.Additions[first] = append(f.Additions[first], s.Expr[3].Inner)
		}
		f.index(s.Body, s.Starts("class"))
	}
}

// At returns a place as path:line.
func (f *File) At(line int) string { return fmt.Sprintf("%s:%d", f.Path, line) }
