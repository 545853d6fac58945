package compiler

import (
	"slices"

	"github.com/sweeplint/sweeplint/engine/validator"
	"github.com/sweeplint/sweeplint/internal/learn/pyindex"
	"github.com/sweeplint/sweeplint/internal/learn/python"
)

// This file evaluates the constants of Python modules and classes.

// A constantLookUp is the state of evaluating a constant that refers to other constants.
type constantLookUp struct {
	// class is the class that defines the constant, if any.
	class pyindex.Definition
	hops  int
	// budget is the number of further constants that may be looked up. A few short lists of lists can otherwise be enormous.
	budget *int
}

const maxConstantLookUps = 200

// Constant returns the value of an expression that is made of literals and constants.
func Constant(index *pyindex.Index, value pyindex.Term) validator.Value {
	outer := &scope{Compiler: &Compiler{Index: index}}
	return outer.evaluateConstant(value, pyindex.Definition{})
}

func (s *scope) evaluateConstant(value pyindex.Term, class pyindex.Definition) validator.Value {
	lookUp := constantLookUp{class: class, budget: new(maxConstantLookUps)}
	if s.lookUp != nil {
		lookUp.hops = s.lookUp.hops + 1
		lookUp.budget = s.lookUp.budget
	}
	*lookUp.budget--
	if lookUp.hops > pyindex.MaxHops || *lookUp.budget < 0 {
		return validator.Value{}
	}
	inner := &scope{Compiler: s.Compiler, file: value.File, lookUp: &lookUp}
	return inner.expr(value.Tree()).Eval(nil)
}

// namedConstant returns the value of an upper-case name. The value is unknown if any code may change the constant.
func (s *scope) namedConstant(name string) validator.Value {
	if s.lookUp != nil && len(pyindex.ClassAttribute(s.lookUp.class, name)) > 0 {
		return s.classConstant(s.lookUp.class, name)
	}
	value, ok := s.ValueOf(pyindex.NameTerm(name, s.file))
	changes := func(f *pyindex.File) bool {
		return f.Exposed[name] || len(f.Additions[name]) > 0 || slices.ContainsFunc(f.Subscripted[name], pyindex.Assigns)
	}
	if !ok || changes(value.File) || slices.ContainsFunc(s.Files, changes) {
		return validator.Value{}
	}
	return unlessEmpty(s.evaluateConstant(value, pyindex.Definition{}))
}

// classConstant returns the value of Class.name. A class with a base gives no value, since the class may be an enum.
func (s *scope) classConstant(class pyindex.Definition, name string) validator.Value {
	value := pyindex.ClassAttribute(class, name)
	if len(value) == 0 || len(class.Args) > 0 || pyindex.ChangesAttribute(class.File, class.Name, name) {
		return validator.Value{}
	}
	return unlessEmpty(s.evaluateConstant(pyindex.Term{Expr: value, File: class.File}, class))
}

// unlessEmpty makes an empty list or dictionary unknown. Such a constant is filled at run time.
func unlessEmpty(value validator.Value) validator.Value {
	isCollection := value.Kind == validator.List || value.Kind == validator.Dict
	if isCollection && len(value.Items)+len(value.Fields) == 0 {
		return validator.Value{}
	}
	return value
}

// dictionary translates a constant dictionary whose keys are strings. A function's own dictionary is unknown.
func (s *scope) dictionary(keysAndValues []python.Node) validator.Expr {
	if s.lookUp == nil {
		return validator.Expr{}
	}
	dictionary := validator.Value{Kind: validator.Dict, Fields: map[string]validator.Value{}}
	for entry := range slices.Chunk(s.exprs(keysAndValues), 2) {
		key := entry[0].Eval(nil)
		if key.Kind != validator.Text {
			return validator.Expr{}
		}
		dictionary.Fields[key.Text] = entry[1].Eval(nil)
	}
	return literal(dictionary)
}

// literalsOf returns the list of strings that a Literal type with that name allows.
func (s *scope) literalsOf(name string) validator.Value {
	t := s.TypeOf(pyindex.NameTerm(name, s.file))
	if !t.Only() || t.Literals.Numeric || slices.Contains(t.Literals.Values, "None") {
		return validator.Value{}
	}
	list := validator.Value{Kind: validator.List}
	for _, text := range t.Literals.Certain() {
		list.Items = append(list.Items, validator.Value{Kind: validator.Text, Text: text})
	}
	return unlessEmpty(list)
}
