// Package python reads the shape of Python source: statements, blocks, brackets and literals. Only expressions have a grammar.
// It resolves no import and runs nothing.
//
// Code that cannot be read is left out. A statement with an unclosed string or a stray bracket is dropped with its block.
// After a bracket that is never closed, or nesting beyond 200 levels, the rest of the file is dropped.
package python

import "strings"

// A Statement is a logical line, with the block that is indented below it.
type Statement struct {
	Expr
	Body Block
}

// A Block is a file, or the statements below a line that ends in a colon.
type Block []Statement

// Parse reads a file.
func Parse(text string) Block {
	p := parser{tokenizer: tokenizer{text: strings.TrimPrefix(text, "\ufeff"), line: 1}}
	p.skipToStatement()
	return p.block(-1, 0)
}

type parser struct {
	tokenizer
	// indent is that of the statement that comes next.
	indent int
	// broken is set once something in the current statement could not be read.
	broken bool
}

func (p *parser) skipToStatement() {
	p.skipBlanks(true)
	p.indent = p.at - strings.LastIndexByte(p.text[:p.at], '\n') - 1
}

// block reads the statements that are indented further than their parent.
func (p *parser) block(parentIndent, depth int) (block Block) {
	if depth > maxDepth {
		p.at = len(p.text)
	}
	for p.at < len(p.text) && p.indent > parentIndent {
		indent := p.indent
		p.broken = false
		statement := Statement{Expr: p.tokens("", 0)}
		keep := !p.broken && len(statement.Expr) > 0
		p.skipToStatement()
		statement.Body = p.block(indent, depth+1)
		if keep {
			block = append(block, statement)
		}
	}
	return block
}

var closers = map[string]string{"(": ")", "[": "]", "{": "}"}

// tokens reads up to a closing bracket or, if closer is empty, to the end of the line.
func (p *parser) tokens(closer string, depth int) (expr Expr) {
	if depth > maxDepth {
		p.at = len(p.text)
	}
	inBrackets := closer != ""
	for {
		start := p.at
		p.skipBlanks(inBrackets)
		if p.at == len(p.text) || p.text[p.at] == '\n' {
			p.broken = p.broken || inBrackets
			return expr
		}
		afterSpace := p.at > start
		token, ok := p.next()
		token.afterSpace = afterSpace
		switch {
		case !ok:
			p.broken = true
		case token.Kind != Operator:
		case token.Text == ")" || token.Text == "]" || token.Text == "}":
			p.broken = p.broken || token.Text != closer
			if inBrackets {
				return expr
			}
		case closers[token.Text] != "":
			token.Kind = Brackets
			token.Inner = p.tokens(closers[token.Text], depth+1)
		}
		expr = append(expr, token)
	}
}
