package python

import "slices"

// Suite returns the block of a compound statement, also where the block follows the colon on the same line.
func (s Statement) Suite() Block {
	if _, rest, _ := s.Cut(":"); len(s.Body) == 0 && len(rest) > 0 {
		return Block{{Expr: rest}}
	}
	return s.Body
}

// Condition returns what an if, an elif or a while tests.
func (s Statement) Condition() Expr {
	condition, _, _ := s.Expr[1:].Cut(":")
	return condition
}

// SwallowsError reports whether a statement is an except clause after which the program may go on.
func (s Statement) SwallowsError() bool {
	if !s.Starts("except") {
		return false
	}
	body := s.Suite()
	endsInRaise := len(body) > 0 && body[len(body)-1].Starts("raise")
	return !endsInRaise || body.Contains("return", "continue", "break")
}

// Contains reports whether a block has a statement that starts with any of the keywords, at any depth.
func (b Block) Contains(keywords ...string) bool {
	for statement := range b.Statements() {
		_, afterColon, _ := statement.Cut(":")
		starts := func(keyword string) bool { return statement.Starts(keyword) || afterColon.Starts(keyword) }
		if slices.ContainsFunc(keywords, starts) {
			return true
		}
	}
	return false
}
