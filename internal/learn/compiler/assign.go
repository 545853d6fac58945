package compiler

import (
	"slices"

	"github.com/sweeplint/sweeplint/engine/validator"
	"github.com/sweeplint/sweeplint/internal/learn/pyindex"
	"github.com/sweeplint/sweeplint/internal/learn/python"
)

// This file translates Python's assignments into the steps of a validator.Program.

func setLocal(name string, value validator.Expr) validator.Step {
	return validator.Step{Action: validator.SetLocal, Name: name, Expr: value}
}

func set(name string, value validator.Expr) validator.Step {
	return validator.Step{Action: validator.Set, Name: name, Expr: value}
}

// simple translates an assignment or a call.
func (s *scope) simple(line python.Expr) []validator.Step {
	if i := slices.IndexFunc(line, python.Token.IsAugmentedAssignment); i > 0 {
		return append(s.evaluate("", line[i+1:].Tree()), s.assign(line[:i].Tree(), python.Node{})...)
	}
	parts := line.Split("=")
	if len(parts) < 2 {
		return s.evaluate("", line.Tree())
	}
	value := parts[len(parts)-1].Tree()
	var steps []validator.Step
	for _, part := range parts[:len(parts)-1] {
		target, _, _ := part.Cut(":")
		steps = append(steps, s.assign(target.Tree(), value)...)
		// In a = b = a + 1, the value is computed once.
		value = target.Tree()
	}
	return steps
}

// bindings makes the local variables unknown that a line assigns by "name := value" or "as name".
func (s *scope) bindings(statement python.Statement) []validator.Step {
	var steps []validator.Step
	for expr := range (python.Block{{Expr: statement.Expr}}).Exprs() {
		for i := 1; i < len(expr); i++ {
			if expr[i].Is(":=") {
				steps = append(steps, s.assignLocal(expr[i-1].Text, python.Node{})...)
			} else if expr[i-1].Is("as") {
				steps = append(steps, s.assignLocal(expr[i].Text, python.Node{})...)
			}
		}
	}
	return steps
}

// assign translates target = value.
func (s *scope) assign(target, value python.Node) []validator.Step {
	switch target.Op {
	case python.OpName:
		return s.assignLocal(target.Text, value)
	case python.OpList, python.OpSpread:
		steps := s.evaluate("", value)
		for _, item := range target.Args {
			steps = append(steps, s.assign(item, python.Node{})...)
		}
		return steps
	case python.OpAttribute:
		owner := target.Args[0]
		if o := s.object(owner); o != nil {
			return s.assignField(o.prefix+target.Text, value)
		}
		if s.isHook {
			// In a hook, the owner of an attribute may be the parsed flags under another name.
			return append(s.forget(owner), perhaps(s.assignField(target.Text, value))...)
		}
		return s.forget(owner)
	case python.OpIndex:
		steps := s.forget(target.Args[0])
		if key := target.Args[1]; key.Op == python.OpString && !isAttribute(target.Args[0]) {
			steps = append(steps, s.override(key.Text, value)...)
		}
		return steps
	}
	return nil
}

// isAttribute reports whether a node is an object's attribute or an item of such an attribute. The object's __dict__ does not count.
func isAttribute(node python.Node) bool {
	for node.Op == python.OpIndex {
		node = node.Args[0]
	}
	return node.Op == python.OpAttribute && node.Text != "__dict__"
}

func (s *scope) assignLocal(name string, value python.Node) []validator.Step {
	if o := s.object(value); o != nil {
		s.objects[name] = o
		return nil
	}
	// An empty list is made to be filled, perhaps by a function that is not read.
	if value.Op == python.OpList && len(value.Args) == 0 {
		value = python.Node{}
	}
	steps := s.evaluate(s.prefix+name, value)
	s.locals[name] = true
	delete(s.objects, name)
	return steps
}

func (s *scope) assignField(name string, value python.Node) []validator.Step {
	if value.Op != python.OpCall && value.Op != python.OpIf {
		computed := s.expr(value)
		s.noteAlias(name, computed)
		return append(s.sideEffects(value), set(name, computed))
	}
	result := s.newPrefix()
	s.noteAlias(name, variable(result))
	return append(s.evaluate(result, value), set(name, variable(result)))
}

// setattr translates setattr(owner, name, value).
func (s *scope) setattr(owner, name, value python.Node) []validator.Step {
	switch o := s.object(owner); {
	case name.Op == python.OpString:
		return s.assign(python.Node{Op: python.OpAttribute, Text: name.Text, Args: []python.Node{owner}}, value)
	case o == nil:
		return s.forget(owner)
	case o != s.arguments:
		return s.unknownCall(o, nil)
	case name.Op == python.OpName:
		// The field's name comes from a dictionary, a loop or an argument, each of which is translated as an assignment.
		return nil
	}
	return giveUp()
}

// setsFieldByVariable reports whether a block calls setattr on the parsed flags, with a loop's variable as the field's name.
func (s *scope) setsFieldByVariable(block python.Block, targets python.Expr) bool {
	for call := range block.Calls(python.Named("setattr", "__setattr__")) {
		isName := func(target python.Token) bool { return call.Arg(1).Is(target.Text) }
		if s.object(call.Arg(0).Tree()) == s.arguments && slices.ContainsFunc(targets, isName) {
			return true
		}
	}
	return false
}

// forgetFields makes the fields unknown that a loop with a setattr runs over.
func (s *scope) forgetFields(collection python.Expr) []validator.Step {
	names := s.ListOf(pyindex.Term{Expr: collection, File: s.file})
	// The keys of a dictionary are already treated as assignments, where the dictionary is written.
	if names.Incomplete && collection.Call().Name != "items" {
		return giveUp()
	}
	var steps []validator.Step
	for _, field := range names.Values {
		steps = append(steps, set(field, validator.Expr{}))
	}
	return steps
}

// noteAlias records that a variable gets the same Python object as another variable, or a part of that object.
func (c *Compiler) noteAlias(name string, value validator.Expr) {
	for slices.Contains([]validator.Op{validator.Attribute, validator.Index, validator.Key}, value.Op) {
		value = value.Args[0]
	}
	if value.Op == validator.Variable {
		c.aliases[name] = append(c.aliases[name], value.Name)
		c.aliases[value.Name] = append(c.aliases[value.Name], name)
	}
}

// forget makes a variable and its aliases unknown, because an attribute or item of the variable is changed.
func (s *scope) forget(node python.Node) []validator.Step {
	changed := s.expr(node)
	for len(changed.Args) > 0 {
		changed = changed.Args[0]
	}
	if changed.Op != validator.Variable {
		return nil
	}
	names := []string{changed.Name}
	seen := map[string]bool{changed.Name: true}
	var steps []validator.Step
	for i := 0; i < len(names); i++ {
		steps = append(steps, set(names[i], validator.Expr{}))
		for _, alias := range s.aliases[names[i]] {
			if !seen[alias] {
				seen[alias] = true
				names = append(names, alias)
			}
		}
	}
	return steps
}
