package compiler

import (
	"cmp"
	"slices"

	"github.com/sweeplint/sweeplint/engine/validator"
	"github.com/sweeplint/sweeplint/internal/learn/pyindex"
	"github.com/sweeplint/sweeplint/internal/learn/python"
)

// evaluate returns the steps that compute a value and put the value in a local variable. An empty result discards the value.
func (s *scope) evaluate(result string, value python.Node) []validator.Step {
	if value.Op == python.OpIf {
		steps, condition := s.test(value.Args[0])
		return append(steps, when(condition, s.evaluate(result, value.Args[1]), s.evaluate(result, value.Args[2]))...)
	}
	steps := s.sideEffects(value)
	computed := s.expr(value)
	if value.Op == python.OpCall && computed.IsUnknown() {
		var called []validator.Step
		called, computed = s.call(value.Args[0], value.Args[1:], result == "")
		steps = append(steps, called...)
	}
	if result == "" {
		return steps
	}
	s.noteAlias(result, computed)
	return append(steps, setLocal(result, computed))
}

// changingMethods are the methods that change a list, a set or a dictionary.
var changingMethods = append([]string{"pop", "remove", "clear", "sort", "discard"}, pyindex.AddingMethods...)

// call returns the steps of a call, and the call's result. isStatement says that the result is not used.
func (s *scope) call(function python.Node, args []python.Node, isStatement bool) ([]validator.Step, validator.Expr) {
	receiver, given := s.objectsOfCall(function, args)
	isSetattr := function.Text == "setattr" || function.Text == "__setattr__"
	switch class := s.configClass(function); {
	case class.Name != "":
		return s.construct(class, args), validator.Expr{}
	case isSetattr && len(args) == 3:
		return s.setattr(args[0], args[1], args[2]), validator.Expr{}
	case function.IsName("hasattr"):
		return nil, validator.Expr{}
	case function.Op == python.OpAttribute && firstArg(function.Args[0]).IsName("super"):
		return s.unknownCall(s.objects["self"], args), validator.Expr{}
	}
	if callback, ok := s.callback(args); ok && given != nil {
		// The function that calls the callback may pass any further arguments.
		return s.inline(callback, given, []python.Node{{Op: python.OpSpread}})
	}
	var steps []validator.Step
	if given == s.arguments {
		for _, name := range append([]python.Node{function}, args...) {
			steps = append(steps, s.outsideWrites(name)...)
		}
	}
	if callee, ok := s.callee(function, receiver); ok && s.isWorthFollowing(given, args) {
		called, result := s.inline(callee, receiver, args)
		return append(steps, called...), result
	}
	return append(steps, s.unreadCall(function, args, isStatement)...), validator.Expr{}
}

// objectsOfCall returns the object whose method is called, and the first object that the call gets in any way. Either may be nil.
func (s *scope) objectsOfCall(function python.Node, args []python.Node) (receiver, given *object) {
	if function.Op == python.OpAttribute {
		receiver = s.object(function.Args[0])
	}
	given = receiver
	for _, arg := range args {
		given = cmp.Or(given, s.object(withoutKeyword(arg)))
	}
	return receiver, given
}

// unreadCall returns what a call may change if its function is not inlined.
func (s *scope) unreadCall(function python.Node, args []python.Node, isStatement bool) []validator.Step {
	receiver, given := s.objectsOfCall(function, args)
	if receiver == s.arguments && isStatement && !s.isHook {
		return giveUp() // The method comes from a base class that was not read.
	}
	var steps []validator.Step
	changesOwner := isStatement || slices.Contains(changingMethods, function.Text)
	if function.Op == python.OpAttribute && changesOwner {
		steps = s.forget(function.Args[0])
	}
	// A call whose result is used is taken for a getter, unless the function comes from a table or a parameter.
	if isStatement || s.locals[function.Text] {
		steps = append(steps, s.unknownCall(given, args)...)
	}
	if given == nil && slices.Contains([]string{"dict", "update"}, function.Text) {
		steps = append(steps, s.keywordOverrides(args)...)
	}
	if function.Text == "setdefault" && len(args) == 2 && args[0].Op == python.OpString {
		steps = append(steps, s.override(args[0].Text, args[1])...)
	}
	return steps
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

// callback returns a function that is passed by name, as in run_pass(self, _defaults), and that is called with the object.
func (s *scope) callback(args []python.Node) (pyindex.Definition, bool) {
	for _, arg := range args {
		if arg.Op != python.OpName || s.locals[arg.Text] {
			continue
		}
		if function, ok := pyindex.FunctionNamed(s.files, arg.Text, s.file); ok {
			return function, s.canInline(function)
		}
	}
	return pyindex.Definition{}, false
}

func (s *scope) callee(function python.Node, receiver *object) (pyindex.Definition, bool) {
	var callee pyindex.Definition
	var ok bool
	if receiver != nil {
		callee, ok = pyindex.MethodNamed(receiver.methods, function.Text)
	} else if function.Op == python.OpName && !s.locals[function.Text] {
		callee, ok = pyindex.FunctionNamed(s.files, function.Text, s.file)
	}
	return callee, ok && s.canInline(callee)
}

func (s *scope) canInline(function pyindex.Definition) bool {
	return !s.active[function.File.At(function.Line)] && s.scopes < maxScopes
}

// isWorthFollowing reports whether a call gets an object or a variable, without which the function cannot depend on the job.
func (s *scope) isWorthFollowing(given *object, args []python.Node) bool {
	isVariable := func(arg python.Node) bool { return s.expr(withoutKeyword(arg)).Op == validator.Variable }
	return given != nil || slices.ContainsFunc(args, isVariable)
}

// inline returns the steps of a function's body at a call, and the result. If first is not nil, the first parameter is bound to that object.
func (s *scope) inline(function pyindex.Definition, first *object, args []python.Node) ([]validator.Step, validator.Expr) {
	inner := s.newScope(function.File)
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
		s.noteAlias(inner.prefix+parameter.Name, value)
		steps = append(steps, setLocal(inner.prefix+parameter.Name, value))
		// A string that is passed to a function with a setattr may be the name of the field to set.
		if arg.Op == python.OpString && function.Body.HasCall(python.Named("setattr", "__setattr__")) {
			steps = append(steps, set(arg.Text, validator.Expr{}))
		}
	}
	// Keywords that match no parameter go to **fields, and so may override the parsed flags.
	isParameter := func(arg python.Node) bool { return inner.locals[arg.Text] || inner.objects[arg.Text] != nil }
	steps = append(steps, s.keywordOverrides(slices.DeleteFunc(slices.Clone(args), isParameter))...)
	return append(steps, inner.body(function)...), variable(inner.prefix)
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
