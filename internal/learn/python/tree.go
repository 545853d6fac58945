package python

import "slices"

// An Op says what a Node is. An operator's Op is the operator as Python writes it, such as "%", "and" or "is not".
type Op string

// The nodes that are no binary operator.
const (
	OpUnknown   Op = ""          // an expression that is not read, such as a lambda, a comprehension or an f-string
	OpName      Op = "name"      // an identifier, which is in Text
	OpNumber    Op = "number"    // a number, which is in Text
	OpString    Op = "string"    // a string, whose value is in Text
	OpAttribute Op = "attribute" // the attribute Args[0].Text
	OpIndex     Op = "index"     // the subscript Args[0][Args[1]]
	OpCall      Op = "call"      // the call Args[0](Args[1:]...)
	OpKeyword   Op = "keyword"   // the keyword argument Text=Args[0]
	OpSpread    Op = "spread"    // the unpacking *Args[0] or **Args[0]
	OpList      Op = "list"      // a list, tuple or set of Args
	OpDict      Op = "dict"      // a dictionary, whose keys and values alternate in Args
	OpNot       Op = "not"
	OpNegative  Op = "negative"
	OpIf        Op = "if" // the conditional expression Args[1] if Args[0] else Args[2]
)

// A Node is an expression with its operands.
type Node struct {
	Op   Op
	Text string
	Args []Node
}

// maxTokens bounds the tokens on one level of brackets, and thus the depth of a tree.
const maxTokens = 500

// Tree parses an expression by Python's order of operators. A part that it cannot read becomes an OpUnknown node.
func (e Expr) Tree() Node {
	switch {
	case len(e) == 0, len(e) > maxTokens, e.Starts("lambda"), e.has("for"), e.has(":="):
		return Node{}
	case e.has(","):
		return Node{Op: OpList, Args: trees(e.Split(","))}
	case e.Starts("*"), e.Starts("**"):
		return Node{Op: OpSpread, Args: []Node{e[1:].Tree()}}
	}
	if value, rest, isConditional := e.Cut("if"); isConditional {
		condition, otherwise, _ := rest.Cut("else")
		return Node{Op: OpIf, Args: trees([]Expr{condition, value, otherwise})}
	}
	for _, operator := range []string{"or", "and"} {
		if left, right, found := e.Cut(operator); found {
			return Node{Op: Op(operator), Args: trees([]Expr{left, right})}
		}
	}
	if e.Starts("not") {
		return Node{Op: OpNot, Args: []Node{e[1:].Tree()}}
	}
	return e.comparison()
}

func (e Expr) has(text string) bool {
	_, _, found := e.Cut(text)
	return found
}

func trees(exprs []Expr) []Node {
	nodes := make([]Node, len(exprs))
	for i, expr := range exprs {
		nodes[i] = expr.Tree()
	}
	return nodes
}

// comparison reads a chain such as 0 < x <= 1 as its comparisons, joined by "and".
func (e Expr) comparison() Node {
	left, operator, rest := e.cutComparison()
	if operator == "" {
		return e.arithmetic()
	}
	right, next, _ := rest.cutComparison()
	first := Node{Op: operator, Args: []Node{left.arithmetic(), right.arithmetic()}}
	if next == "" {
		return first
	}
	return Node{Op: "and", Args: []Node{first, rest.comparison()}}
}

// cutComparison divides an expression at its first comparison. The operator is empty if there is none.
func (e Expr) cutComparison() (left Expr, operator Op, right Expr) {
	for i, token := range e {
		switch {
		case e[i:].Starts("is", "not"), e[i:].Starts("not", "in"):
			return e[:i], Op(token.Text + " " + e[i+1].Text), e[i+2:]
		case slices.ContainsFunc([]string{"==", "!=", "<", "<=", ">", ">=", "is", "in"}, token.Is):
			return e[:i], Op(token.Text), e[i+1:]
		}
	}
	return e, "", nil
}

// binaryOperators are in the order in which they bind, the loosest first.
var binaryOperators = [][]string{{"|"}, {"^"}, {"&"}, {"<<", ">>"}, {"+", "-"}, {"*", "/", "//", "%", "@"}}

func (e Expr) arithmetic() Node {
	for _, level := range binaryOperators {
		// These operators group from the left, so the last is the root. After another operator, - is a sign.
		for i := len(e) - 1; i > 0; i-- {
			if e[i-1].Kind != Operator && slices.ContainsFunc(level, e[i].Is) {
				return Node{Op: Op(e[i].Text), Args: []Node{e[:i].arithmetic(), e[i+1:].arithmetic()}}
			}
		}
	}
	if e.Starts("-") {
		return Node{Op: OpNegative, Args: []Node{e[1:].arithmetic()}}
	}
	if base, exponent, isPower := e.Cut("**"); isPower {
		return Node{Op: "**", Args: []Node{base.primary(), exponent.arithmetic()}}
	}
	return e.primary()
}

// primary reads a name, a literal or brackets, with the attributes, calls and subscripts that follow.
func (e Expr) primary() Node {
	if text, exact := e.Words(); exact {
		return Node{Op: OpString, Text: text}
	}
	if len(e) < 2 {
		return e.atom()
	}
	last := e[len(e)-1]
	before := e[:len(e)-1]
	switch {
	case last.Is("("):
		return Node{Op: OpCall, Args: append([]Node{before.primary()}, arguments(last.Inner)...)}
	case last.Is("["):
		return Node{Op: OpIndex, Args: []Node{before.primary(), last.Inner.Tree()}}
	case last.Kind == Name && before[len(before)-1].Is("."):
		return Node{Op: OpAttribute, Text: last.Text, Args: []Node{before[:len(before)-1].primary()}}
	}
	return Node{}
}

func (e Expr) atom() Node {
	if len(e) == 0 {
		return Node{}
	}
	switch token := e[0]; {
	case token.Kind == Name:
		return Node{Op: OpName, Text: token.Text}
	case token.Kind == Number:
		return Node{Op: OpNumber, Text: token.Text}
	case token.Kind != Brackets, token.Inner.has("for"):
		return Node{}
	case token.Is("(") && len(token.Inner) > 0:
		return token.Inner.Tree()
	case token.Is("{") && isDictionary(token.Inner):
		return dictionary(token.Inner)
	default:
		return Node{Op: OpList, Args: trees(token.Inner.Split(","))}
	}
}

func isDictionary(inner Expr) bool { return len(inner) == 0 || inner.has(":") || inner.Starts("**") }

func dictionary(inner Expr) Node {
	node := Node{Op: OpDict}
	for _, item := range inner.Split(",") {
		key, value, _ := item.Cut(":")
		node.Args = append(node.Args, key.Tree(), value.Tree())
	}
	return node
}

func arguments(inner Expr) []Node {
	if inner.has("for") {
		return []Node{{}}
	}
	var nodes []Node
	for _, argument := range inner.Split(",") {
		if len(argument) > 2 && argument[1].Is("=") {
			nodes = append(nodes, Node{Op: OpKeyword, Text: argument[0].Text, Args: []Node{argument[2:].Tree()}})
		} else {
			nodes = append(nodes, argument.Tree())
		}
	}
	return nodes
}

// IsName reports whether a node is that plain name.
func (n Node) IsName(name string) bool { return n.Op == OpName && n.Text == name }

// Strings returns the value of a string, or the strings in a list.
func (n Node) Strings() []string {
	var texts []string
	switch n.Op {
	case OpString:
		texts = append(texts, n.Text)
	case OpList:
		for _, item := range n.Args {
			texts = append(texts, item.Strings()...)
		}
	}
	return texts
}
