package compiler

import (
	"maps"
	"slices"

	"github.com/sweeplint/sweeplint/engine/validator"
	"github.com/sweeplint/sweeplint/internal/learn/pyindex"
	"github.com/sweeplint/sweeplint/internal/learn/python"
)

// This file translates the assignments of code whose calls cannot be followed.

// hooks returns the assignments of all functions that were not inlined. The engine reaches such functions through tables and plugins.
func (c *Compiler) hooks() []validator.Step {
	var steps []validator.Step
	inlined := maps.Clone(c.inlined)
	add := func(function pyindex.Definition, selfIsArguments bool) {
		if !inlined[function.File.At(function.Line)] && function.Name != "add_cli_args" {
			steps = append(steps, c.hook(function, selfIsArguments)...)
		}
	}
	for _, method := range c.arguments.methods {
		add(method, true)
	}
	for _, f := range c.files {
		for _, function := range f.Block.Definitions("def") {
			add(pyindex.Definition{Definition: function, File: f}, false)
		}
		module := c.newScope(f)
		for _, statement := range f.Block {
			if len(statement.Body) == 0 {
				steps = append(steps, module.sideEffects(statement.Assignment().Value.Tree())...)
			}
		}
	}
	return withoutRunHooks(steps)
}

func (c *Compiler) hook(function pyindex.Definition, selfIsArguments bool) []validator.Step {
	s := c.newScope(function.File)
	s.isHook = true
	s.bindUnknownCall(function, selfIsArguments)
	return s.body(function)
}

// withoutRunHooks removes the RunHooks steps at any depth, so that hooks do not call themselves.
func withoutRunHooks(steps []validator.Step) []validator.Step {
	steps = slices.DeleteFunc(steps, func(step validator.Step) bool { return step.Action == validator.RunHooks })
	for i := range steps {
		steps[i].Then = withoutRunHooks(steps[i].Then)
		steps[i].Else = withoutRunHooks(steps[i].Else)
	}
	return steps
}

// outsideWrites returns what a function outside the validators' files may assign to the parsed flags. Such a function may reach
// its helpers in any way, so all functions of its file that take the parsed flags are counted.
func (s *scope) outsideWrites(function python.Node) []validator.Step {
	if function.Op != python.OpName || s.locals[function.Text] {
		return nil
	}
	var steps []validator.Step
	for _, f := range s.ReservedFiles(function.Text) {
		if s.active[f.Path] {
			continue
		}
		s.active[f.Path] = true
		for _, helper := range f.Block.Definitions("def") {
			if helper.Name == function.Text || takesArguments(helper) {
				steps = append(steps, s.hook(pyindex.Definition{Definition: helper, File: f}, false)...)
			}
		}
		delete(s.active, f.Path)
	}
	return repeat(withoutRunHooks(steps))
}

func takesArguments(function python.Definition) bool {
	return slices.ContainsFunc(function.Parameters(), func(parameter python.Parameter) bool {
		return slices.Contains(argumentsNames, parameter.Name)
	})
}

// unknownCall returns what a function that is not read may do to the object that the function is given.
func (s *scope) unknownCall(given *object, args []python.Node) []validator.Step {
	switch given {
	case nil:
		return nil
	case s.arguments:
		return append(s.keywordOverrides(args), validator.Step{Action: validator.RunHooks})
	}
	var steps []validator.Step
	for _, f := range s.Fields(given.class) {
		steps = append(steps, set(given.prefix+f.Name, validator.Expr{}))
	}
	return steps
}

// keywordOverrides treats a call's keywords as fields that may be set, as in override(args, field=value).
func (s *scope) keywordOverrides(args []python.Node) []validator.Step {
	var steps []validator.Step
	for _, arg := range args {
		if arg.Op == python.OpKeyword {
			steps = append(steps, s.override(arg.Text, arg.Args[0])...)
		}
	}
	return steps
}

// override returns an assignment to a field of the parsed flags that may or may not happen.
func (s *scope) override(field string, value python.Node) []validator.Step {
	return perhaps([]validator.Step{set(field, s.expr(value))})
}

// sideEffects returns the assignments that the operands of an expression may cause. Every dictionary counts,
// since SGLang lays dictionaries over the parsed flags, and so does every nested call.
func (s *scope) sideEffects(node python.Node) []validator.Step {
	var steps []validator.Step
	for i, operand := range node.Args {
		isKey := node.Op == python.OpDict && i%2 == 0
		if isKey && operand.Op == python.OpString {
			steps = append(steps, s.override(operand.Text, node.Args[i+1])...)
		}
		steps = append(steps, s.sideEffects(operand)...)
		if s.mayAssign(operand) {
			called, _ := s.call(operand.Args[0], operand.Args[1:], false)
			steps = append(steps, perhaps(called)...)
		}
	}
	return steps
}

// mayAssign reports whether a node is a call that can change a variable of the program.
func (s *scope) mayAssign(node python.Node) bool {
	if node.Op != python.OpCall || s.scopes >= maxScopes {
		return false
	}
	if s.object(node) != nil || s.configClass(node.Args[0]).Name != "" {
		return false
	}
	_, given := s.objectsOfCall(node.Args[0], node.Args[1:])
	return given != nil || slices.Contains(changingMethods, node.Args[0].Text)
}
