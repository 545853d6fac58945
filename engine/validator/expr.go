package validator

import (
	"math"
	"slices"
	"strings"
)

// An Op is what an Expr computes: a constant of this package, or an operator as Python writes it, such as "%" or "in".
type Op string

// The operations other than Python's binary operators.
const (
	Constant  Op = ""           // Constant is Value. The zero Expr is thus unknown.
	Variable  Op = "variable"   // Variable is the variable Name.
	Attribute Op = "attribute"  // Attribute is Args[0].Name.
	Index     Op = "index"      // Index is Args[0][Args[1]].
	Key       Op = "key"        // Key is Args[0].get(Name, Args[1]).
	MakeList  Op = "list"       // MakeList is the list of Args.
	Not       Op = "not"        // Not is not Args[0].
	IsTrue    Op = "bool"       // IsTrue is bool(Args[0]).
	Choose    Op = "if"         // Choose is Args[1] if Args[0] else Args[2].
	IsType    Op = "isinstance" // IsType is isinstance(Args[0], Name), for a built-in type.
	Convert   Op = "convert"    // Convert is Name(Args[0]), for a value that already has the built-in type Name.
	Length    Op = "len"        // Length is len(Args[0]).
	Lower     Op = "lower"      // Lower is Args[0].lower().
	Upper     Op = "upper"      // Upper is Args[0].upper().
)

// An Expr is an expression of a validator.
type Expr struct {
	Op    Op
	Name  string
	Value *Value
	Args  []Expr
	// Slot is the index of a Variable among the program's variables. Prune sets Slot and clears Name.
	Slot int
}

// IsUnknown reports whether the expression is the unknown constant.
func (e Expr) IsUnknown() bool { return e.Op == Constant && e.Value == nil }

// Eval returns the expression's value. The value is unknown for an absent variable, and wherever Python would raise an error.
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

// logical returns "a and b" or "a or b". If a is unknown, the result is known only for "a and False" and "a or True".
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

// builtInTypes maps each of Python's types to the kinds of value that are its instances.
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
	case e.Op == Convert && v.Kind != Bool && slices.Contains(builtInTypes[e.Name], v.Kind):
		return v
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
	case op == Index:
		return index(a, b)
	case a.isNumber() && b.isNumber():
		return arithmetic(op, a, b)
	}
	return Value{}
}

// index returns container[key]. An index from the end, such as -1, gives an unknown value.
func index(container, key Value) Value {
	if container.Kind == Dict && key.Kind == Text {
		return container.Fields[key.Text]
	}
	items := container.Items
	for _, character := range container.Text {
		items = append(items, Value{Kind: Text, Text: string(character)})
	}
	if key.Kind != Int || key.Number < 0 || key.Number >= float64(len(items)) {
		return Value{}
	}
	return items[int(key.Number)]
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
	// A float64 cannot count exactly beyond 2^53. The result of a division by zero also fails this test.
	if isExact := math.Abs(result.Number) < 1<<53; !isExact {
		return Value{}
	}
	return result
}
