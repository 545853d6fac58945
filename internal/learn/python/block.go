package python

import "iter"

// Statements yields the block's statements and the statements of all nested blocks, in the order of the text.
func (b Block) Statements() iter.Seq[Statement] {
	return func(yield func(Statement) bool) { b.walk(yield) }
}

func (b Block) walk(yield func(Statement) bool) bool {
	for _, statement := range b {
		if !yield(statement) || !statement.Body.walk(yield) {
			return false
		}
	}
	return true
}

// Exprs yields each line of Statements, and the inside of each pair of brackets in those lines.
func (b Block) Exprs() iter.Seq[Expr] {
	return func(yield func(Expr) bool) {
		b.walk(func(statement Statement) bool { return statement.walk(yield) })
	}
}

func (e Expr) walk(yield func(Expr) bool) bool {
	if !yield(e) {
		return false
	}
	for _, token := range e {
		if token.Kind == Brackets && !token.Inner.walk(yield) {
			return false
		}
	}
	return true
}

// An Assignment is NAME = VALUE, NAME: TYPE or NAME: TYPE = VALUE.
type Assignment struct {
	Name        string
	Type, Value Expr
	Line        int
}

// Assignment reads a statement of that form. For any other, the Name is "".
func (s Statement) Assignment() Assignment {
	target, value, assigns := s.Cut("=")
	name, annotation, annotated := target.Cut(":")
	isName := len(name) == 1 && name[0].Kind == Name
	isComplete := assigns
	if annotated {
		isComplete = len(annotation) > 0
	}
	if !isName || !isComplete {
		return Assignment{}
	}
	return Assignment{name[0].Text, annotation, value, s.Line()}
}

// A Definition is a class or a function.
type Definition struct {
	// Call has the definition's name, with a class's bases or a function's parameters as the arguments.
	Call
	Decorators []Expr
	Body       Block

	head Expr
}

// A Parameter is one named parameter of a function.
type Parameter struct {
	Name    string
	Default Expr
}

// Parameters returns a function's parameters in order, without *args and **kwargs.
func (d Definition) Parameters() []Parameter {
	var parameters []Parameter
	for _, part := range d.head.Split(",") {
		if part[0].Kind == Name {
			_, value, _ := part.Cut("=")
			parameters = append(parameters, Parameter{part[0].Text, value})
		}
	}
	return parameters
}

// Decorator returns the call of the decorator with that name. A decorator without brackets gives a call without arguments.
func (d Definition) Decorator(name string) (Call, bool) {
	for _, decorator := range d.Decorators {
		if call := decorator.Call(); call.Name == name || decorator.Name() == name {
			return call, true
		}
	}
	return Call{}, false
}

// Definitions returns the block's own classes or functions, by the keyword class or def.
func (b Block) Definitions(keyword string) (all []Definition) {
	var decorators []Expr
	for _, s := range b {
		if s.Starts("@") {
			decorators = append(decorators, s.Expr[1:])
			continue
		}
		if s.Starts("async") {
			s.Expr = s.Expr[1:]
		}
		if s.Starts(keyword) && len(s.Expr) > 2 {
			head := s.Expr[2].Inner
			all = append(all, Definition{newCall(s.Expr[1].Text, s.Line(), head), decorators, s.Body, head})
		}
		decorators = nil
	}
	return all
}

// A Field is an attribute of a class that has a type.
type Field struct {
	Assignment
	// Doc is the string below the field, if any.
	Doc string
}

// Fields returns the fields that a class's body declares.
func (b Block) Fields() (fields []Field) {
	for i, s := range b {
		field := Field{Assignment: s.Assignment()}
		if name, _ := field.Type.Applied("["); len(field.Type) == 0 || name == "ClassVar" {
			continue
		}
		if i+1 < len(b) {
			field.Doc, _ = b[i+1].Words()
		}
		fields = append(fields, field)
	}
	return fields
}
