package enginesource

import (
	"slices"

	"github.com/sweeplint/sweeplint/engine/validator"
	"github.com/sweeplint/sweeplint/internal/learn/python"
)

// This file evaluates the constants of Python modules and classes.

// A constantLookUp is the state of evaluating a constant that refers to other constants.
type constantLookUp struct {
	// class is the class that defines the constant, if any.
	class definition
	hops  int
	// budget is the number of further constants that may be looked up. A few short lists of lists can otherwise be enormous.
	budget *int
}

const maxConstantLookUps = 200

// constant returns the value of an expression that is made of literals and constants.
func (s *source) constant(value term) validator.Value {
	outer := &scope{compiler: &compiler{source: s}}
	return outer.evaluateConstant(value, definition{})
}

func (s *scope) evaluateConstant(value term, class definition) validator.Value {
	lookUp := constantLookUp{class: class, budget: new(maxConstantLookUps)}
	if s.lookUp != nil {
		lookUp.hops = s.lookUp.hops + 1
		lookUp.budget = s.lookUp.budget
	}
	*lookUp.budget--
	if lookUp.hops > maxHops || *lookUp.budget < 0 {
		return validator.Value{}
	}
	inner := &scope{compiler: s.compiler, file: value.file, lookUp: &lookUp}
	return inner.expr(value.Tree()).Eval(nil)
}

// namedConstant returns the value of an upper-case name. The value is unknown if any code may change the constant.
func (s *scope) namedConstant(name string) validator.Value {
	if s.lookUp != nil && len(classAttribute(s.lookUp.class, name)) > 0 {
		return s.classConstant(s.lookUp.class, name)
	}
	value, ok := s.valueOf(nameTerm(name, s.file))
	changes := func(f *sourceFile) bool {
		return f.exposed[name] || len(f.additions[name]) > 0 || slices.ContainsFunc(f.subscripted[name], assigns)
	}
	if !ok || changes(value.file) || slices.ContainsFunc(s.source.files, changes) {
		return validator.Value{}
	}
	return unlessEmpty(s.evaluateConstant(value, definition{}))
}

// classConstant returns the value of Class.name. A class with a base gives no value, since the class may be an enum.
func (s *scope) classConstant(class definition, name string) validator.Value {
	value := classAttribute(class, name)
	if len(value) == 0 || len(class.Args) > 0 || changesAttribute(class.file, class.Name, name) {
		return validator.Value{}
	}
	return unlessEmpty(s.evaluateConstant(term{value, class.file}, class))
}

// classAttribute returns the expression that a class's body assigns to a name.
func classAttribute(class definition, name string) python.Expr {
	for _, statement := range class.Body {
		if statement.Starts(name) {
			return statement.Assignment().Value
		}
	}
	return nil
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
	t := s.typeOf(nameTerm(name, s.file))
	if !t.only() || t.literals.numeric || slices.Contains(t.literals.values, "None") {
		return validator.Value{}
	}
	list := validator.Value{Kind: validator.List}
	for _, text := range t.literals.certain() {
		list.Items = append(list.Items, validator.Value{Kind: validator.Text, Text: text})
	}
	return unlessEmpty(list)
}

func nameTerm(name string, f *sourceFile) term {
	return term{python.Expr{{Kind: python.Name, Text: name}}, f}
}
