package yamldoc

import (
	"strings"

	"github.com/sweeplint/sweeplint/internal/support/wording"
)

// A lexResult is what a quick pass over a text's tokens finds before the text is parsed. Offsets are relative to the text.
type lexResult struct {
	// limit is set if the text is too deep or too large for the parser.
	limit *fault
	// fault is the first error, other than a tab, that PyYAML reports and the parser may miss.
	fault *fault
	tabs  []strayTab
	// rewrites are the edits, in order, that make the parser read the text as PyYAML does.
	rewrites []edit

	// openQuote is the offset of the first quote that is clearly not closed, or -1.
	openQuote int
	// runsOn is set if the text ends inside quotes or brackets.
	runsOn bool
	// linked is set if the text contains an anchor or an alias.
	linked bool
	// depth is the most brackets and indentation levels that are open at once. The real nesting may be up to twice as deep.
	depth int
}

// A lexer divides text into the same tokens as PyYAML. It builds no nodes, and leaves the grammar to the parser.
type lexer struct {
	lexResult
	text     string
	at, line int // the current offset, and the offset of the current line's start
	tokens   int

	brackets int
	levels   []level // the block lists and mappings that are open at the current offset
	// mayBeKey is set if a key without "?" may start at the current offset. key is the offset of the last token that may be such a key.
	mayBeKey bool
	key      int
	// previous is the first byte of the previous token, and previousEnd is the offset after that token.
	previous    byte
	previousEnd int
}

// A level is a YAML block list or mapping, which is delimited by indentation.
type level struct {
	column, line int
	// tab is the index of a stray tab before the collection's first key or dash, or -1. A later key in the same column resets tab to -1.
	tab int
}

func lex(text string) lexResult {
	l := lexer{text: text[:min(len(text), maxPieceBytes)], mayBeKey: true, key: -1, levels: make([]level, 0, 8)}
	l.openQuote = -1
	l.at = bomLength(text)
	l.line = l.at
	for l.skipToToken(); l.at < len(l.text) && l.limit == nil; l.skipToToken() {
		l.token()
	}
	l.closeLevels(-1)
	l.runsOn = l.runsOn || l.brackets > 0
	if l.limit == nil && len(text) > maxPieceBytes {
		l.limit = bytesFault()
	}
	return l.lexResult
}

func (l *lexer) token() {
	start := l.at
	c := l.text[l.at]
	l.count()
	if l.brackets == 0 && l.indent() > start-l.line {
		l.closeLevels(start - l.line)
	}
	switch {
	case start == l.line && c == '%':
		l.directive()
	case start == l.line && l.atMarker():
		l.closeLevels(-1)
		l.at = start + len("---")
		l.mayBeKey = false
	case c == '[' || c == '{':
		l.startNode()
		l.at = start + 1
		l.brackets++
		l.noteDepth()
	case c == ']' || c == '}' || c == ',':
		l.fillEmptyKey()
		l.at++
		if c != ',' {
			l.brackets = max(0, l.brackets-1)
		}
	case l.atIndicator():
		l.indicator(c)
	case c == '&' || c == '*':
		l.startNode()
		l.linked = true
		l.at = l.skipAll(start+1, nameCharacters)
	case c == '!':
		l.startNode()
		l.skipWord()
	case c == '|' && l.brackets == 0, c == '>' && l.brackets == 0:
		l.previous = c
		l.blockScalar()
		return
	case c == '"' || c == '\'':
		l.startNode()
		l.quoted()
	default:
		l.startNode()
		l.previous = 'a'
		l.plain()
		return
	}
	l.previous = c
	l.previousEnd = l.at
}

const (
	digits         = "0123456789"
	nameCharacters = wording.Alphanumeric + "_-"
)

// count adds one to the number of tokens, which is limited. Comments and rewrites count too, because they also take memory.
func (l *lexer) count() {
	l.tokens++
	if l.tokens > maxPieceTokens && l.limit == nil {
		l.limit = tokensFault()
	}
}

func (l *lexer) rewrite(start, end int, text string) {
	l.count()
	if l.limit == nil {
		l.rewrites = append(l.rewrites, edit{start, end, text})
	}
}

func (l *lexer) refuse(start, end int, message, help string) {
	if l.fault == nil {
		l.fault = &fault{start: start, end: end, message: message, help: help}
	}
}

func (l *lexer) startNode() {
	if l.mayBeKey && l.brackets == 0 {
		l.key = l.at
	}
	l.mayBeKey = false
}

// atIndicator reports whether the current byte is a dash, question mark or colon that is YAML syntax, and not part of a scalar.
func (l *lexer) atIndicator() bool {
	switch l.text[l.at] {
	case '-':
		return l.endsWord(l.at + 1)
	case '?', ':':
		return l.endsWord(l.at+1) || l.brackets > 0
	}
	return false
}

// indicator consumes a dash, question mark or colon.
func (l *lexer) indicator(c byte) {
	switch {
	case l.brackets > 0:
		if c == ':' {
			l.fillEmptyKey()
		}
	case c == ':' && l.key >= l.line:
		l.openLevel(l.key)
		l.key = -1
		l.mayBeKey = false
	default:
		l.openLevel(l.at)
		l.key = -1
		l.mayBeKey = true
	}
	l.at++
}

// fillEmptyKey inserts an explicit null key into "[?]", where the parser would otherwise swallow the next token.
func (l *lexer) fillEmptyKey() {
	if l.previous == '?' && l.brackets > 0 {
		l.rewrite(l.at, l.at, " !!null ")
	}
}

// indent returns the column of the innermost open block collection, or -1.
func (l *lexer) indent() int {
	if len(l.levels) == 0 {
		return -1
	}
	return l.levels[len(l.levels)-1].column
}

// openLevel records a key or dash at an offset of the current line. A deeper column opens a new block collection.
func (l *lexer) openLevel(at int) {
	switch column := at - l.line; {
	case column > l.indent():
		l.levels = append(l.levels, level{column, l.line, l.tabBefore(at)})
		l.noteDepth()
	case column == l.indent() && l.text[at] != '-':
		l.levels[len(l.levels)-1].tab = -1
	}
}

func (l *lexer) closeLevels(column int) {
	for l.indent() > column {
		last := l.levels[len(l.levels)-1]
		if last.tab >= 0 && strings.Contains(l.text[last.line:max(last.line, l.previousEnd)], "\n") {
			// The tab counts as indentation, because its width decides whether the collection's later lines line up with the first line.
			l.tabs[last.tab].role = indenting
		}
		l.levels = l.levels[:len(l.levels)-1]
	}
}

func (l *lexer) noteDepth() {
	l.depth = max(l.depth, l.brackets+len(l.levels))
	if l.depth > maxDepth+1 && l.limit == nil {
		l.limit = depthFault(l.at - 1)
	}
}

// atMarker reports whether a document marker, "---" or "...", starts at the current offset.
func (l *lexer) atMarker() bool {
	rest := l.text[l.at:]
	hasMarker := strings.HasPrefix(rest, "---") || strings.HasPrefix(rest, "...")
	return hasMarker && l.endsWord(l.at+len("---"))
}
