package compiler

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

func none() validator.Expr { return literal(validator.Value{Kind: validator.None}) }

func variable(name string) validator.Expr { return validator.Expr{Op: validator.Variable, Name: name} }

func operation(op validator.Op, args ...validator.Expr) validator.Expr {
	return validator.Expr{Op: op, Args: args}
}

// condition translates an expression of which only the truth counts. As a condition, "unknown and None" is known to be false.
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
		return operation(validator.Index, s.exprs(node.Args)...)
	case python.OpDict:
		return s.dictionary(node.Args)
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

// list translates a list. A list of constants becomes one constant.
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
		return none()
	case name == "True", name == "False":
		return literal(validator.Truth(name == "True"))
	case name != strings.ToUpper(name):
		return validator.Expr{}
	}
	return literal(s.namedConstant(name))
}

func (s *scope) attribute(owner python.Node, name string) validator.Expr {
	if o := s.object(owner); o != nil {
		return variable(o.prefix + name)
	}
	if owner.Op == python.OpName && !s.locals[owner.Text] {
		class, _ := s.ClassNamed(owner.Text, s.file)
		return literal(s.classConstant(class, name))
	}
	return validator.Expr{Op: validator.Attribute, Name: name, Args: []validator.Expr{s.expr(owner)}}
}

// object returns the object that an expression refers to, or nil. A view such as resolved_view(args) counts as the object itself.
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

// builtIn translates a call of one of Python's own functions or methods.
func (s *scope) builtIn(function python.Node, args []python.Node) validator.Expr {
	switch name := function.Text; {
	case name == "deepcopy" && len(args) == 1:
		return s.expr(args[0])
	case name == "loads" && s.converted != "":
		return variable(s.converted)
	case function.Op == python.OpAttribute:
		return s.builtInMethod(function.Args[0], name, args)
	case function.Op != python.OpName:
	case len(args) == 1 && slices.Contains([]string{"len", "bool"}, name):
		return operation(validator.Op(name), s.expr(args[0]))
	case len(args) == 1 && slices.Contains([]string{"str", "int", "float"}, name):
		return validator.Expr{Op: validator.Convert, Name: name, Args: s.exprs(args)}
	case len(args) == 2 && slices.Contains([]string{"min", "max"}, name):
		return operation(validator.Op(name), s.exprs(args)...)
	case name == "isinstance" && len(args) == 2 && args[1].Op == python.OpName:
		return validator.Expr{Op: validator.IsType, Name: args[1].Text, Args: s.exprs(args[:1])}
	case name == "getattr" && len(args) > 1 && args[1].Op == python.OpString:
		return s.attribute(args[0], args[1].Text)
	case name == "get_args" && len(args) == 1 && args[0].Op == python.OpName:
		return literal(s.literalsOf(args[0].Text))
	}
	return validator.Expr{}
}

func (s *scope) builtInMethod(owner python.Node, name string, args []python.Node) validator.Expr {
	switch {
	case len(args) > 0:
	case name == "lower", name == "upper":
		return operation(validator.Op(name), s.expr(owner))
	case name == "keys":
		// A loop and an "in" treat a dictionary as its keys.
		return s.expr(owner)
	}
	return validator.Expr{}
}
