package python

import (
	"iter"
	"slices"
)

// A Call is a call of a function, or the head of a definition.
type Call struct {
	// Name is the last part of the function's name.
	Name string
	Line int
	// Args are the arguments without a keyword, and Keywords the arguments with a keyword.
	Args     []Expr
	Keywords map[string]Expr
	// Spread are the expressions after **.
	Spread []Expr
}

// Call reads an expression that is one call. For any other expression, the result's Name is "".
func (e Expr) Call() Call {
	name, inner := e.Applied("(")
	return newCall(name, e.Line(), inner)
}

func newCall(name string, line int, inner Expr) Call {
	call := Call{Name: name, Line: line, Keywords: map[string]Expr{}}
	for _, argument := range inner.Split(",") {
		switch {
		case len(argument) > 2 && argument[0].Kind == Name && argument[1].Is("="):
			call.Keywords[argument[0].Text] = argument[2:]
		case argument.Starts("**"):
			call.Spread = append(call.Spread, argument[1:])
		default:
			call.Args = append(call.Args, argument)
		}
	}
	return call
}

// Arg returns an argument that has no keyword, or nothing.
func (c Call) Arg(i int) Expr {
	if i >= len(c.Args) {
		return nil
	}
	return c.Args[i]
}

// Calls yields each call in the block, at any depth, of a function whose name wants accepts.
func (b Block) Calls(wants func(name string) bool) iter.Seq[Call] {
	return func(yield func(Call) bool) {
		for expr := range b.Exprs() {
			for i := 1; i < len(expr); i++ {
				name := expr[i-1]
				if !expr[i].Is("(") || name.Kind != Name || !wants(name.Text) {
					continue
				}
				before := expr[max(i-2, 0):]
				isDefinition := before.Starts("def") || before.Starts("class")
				if !isDefinition && !yield(newCall(name.Text, name.Line, expr[i].Inner)) {
					return
				}
			}
		}
	}
}

// Named returns a test for any of the given names, to pass to Block.Calls.
func Named(names ...string) func(string) bool {
	return func(name string) bool { return slices.Contains(names, name) }
}

// HasCall reports whether a block calls any function whose name passes the test.
func (b Block) HasCall(wants func(string) bool) bool {
	for range b.Calls(wants) {
		return true
	}
	return false
}
