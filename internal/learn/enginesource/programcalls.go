package enginesource

import (
	"cmp"
	"slices"

	"github.com/sweeplint/sweeplint/engine/validator"
	"github.com/sweeplint/sweeplint/internal/learn/python"
)

// evaluate returns the steps that compute a value and put it in a local variable. An empty result discards the value.
func (s *scope) evaluate(result string, value python.Node) []validator.Step {
	if value.Op == python.OpIf {
		return when(s.condition(value.Args[0]), s.evaluate(result, value.Args[1]), s.evaluate(result, value.Args[2]))
	}
	steps := s.overrides(value)
	computed := s.expr(value)
	if value.Op == python.OpCall && computed.IsUnknown() {
		var called []validator.Step
		called, computed = s.call(value.Args[0], value.Args[1:], result == "")
		steps = append(steps, called...)
	}
	if result == "" {
		return steps
	}
	return append(steps, setLocal(result, computed))
}

// changingMethods are the methods that change a list, a set or a dictionary.
var changingMethods = append([]string{"pop", "remove", "clear", "sort", "setdefault", "discard"}, addingMethods...)

// call returns the steps of a call, and its result. isStatement says that the result is not used.
func (s *scope) call(function python.Node, args []python.Node, isStatement bool) ([]validator.Step, validator.Expr) {
	var receiver *object
	if function.Op == python.OpAttribute {
		receiver = s.object(function.Args[0])
	}
	given := receiver
	for _, arg := range args {
		given = cmp.Or(given, s.object(withoutKeyword(arg)))
	}
	switch class := s.configClass(function); {
	case class.Name != "":
		return s.construct(class, args), validator.Expr{}
	case isName(function, "setattr") && len(args) == 3 && args[1].Op == python.OpString:
		return s.assign(python.Node{Op: python.OpAttribute, Text: args[1].Text, Args: args[:1]}, args[2]), validator.Expr{}
	case isName(function, "setattr"), isName(function, "hasattr"):
		return nil, validator.Expr{}
	case function.Op == python.OpAttribute && isName(firstArg(function.Args[0]), "super"):
		return s.unknownCall(s.objects["self"], args), validator.Expr{}
	}
	if callback, ok := s.callback(args); ok && given != nil {
		return s.inline(callback, given, nil)
	}
	if callee, ok := s.callee(function, receiver); ok && s.isWorthFollowing(given, args) {
		return s.inline(callee, receiver, args)
	}
	var steps []validator.Step
	if function.Op == python.OpAttribute && slices.Contains(changingMethods, function.Text) {
		steps = s.forget(function.Args[0])
	}
	// A call whose result is used is taken for a getter, unless the function comes from a table or a parameter.
	if isStatement || s.locals[function.Text] {
		steps = append(steps, s.unknownCall(given, args)...)
	}
	if given == nil && slices.Contains([]string{"dict", "update"}, function.Text) {
		steps = append(steps, s.keywordOverrides(args)...)
	}
	return steps, validator.Expr{}
}

func firstArg(node python.Node) python.Node {
	if len(node.Args) == 0 {
		return python.Node{}
	}
	return node.Args[0]
}

func withoutKeyword(arg python.Node) python.Node {
	if arg.Op == python.OpKeyword {
		return arg.Args[0]
	}
	return arg
}

// callback returns a function that is passed by name, as in run_pass(self, _defaults). The callee calls it with the object.
func (s *scope) callback(args []python.Node) (definition, bool) {
	for _, arg := range args {
		if function, ok := functionNamed(s.files, arg.Text, s.file); ok && arg.Op == python.OpName && !s.locals[arg.Text] {
			return function, s.canInline(function)
		}
	}
	return definition{}, false
}

func (s *scope) callee(function python.Node, receiver *object) (definition, bool) {
	var callee definition
	var ok bool
	if receiver != nil {
		callee, ok = methodNamed(receiver.methods, function.Text)
	} else if function.Op == python.OpName && !s.locals[function.Text] {
		callee, ok = functionNamed(s.files, function.Text, s.file)
	}
	return callee, ok && s.canInline(callee)
}

func (s *scope) canInline(function definition) bool {
	return !s.active[function.file.at(function.Line)] && s.scopes < maxScopes
}

func (s *scope) isWorthFollowing(given *object, args []python.Node) bool {
	return given != nil || slices.ContainsFunc(args, func(arg python.Node) bool { return s.expr(withoutKeyword(arg)).Op == validator.Variable })
}

// unknownCall returns what a function that is not read may do to the object that it is given.
func (s *scope) unknownCall(given *object, args []python.Node) []validator.Step {
	switch given {
	case nil:
		return nil
	case s.arguments:
		return append(s.keywordOverrides(args), validator.Step{Action: validator.RunHooks})
	}
	var steps []validator.Step
	for _, f := range s.fields(given.class) {
		steps = append(steps, set(given.prefix+f.Name, validator.Expr{}))
	}
	return steps
}

// keywordOverrides treats keywords as fields that may be set, as in override(args, field=value).
func (s *scope) keywordOverrides(args []python.Node) []validator.Step {
	var steps []validator.Step
	for _, arg := range args {
		if arg.Op == python.OpKeyword {
			steps = append(steps, s.override(arg.Text, arg.Args[0])...)
		}
	}
	return steps
}

// inline returns the steps of a function's body at a call. first, if not nil, is the object for the first parameter.
func (s *scope) inline(function definition, first *object, args []python.Node) ([]validator.Step, validator.Expr) {
	inner := s.newScope(function.file)
	inner.isHook = s.isHook
	parameters := function.Parameters()
	if _, isStatic := function.Decorator("staticmethod"); first != nil && !isStatic && len(parameters) > 0 {
		inner.objects[parameters[0].Name] = first
		parameters = parameters[1:]
	}
	var steps []validator.Step
	for i, parameter := range parameters {
		arg, isGiven := argumentFor(args, i, parameter.Name)
		value := s.expr(arg)
		if !isGiven {
			value = inner.expr(parameter.Default.Tree())
		}
		if o := s.object(arg); o != nil {
			inner.objects[parameter.Name] = o
			continue
		}
		inner.locals[parameter.Name] = true
		steps = append(steps, setLocal(inner.prefix+parameter.Name, value))
	}
	// Keywords that no parameter takes go to **fields.
	others := slices.DeleteFunc(slices.Clone(args), func(arg python.Node) bool { return inner.locals[arg.Text] || inner.objects[arg.Text] != nil })
	return slices.Concat(steps, s.keywordOverrides(others), inner.body(function)), variable(inner.prefix)
}

// argumentFor returns the argument for a parameter, by its position or its name. Beside * or **, a missing argument is unknown.
func argumentFor(args []python.Node, position int, name string) (arg python.Node, isGiven bool) {
	for i, arg := range args {
		switch {
		case arg.Op == python.OpSpread:
			return python.Node{}, true
		case arg.Op == python.OpKeyword && arg.Text == name:
			return arg.Args[0], true
		case arg.Op != python.OpKeyword && i == position:
			return arg, true
		}
	}
	return python.Node{}, false
}
