package enginesource

import (
	"slices"
	"strconv"
	"strings"

	"github.com/sweeplint/sweeplint/engine/validator"
	"github.com/sweeplint/sweeplint/internal/learn/python"
)

func literal(value validator.Value) validator.Expr {
	if value.Kind == validator.Unknown {
		return validator.Expr{}
	}
	return validator.Expr{Value: &value}
}

func variable(name string) validator.Expr { return validator.Expr{Op: validator.Variable, Name: name} }

func operation(op validator.Op, args ...validator.Expr) validator.Expr {
	return validator.Expr{Op: op, Args: args}
}

// constant returns the value of an expression that is made of literals and constants.
func (s *source) constant(value term) validator.Value {
	empty := &scope{compiler: &compiler{source: s}, file: value.file}
	return empty.expr(value.Tree()).Eval(nil)
}

// condition is expr for a place where only the truth counts. There, "unknown and None" is known to be false.
func (s *scope) condition(node python.Node) validator.Expr {
	switch node.Op {
	case "and", "or":
		return operation(validator.Op(node.Op), s.condition(node.Args[0]), s.condition(node.Args[1]))
	case python.OpName, python.OpAttribute, python.OpCall:
		return operation(validator.IsTrue, s.expr(node))
	}
	return s.expr(node)
}

// negations are the comparisons that are written as the opposite of another.
var negations = map[python.Op]validator.Op{"!=": "==", "is not": "is", "not in": "in"}

// expr translates an expression. Whatever the program cannot compute becomes unknown.
func (s *scope) expr(node python.Node) validator.Expr {
	switch node.Op {
	case python.OpName:
		return s.name(node.Text)
	case python.OpNumber:
		return literal(number(node.Text))
	case python.OpString:
		return literal(validator.Value{Kind: validator.Text, Text: node.Text})
	case python.OpAttribute:
		return s.attribute(node.Args[0], node.Text)
	case python.OpIndex:
		if key := node.Args[1]; key.Op == python.OpString {
			return s.attribute(node.Args[0], key.Text)
		}
	case python.OpCall:
		return s.builtIn(node.Args[0], node.Args[1:])
	case python.OpNot:
		return operation(validator.Not, s.condition(node.Args[0]))
	case python.OpNegative:
		return operation("-", literal(validator.Value{Kind: validator.Int}), s.expr(node.Args[0]))
	case python.OpIf:
		return operation(validator.Choose, s.condition(node.Args[0]), s.expr(node.Args[1]), s.expr(node.Args[2]))
	case python.OpList:
		if !slices.ContainsFunc(node.Args, func(item python.Node) bool { return item.Op == python.OpSpread }) {
			return s.list(node.Args)
		}
	case "!=", "is not", "not in":
		return operation(validator.Not, operation(negations[node.Op], s.exprs(node.Args)...))
	case "and", "or", "==", "is", "in", "<", "<=", ">", ">=", "+", "-", "*", "/", "//", "%":
		return operation(validator.Op(node.Op), s.exprs(node.Args)...)
	}
	return validator.Expr{}
}

func (s *scope) exprs(nodes []python.Node) []validator.Expr {
	exprs := make([]validator.Expr, len(nodes))
	for i, node := range nodes {
		exprs[i] = s.expr(node)
	}
	return exprs
}

// list returns a list of constants as one constant.
func (s *scope) list(items []python.Node) validator.Expr {
	list := operation(validator.MakeList, s.exprs(items)...)
	if slices.ContainsFunc(list.Args, func(item validator.Expr) bool { return item.Value == nil }) {
		return list
	}
	return literal(list.Eval(nil))
}

func number(text string) validator.Value {
	if whole, err := strconv.ParseInt(text, 0, 53); err == nil {
		return validator.Value{Kind: validator.Int, Number: float64(whole)}
	}
	if fraction, err := strconv.ParseFloat(text, 64); err == nil && strings.ContainsAny(text, ".eE") {
		return validator.Value{Kind: validator.Float, Number: fraction}
	}
	return validator.Value{}
}

func (s *scope) name(name string) validator.Expr {
	switch {
	case s.locals[name]:
		return variable(s.prefix + name)
	case name == "None":
		return literal(validator.Value{Kind: validator.None})
	case name == "True", name == "False":
		return literal(validator.Truth(name == "True"))
	case name != strings.ToUpper(name):
		return validator.Expr{}
	}
	// A module's constant is known only if it is one literal, or a list of strings that no code extends.
	reference := term{python.Expr{{Kind: python.Name, Text: name}}, s.file}
	value, _ := s.valueOf(reference)
	switch tree := value.Tree(); tree.Op {
	case python.OpNumber, python.OpString:
		return s.expr(tree)
	case python.OpList:
		if list := s.listOf(reference); !list.extensible && slices.Equal(list.certain(), stringsIn(tree)) && len(list.values) > 0 {
			return s.list(tree.Args)
		}
	}
	return validator.Expr{}
}

func (s *scope) attribute(owner python.Node, name string) validator.Expr {
	if o := s.object(owner); o != nil {
		return variable(o.prefix + name)
	}
	return validator.Expr{Op: validator.Attribute, Name: name, Args: []validator.Expr{s.expr(owner)}}
}

// object returns the object that an expression is, or nil. A view such as resolved_view(args) is the object itself.
func (s *scope) object(node python.Node) *object {
	if node.Op == python.OpName {
		return s.objects[node.Text]
	}
	if node.Op != python.OpCall {
		return nil
	}
	function := node.Args[0]
	switch isView := strings.HasSuffix(function.Text, "_view") || strings.HasSuffix(function.Text, "resolved"); {
	case isView && len(node.Args) == 2:
		return s.object(node.Args[1])
	case isView && len(node.Args) == 1 && function.Op == python.OpAttribute:
		return s.object(function.Args[0])
	}
	return nil
}

var methodOperations = map[string]validator.Op{"lower": validator.Lower, "upper": validator.Upper}

// builtIn translates a call of one of Python's own functions.
func (s *scope) builtIn(function python.Node, args []python.Node) validator.Expr {
	switch name := function.Text; {
	case function.Op == python.OpAttribute && len(args) == 0 && methodOperations[name] != "":
		return operation(methodOperations[name], s.expr(function.Args[0]))
	case name == "deepcopy" && len(args) == 1:
		return s.expr(args[0])
	case function.Op != python.OpName:
	case len(args) == 1 && slices.Contains([]string{"len", "bool"}, name):
		return operation(validator.Op(name), s.expr(args[0]))
	case len(args) == 2 && slices.Contains([]string{"min", "max"}, name):
		return operation(validator.Op(name), s.exprs(args)...)
	case name == "isinstance" && len(args) == 2 && args[1].Op == python.OpName:
		return validator.Expr{Op: validator.IsType, Name: args[1].Text, Args: s.exprs(args[:1])}
	case name == "getattr" && len(args) > 1 && args[1].Op == python.OpString:
		return s.attribute(args[0], args[1].Text)
	}
	return validator.Expr{}
}
