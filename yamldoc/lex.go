package yamldoc

import "strings"

// A lexResult is what one quick walk over a text's tokens tells before the text
// is parsed. Offsets are relative to the text.
type lexResult struct {
	// limit is set if the text is too deep or too large to hand to the parser.
	limit *fault
	// fault is the first thing, other than a tab, that PyYAML refuses and the parser may not.
	fault *fault
	tabs  []strayTab
	// rewrites, in order, make the parser read the text as PyYAML does.
	rewrites []edit

	// openQuote is the first quote that evidently lacks its partner, or -1.
	openQuote int
	// runsOn is set if the text ends inside quotes or brackets.
	runsOn bool
	// linked is set if the text holds an anchor or an alias.
	linked bool
	// depth counts brackets and steps of indentation. The true nesting is up to twice that.
	depth int
}

// A lexer divides text into tokens where PyYAML does. It builds nothing, and
// leaves the grammar to the parser.
type lexer struct {
	lexResult
	text     string
	at, line int // line is where the current line starts
	tokens   int

	brackets int
	levels   []level // the open collections outside brackets
	// mayBeKey tells whether a key without "?" may start here. key is where the last such one did.
	mayBeKey bool
	key      int
	// previous is the first byte of the previous token, and previousEnd the offset after it.
	previous    byte
	previousEnd int
}

// A level is a collection that is delimited by indentation.
type level struct {
	column, line int
	// tab indexes the stray tab before the first key or dash, until a later one shows the column; else it is -1.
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
		l.brackets = l.brackets + 1
		l.noteDepth()
	case c == ']' || c == '}' || c == ',':
		l.fillEmptyKey()
		l.at++
		if c != ',' {
			l.brackets = max(0, l.brackets-1)
		}
	case (c == '-' || c == '?' || c == ':') && (l.endsWord(start+1) || c != '-' && l.brackets > 0):
		l.indicator(c)
	case c == '&' || c == '*':
		l.startNode()
		l.linked, l.at = true, l.skipAll(start+1, nameCharacters)
	case c == '!':
		l.startNode()
		l.skipWord()
	case (c == '|' || c == '>') && l.brackets == 0:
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
	nameCharacters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_-" + digits
)

// count charges one token, or one thing that is remembered, against the limit.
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

// indicator passes a dash, question mark or colon.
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

// fillEmptyKey spells out the key of "[?]", where the parser would swallow the next token.
func (l *lexer) fillEmptyKey() {
	if l.previous == '?' && l.brackets > 0 {
		l.rewrite(l.at, l.at, " !!null ")
	}
}

// indent returns the column of the innermost open level, or -1.
func (l *lexer) indent() int {
	if len(l.levels) == 0 {
		return -1
	}
	return l.levels[len(l.levels)-1].column
}

// openLevel notes a key or dash that starts at an offset of the current line.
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
			// Whether the later lines stand beside or below the first depends on the tab's width.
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

// atMarker reports a "---" or "..." at the lexer's place.
func (l *lexer) atMarker() bool {
	rest := l.text[l.at:]
	return (strings.HasPrefix(rest, "---") || strings.HasPrefix(rest, "...")) && l.endsWord(l.at+len("---"))
}
