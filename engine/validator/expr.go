package validator

import (
	"math"
	"slices"
	"strings"
)

// An Op is what an Expr computes: one of these constants, or an operator as Python writes it, such as "%" or "in".
type Op string

// The operations that are no binary operator of Python.
const (
	Constant  Op = ""          // Value, which makes the zero Expr unknown
	Variable  Op = "variable"  // Name
	Attribute Op = "attribute" // Args[0].Name, or Args[0]["Name"]
	Key       Op = "key"       // as Attribute, but Args[1] where the object lacks that key
	MakeList  Op = "list"
	Not       Op = "not"
	IsTrue    Op = "bool"
	Choose    Op = "if"         // Args[1] if Args[0] else Args[2]
	IsType    Op = "isinstance" // whether Args[0] has the built-in type Name
	Length    Op = "len"
	Lower     Op = "lower"
	Upper     Op = "upper"
)

// An Expr is an expression of a validator.
type Expr struct {
	Op    Op
	Name  string
	Value *Value
	Args  []Expr
	// Slot is a Variable's place among the program's variables, which Prune puts in place of its Name.
	Slot int
}

// IsUnknown reports whether the expression is the unknown constant.
func (e Expr) IsUnknown() bool { return e.Op == Constant && e.Value == nil }

// Eval returns the expression's value. A variable that is absent is unknown, and so is whatever Python would fail on.
func (e Expr) Eval(variables []Value) Value {
	switch e.Op {
	case Constant:
		if e.Value == nil {
			return Value{}
		}
		return *e.Value
	case Variable:
		if e.Slot >= len(variables) {
			return Value{}
		}
		return variables[e.Slot]
	case "and", "or":
		return logical(e.Op == "or", e.Args[0].Eval(variables), e.Args[1].Eval(variables))
	case MakeList:
		return e.list(variables)
	case Choose:
		return e.choose(variables)
	case Key:
		return e.key(variables)
	}
	first := e.Args[0].Eval(variables)
	if first.Kind == Unknown {
		return Value{}
	}
	if len(e.Args) == 1 {
		return e.unary(first).because(first.causes)
	}
	second := e.Args[1].Eval(variables)
	if second.Kind == Unknown {
		return Value{}
	}
	return binary(e.Op, first, second).because(union(first.causes, second.causes))
}

// list returns a list, some of whose items may be unknown.
func (e Expr) list(variables []Value) Value {
	list := Value{Kind: List, Items: make([]Value, len(e.Args))}
	for i := range e.Args {
		list.Items[i] = e.Args[i].Eval(variables)
		list.causes = union(list.causes, list.Items[i].causes)
	}
	return list
}

// logical returns "a and b" or "a or b". Where a is unknown, only a b that decides alone gives a result, and only as a truth.
func logical(isOr bool, a, b Value) Value {
	decides := func(v Value) bool { return v.Kind != Unknown && v.isTrue() == isOr }
	switch {
	case decides(a):
		return a
	case a.Kind != Unknown && decides(b):
		return b
	case a.Kind != Unknown:
		return b.because(a.causes)
	case decides(b) && b.Kind == Bool:
		return b
	}
	return Value{}
}

func (e Expr) choose(variables []Value) Value {
	switch condition := e.Args[0].Eval(variables); {
	case condition.Kind == Unknown:
		return Value{}
	case condition.isTrue():
		return e.Args[1].Eval(variables).because(condition.causes)
	default:
		return e.Args[2].Eval(variables).because(condition.causes)
	}
}

func (e Expr) key(variables []Value) Value {
	object := e.Args[0].Eval(variables)
	if object.Kind != Dict && object.Kind != Instance {
		return Value{}
	}
	if value, given := object.Fields[e.Name]; given {
		return value.because(object.causes)
	}
	return e.Args[1].Eval(variables)
}

// builtInTypes are the kinds of value that each of Python's types has.
var builtInTypes = map[string][]Kind{
	"bool": {Bool}, "int": {Bool, Int}, "float": {Float}, "str": {Text, SomeText}, "list": {List}, "dict": {Dict},
}

// unary computes an operation on one known operand.
func (e Expr) unary(v Value) Value {
	switch {
	case e.Op == Not:
		return Truth(!v.isTrue())
	case e.Op == IsTrue:
		return Truth(v.isTrue())
	case e.Op == Attribute:
		return v.Fields[e.Name]
	case e.Op == IsType && builtInTypes[e.Name] != nil:
		return Truth(slices.Contains(builtInTypes[e.Name], v.Kind))
	case e.Op == Length && v.Kind == List:
		return Value{Kind: Int, Number: float64(len(v.Items))}
	case e.Op == Lower && v.Kind == Text:
		return Value{Kind: Text, Text: strings.ToLower(v.Text)}
	case e.Op == Upper && v.Kind == Text:
		return Value{Kind: Text, Text: strings.ToUpper(v.Text)}
	case e.Op == Lower && v.Kind == SomeText:
		return v
	}
	return Value{}
}

func binary(op Op, a, b Value) Value {
	switch {
	case op == "==":
		return equal(a, b)
	case op == "is" && b.Kind == None:
		return Truth(a.Kind == None)
	case op == "is" && b.Kind == Bool:
		return Truth(same(a, b))
	case op == "in":
		return contains(b, a)
	case a.isNumber() && b.isNumber():
		return arithmetic(op, a, b)
	}
	return Value{}
}

func equal(a, b Value) Value {
	isScalar := func(v Value) bool { return v.Kind != Unknown && v.Kind < List }
	switch {
	case a.isNumber() && b.isNumber():
		return Truth(a.Number == b.Number)
	case !isScalar(a), !isScalar(b), a.Kind == SomeText && b.Kind == SomeText:
		return Value{}
	}
	return Truth(same(a, b))
}

// contains returns "item in container".
func contains(container, item Value) Value {
	switch {
	case container.Kind == Text && item.Kind == Text:
		return Truth(strings.Contains(container.Text, item.Text))
	case container.Kind == Dict && item.Kind == Text:
		_, found := container.Fields[item.Text]
		return Truth(found)
	case container.Kind != List:
		return Value{}
	}
	found := Truth(false)
	for _, candidate := range container.Items {
		found = logical(true, found, equal(item, candidate))
	}
	return found
}

func arithmetic(op Op, a, b Value) Value {
	x := a.Number
	y := b.Number
	result := Value{Kind: max(a.Kind, b.Kind, Int)}
	switch op {
	case "<":
		return Truth(x < y)
	case "<=":
		return Truth(x <= y)
	case ">":
		return Truth(x > y)
	case ">=":
		return Truth(x >= y)
	case "+":
		result.Number = x + y
	case "-":
		result.Number = x - y
	case "*":
		result.Number = x * y
	case "/":
		result = Value{Kind: Float, Number: x / y}
	case "//":
		result.Number = math.Floor(x / y)
	case "%":
		result.Number = x - y*math.Floor(x/y)
	case "min":
		result.Number = min(x, y)
	case "max":
		result.Number = max(x, y)
	default:
		return Value{}
	}
	// Beyond this, a float64 no longer counts exactly. A division by zero ends up here too.
	if isExact := math.Abs(result.Number) < 1<<53; !isExact {
		return Value{}
	}
	return result
}
