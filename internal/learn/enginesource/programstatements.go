package enginesource

import (
	"cmp"
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/engine/validator"
	"github.com/sweeplint/sweeplint/internal/learn/python"
	"github.com/sweeplint/sweeplint/internal/support/wording"
)

func setLocal(name string, value validator.Expr) validator.Step {
	return validator.Step{Action: validator.SetLocal, Name: name, Expr: value}
}

func set(name string, value validator.Expr) validator.Step {
	return validator.Step{Action: validator.Set, Name: name, Expr: value}
}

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

func (s *scope) block(block python.Block) []validator.Step {
	var steps []validator.Step
	for len(block) > 0 {
		length := 1
		if block[0].Starts("if") {
			for length < len(block) && isLaterBranch(block[length]) {
				length++
			}
			steps = append(steps, s.branches(block[:length])...)
		} else {
			steps = append(steps, s.statement(block[0])...)
		}
		block = block[length:]
	}
	return steps
}

func isLaterBranch(statement python.Statement) bool {
	return statement.Starts("elif") || statement.Starts("else")
}

// bodyOf returns the block of a compound statement, also where it follows the colon on the same line.
func bodyOf(statement python.Statement) python.Block {
	if _, rest, _ := statement.Cut(":"); len(statement.Body) == 0 && len(rest) > 0 {
		return python.Block{{Expr: rest}}
	}
	return statement.Body
}

// branches translates an if with its elif and else.
func (s *scope) branches(chain python.Block) []validator.Step {
	if len(chain) == 0 {
		return nil
	}
	first := chain[0]
	if first.Starts("else") {
		return s.block(bodyOf(first))
	}
	// A validator that serves several commands first asks which one is running.
	if first.Starts("if", "hasattr") && len(chain) == 1 && len(first.Body) == 1 && first.Body[0].Is("return") {
		return nil
	}
	condition := s.condition(conditionOf(first).Tree())
	then := s.block(bodyOf(first))
	return when(condition, then, s.branches(chain[1:]))
}

func (s *scope) statement(statement python.Statement) []validator.Step {
	rest := statement.Expr[1:]
	switch keyword := statement.Expr[0]; {
	case keyword.Is("assert"):
		condition, message, _ := rest.Cut(",")
		return when(operation(validator.Not, s.condition(condition.Tree())), s.refusal(statement, message), nil)
	case keyword.Is("raise"):
		exception, _, _ := rest.Cut("from")
		return s.refusal(statement, exception.Call().Arg(0))
	case keyword.Is("return"):
		return append(s.evaluate(s.prefix, rest.Tree()), validator.Step{Action: validator.Return})
	case keyword.Is("with"):
		return s.block(bodyOf(statement))
	case keyword.Is("def"):
		// A nested function may be called at any time, and its return does not end the outer function.
		return []validator.Step{{Action: validator.Call, Then: repeat(s.block(statement.Body))}}
	case keyword.Is("for"):
		return s.loop(statement)
	case len(statement.Body) > 0:
		return repeat(s.block(statement.Body)) // try, except, while, match and their like
	}
	return s.simple(statement.Expr)
}

func repeat(steps []validator.Step) []validator.Step {
	return []validator.Step{{Action: validator.Repeat, Then: steps}}
}

// loop translates a for statement. If the body calls setattr, any field that is named in the loop's header may be set.
func (s *scope) loop(statement python.Statement) []validator.Step {
	targets, items, _ := conditionOf(statement).Cut("in")
	steps := s.assign(targets.Tree(), python.Node{})
	if len(slices.Collect(statement.Body.Calls(named("setattr")))) > 0 {
		for _, field := range s.listOf(term{items, s.file}).values {
			steps = append(steps, set(field, validator.Expr{}))
		}
	}
	return repeat(append(steps, s.block(bodyOf(statement))...))
}

// longestMessage is enough for the first sentence or two of an engine's message.
const longestMessage = 200

func (s *scope) refusal(statement python.Statement, message python.Expr) []validator.Step {
	text, _ := message.Words()
	text = cmp.Or(tidy(text), statement.Text())
	reason := &validator.Reason{Message: wording.Clip(text, longestMessage), At: s.file.at(statement.Line())}
	return []validator.Step{{Action: validator.Refuse, Reason: reason}}
}

// simple translates an assignment or a call.
func (s *scope) simple(line python.Expr) []validator.Step {
	isUpdate := func(token python.Token) bool {
		return token.Kind == python.Operator && len(token.Text) > 1 && strings.HasSuffix(token.Text, "=") && !strings.Contains("== != <= >=", token.Text)
	}
	parts := line.Split("=")
	if i := slices.IndexFunc(line, isUpdate); i > 0 {
		return s.assign(line[:i].Tree(), python.Node{})
	}
	if len(parts) < 2 {
		return s.evaluate("", line.Tree())
	}
	value := parts[len(parts)-1].Tree()
	var steps []validator.Step
	for _, part := range parts[:len(parts)-1] {
		target, _, _ := part.Cut(":")
		steps = append(steps, s.assign(target.Tree(), value)...)
	}
	return steps
}

// assign translates target = value.
func (s *scope) assign(target, value python.Node) []validator.Step {
	switch target.Op {
	case python.OpName:
		return s.assignLocal(target.Text, value)
	case python.OpList:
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
			// The owner may be the parsed flags under another name.
			return append(s.forget(owner), perhaps(s.assignField(target.Text, value))...)
		}
		return s.forget(owner)
	case python.OpIndex:
		if key := target.Args[1]; key.Op == python.OpString && target.Args[0].Op == python.OpName {
			return append(s.forget(target.Args[0]), s.override(key.Text, value)...)
		}
		return s.forget(target.Args[0])
	}
	return nil
}

func (s *scope) assignLocal(name string, value python.Node) []validator.Step {
	if o := s.object(value); o != nil {
		s.objects[name] = o
		return nil
	}
	steps := s.evaluate(s.prefix+name, value)
	s.locals[name] = true
	delete(s.objects, name)
	return steps
}

func (s *scope) assignField(name string, value python.Node) []validator.Step {
	if value.Op != python.OpCall && value.Op != python.OpIf {
		return append(s.overrides(value), set(name, s.expr(value)))
	}
	result := s.newPrefix()
	return append(s.evaluate(result, value), set(name, variable(result)))
}

// forget makes a variable unknown, because an attribute or item of the variable is changed.
func (s *scope) forget(node python.Node) []validator.Step {
	for node.Op == python.OpIndex || node.Op == python.OpAttribute {
		if o := s.object(node.Args[0]); o != nil {
			return []validator.Step{set(o.prefix+node.Text, validator.Expr{})}
		}
		node = node.Args[0]
	}
	if node.Op == python.OpName && s.locals[node.Text] {
		return []validator.Step{setLocal(s.prefix+node.Text, validator.Expr{})}
	}
	return nil
}

// overrides treats each dictionary in an expression as values that may be laid over the parsed flags, as SGLang does.
func (s *scope) overrides(node python.Node) []validator.Step {
	var steps []validator.Step
	for i, arg := range node.Args {
		if node.Op == python.OpDict && i%2 == 0 && arg.Op == python.OpString {
			steps = append(steps, s.override(arg.Text, node.Args[i+1])...)
		}
		steps = append(steps, s.overrides(arg)...)
	}
	return steps
}

func (s *scope) override(field string, value python.Node) []validator.Step {
	return perhaps([]validator.Step{set(field, s.expr(value))})
}
