package compiler

import (
	"cmp"
	"slices"

	"github.com/sweeplint/sweeplint/engine/validator"
	"github.com/sweeplint/sweeplint/internal/learn/python"
	"github.com/sweeplint/sweeplint/internal/support/wording"
)

// This file translates Python's control flow into the steps of a validator.Program.

func when(condition validator.Expr, then, otherwise []validator.Step) []validator.Step {
	return []validator.Step{{Action: validator.If, Expr: condition, Then: then, Else: otherwise}}
}

// perhaps returns steps that may or may not run.
func perhaps(steps []validator.Step) []validator.Step {
	if len(steps) == 0 {
		return nil
	}
	return when(validator.Expr{}, steps, nil)
}

func repeat(steps []validator.Step) []validator.Step {
	if len(steps) == 0 {
		return nil
	}
	return []validator.Step{{Action: validator.Repeat, Then: steps}}
}

func giveUp() []validator.Step { return []validator.Step{{Action: validator.GiveUp}} }

func (s *scope) block(block python.Block) []validator.Step {
	var steps []validator.Step
	for len(block) > 0 {
		length := 1
		for length < len(block) && isLaterBranch(block[length]) {
			length++
		}
		steps = append(steps, s.clauses(block[:length])...)
		block = block[length:]
	}
	return steps
}

// isLaterBranch reports whether a statement continues the if, try or loop above.
func isLaterBranch(statement python.Statement) bool {
	return slices.ContainsFunc([]string{"elif", "else", "except", "finally"}, statement.Expr[0].Is)
}

// clauses translates one statement, with the elif, else, except and finally clauses that belong to the statement.
func (s *scope) clauses(clauses python.Block) []validator.Step {
	var steps []validator.Step
	for _, clause := range clauses {
		steps = append(steps, s.bindings(clause)...)
	}
	switch first := clauses[0]; {
	case first.Starts("if"):
		return append(steps, s.branches(clauses)...)
	case first.Starts("try") && passesErrorsOn(clauses):
		steps = append(steps, s.block(first.Suite())...)
		clauses = clauses[1:]
	}
	for _, clause := range clauses {
		steps = append(steps, s.statement(clause)...)
	}
	return steps
}

// passesErrorsOn reports whether an error in a try always stops the function, and no finally clause runs after a return.
func passesErrorsOn(clauses python.Block) bool {
	return !slices.ContainsFunc(clauses[1:], func(clause python.Statement) bool {
		followsReturn := clause.Starts("finally") && clauses[0].Body.Contains("return")
		return followsReturn || clause.SwallowsError()
	})
}

// branches translates an if with its elif and else.
func (s *scope) branches(chain python.Block) []validator.Step {
	if len(chain) == 0 {
		return nil
	}
	first := chain[0]
	if first.Starts("else") {
		return s.block(first.Suite())
	}
	steps, condition := s.test(first.Condition().Tree())
	then := s.block(first.Suite())
	return append(steps, when(condition, then, s.branches(chain[1:]))...)
}

// test translates a condition, and returns the assignments that the calls in the condition may cause.
func (s *scope) test(condition python.Node) ([]validator.Step, validator.Expr) {
	return s.sideEffects(python.Node{Args: []python.Node{condition}}), s.condition(condition)
}

func (s *scope) statement(statement python.Statement) []validator.Step {
	rest := statement.Expr[1:]
	switch keyword := statement.Expr[0]; {
	case keyword.Is("assert"):
		asserted, message, _ := rest.Cut(",")
		steps, condition := s.test(asserted.Tree())
		return append(steps, when(operation(validator.Not, condition), s.refusal(statement, message), nil)...)
	case keyword.Is("raise"):
		exception, _, _ := rest.Cut("from")
		return s.refusal(statement, exception.Call().Arg(0))
	case keyword.Is("return"):
		return append(s.evaluate(s.prefix, rest.Tree()), validator.Step{Action: validator.Return})
	case keyword.Is("continue") && s.inCheckEach:
		return []validator.Step{{Action: validator.Return}}
	case keyword.Is("del"):
		return s.assign(rest.Tree(), python.Node{})
	case keyword.Is("with") && !slices.ContainsFunc(rest, func(token python.Token) bool { return token.Is("suppress") }):
		return s.block(statement.Suite())
	case keyword.Is("def"):
		// A nested function may be called at any time, and its return does not end the outer function.
		return []validator.Step{{Action: validator.Call, Then: repeat(s.block(statement.Body))}}
	case keyword.Is("for"):
		return s.loop(statement)
	case len(statement.Body) > 0, keyword.Is("try"), isLaterBranch(statement):
		// The block of a try, a while or a match may run in part, several times, or not at all.
		return repeat(s.block(statement.Suite()))
	}
	return s.simple(statement.Expr)
}

// loop translates a for statement into its assignments, and then into the refusals that a single item can cause.
func (s *scope) loop(statement python.Statement) []validator.Step {
	targets, collection, _ := statement.Condition().Cut("in")
	body := statement.Suite()
	steps := s.assign(targets.Tree(), python.Node{})
	if s.setsFieldByVariable(body, targets) {
		steps = append(steps, s.forgetFields(collection)...)
	}
	steps = repeat(append(steps, s.block(body)...))
	if s.isHook || !body.Contains("raise", "assert") || body.Contains("break", "return") {
		return steps
	}
	return append(steps, s.checkEach(targets.Tree(), collection.Tree(), body)...)
}

// checkEach translates "for item in collection", and "for key, value in mapping.items()".
func (s *scope) checkEach(target, collection python.Node, body python.Block) []validator.Step {
	var steps []validator.Step
	isItems := collection.Op == python.OpCall && collection.Args[0].Op == python.OpAttribute && collection.Args[0].Text == "items"
	if isItems && target.Op == python.OpList && len(target.Args) == 2 {
		collection = collection.Args[0].Args[0]
		key := target.Args[0]
		steps = s.assign(target.Args[1], python.Node{Op: python.OpIndex, Args: []python.Node{collection, key}})
		target = key
	}
	if target.Op != python.OpName || s.scopes >= maxScopes {
		return nil
	}
	check := validator.Step{Action: validator.CheckEach, Name: s.prefix + target.Text, Expr: s.expr(collection)}
	// The body is translated a second time, which must count towards the limit.
	s.scopes++
	inner := *s
	inner.inCheckEach = true
	check.Then = slices.Concat(steps, inner.block(body))
	return []validator.Step{check}
}

// longestMessage is enough for the first sentence or two of an engine's message.
const longestMessage = 200

func (s *scope) refusal(statement python.Statement, message python.Expr) []validator.Step {
	text, _ := message.Words()
	text = cmp.Or(python.OneLine(text), statement.Text())
	reason := &validator.Reason{Message: wording.Clip(text, longestMessage), At: s.file.At(statement.Line())}
	return []validator.Step{{Action: validator.Refuse, Reason: reason}}
}
