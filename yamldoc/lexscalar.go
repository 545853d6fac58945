package yamldoc

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"
)

// plain consumes an unquoted scalar and the whitespace that follows.
func (l *lexer) plain() {
	l.at = l.wordEnd(l.at + 1)
	for {
		end := l.at
		line := l.line
		tabs := len(l.tabs)
		l.previousEnd = end
		if end < len(l.text) && byteClasses[l.text[end]]&mayEndWord == 0 {
			l.detachColon()
			return
		}
		l.skipWhitespace()
		endsOnNewLine := l.line > line && l.leavesPlainScalar()
		if l.at == len(l.text) || l.text[l.at] == '#' || endsOnNewLine {
			return
		}
		word := l.at
		l.at = l.wordEnd(word)
		if l.at == word {
			l.detachColon()
			return
		}
		l.mayBeKey = false
		if l.line == line && len(l.tabs) > tabs {
			l.tabs[tabs].role = inText
		}
	}
}

// leavesPlainScalar reports whether the first token of a line cannot continue an unquoted scalar from the line above:
// the token is not indented enough, or is a document marker.
func (l *lexer) leavesPlainScalar() bool {
	if l.brackets == 0 && l.at-l.line <= l.indent() {
		return true
	}
	return l.at == l.line && l.atMarker()
}

// wordEnd returns the offset at which a word of an unquoted scalar ends.
func (l *lexer) wordEnd(at int) int {
	class := mayEndPlain
	if l.brackets > 0 {
		class = mayEndPlainInBrackets
	}
	for ; ; at++ {
		at = l.find(at, class)
		switch {
		case at == len(l.text):
			return at
		case l.text[at] == ':':
			if l.endsWord(at+1) || l.bracketFollows(at) {
				return at
			}
		case l.text[at] < utf8.RuneSelf || l.endsLine(at):
			return at
		}
	}
}

func (l *lexer) bracketFollows(colon int) bool {
	return l.brackets > 0 && colon+1 < len(l.text) && strings.IndexByte(",[]{}", l.text[colon+1]) >= 0
}

// detachColon keeps the parser from reading the colon of "{a:[1]}" or "{a:}" as part of the key.
func (l *lexer) detachColon() {
	if l.brackets > 0 && l.text[l.at] == ':' && l.bracketFollows(l.at) {
		l.rewrite(l.at+1, l.at+1, " ")
	}
}

func (l *lexer) quoted() {
	start := l.at
	line := l.line
	quote := l.text[l.at]
	for l.at++; ; {
		l.at = l.find(l.at, mayEndQuoted)
		switch {
		case l.at == len(l.text):
			l.runsOn = true
			l.noteOpenQuote(start)
			return
		case quote == '"' && l.text[l.at] == '\\':
			l.escape()
		case quote == '\'' && strings.HasPrefix(l.text[l.at:], "''"):
			l.at += 2
		case l.text[l.at] == quote:
			l.at++
			if l.line > line && !l.valueEndsHere() {
				// Text follows a multi-line string, so its closing quote was probably meant to open the next string.
				l.noteOpenQuote(start)
			}
			return
		case !l.skipBreak():
			l.at++
		}
	}
}

func (l *lexer) valueEndsHere() bool {
	next := l.skipAll(l.at, " \t")
	if l.endsLine(next) || l.text[next] == '#' {
		return true
	}
	return l.brackets > 0 && strings.IndexByte(",]}:", l.text[next]) >= 0
}

func (l *lexer) noteOpenQuote(at int) {
	if l.openQuote < 0 {
		l.openQuote = at
	}
}

const backslashHelp = `write a backslash inside double quotes as \\, or use single quotes`

// escape consumes an escape sequence inside double quotes.
func (l *lexer) escape() {
	start := l.at
	l.at++
	if l.endsLine(l.at) {
		return
	}
	c, size := utf8.DecodeRuneInString(l.text[l.at:])
	l.at += size
	switch {
	case strings.ContainsRune("0abt\tnvfre \"\\N_LP", c):
	case c == '/':
		l.rewrite(start, l.at, "/")
	case c == 'x' || c == 'u' || c == 'U':
		l.numericEscape(start)
	case l.fault != nil:
	case c == '\'':
		l.refuse(start, l.at, `\' is no escape inside double quotes, so the file cannot be loaded`, "write the apostrophe without the backslash")
	default:
		l.refuse(start, l.at, l.text[start:l.at]+" is no escape inside double quotes, so the file cannot be loaded", backslashHelp)
	}
}

// numericEscape checks a \x, \u or \U escape. It rewrites the surrogate pairs with which JSON spells an emoji,
// because PyYAML accepts surrogates and the parser does not.
func (l *lexer) numericEscape(start int) {
	code, length := escapedCode(l.text[start:])
	switch {
	case length == 0:
		l.refuse(start, l.at, l.text[start:l.at]+" is not followed by the hexadecimal code of a character", backslashHelp)
	case utf16.IsSurrogate(code):
		second, more := escapedCode(l.text[start+length:])
		code = utf16.DecodeRune(code, second)
		if code != unicode.ReplacementChar {
			length += more
		}
		l.at = start + length
		l.rewrite(start, l.at, fmt.Sprintf(`\U%08X`, code))
	}
}

// escapedCode reads the \x, \u or \U escape at the start of text. The length is 0 if there is no valid escape.
func escapedCode(text string) (code rune, length int) {
	switch text[:min(2, len(text))] {
	case `\x`:
		length = len(`\x00`)
	case `\u`:
		length = len(`\u0000`)
	case `\U`:
		length = len(`\U00000000`)
	}
	if length == 0 || length > len(text) {
		return 0, 0
	}
	value, err := strconv.ParseUint(text[2:length], 16, 32)
	if err != nil || value > unicode.MaxRune {
		return 0, 0
	}
	return rune(value), length
}

// blockScalar consumes a scalar that starts with | or >.
func (l *lexer) blockScalar() {
	start := l.at
	least := max(l.indent()+1, 1)
	l.at = l.skipAll(start+1, "+-"+digits)
	header := l.at
	l.key = -1
	l.mayBeKey = true
	l.previousEnd = header
	if !l.endsWord(header) {
		l.refuse(start, header+1, fmt.Sprintf("%c starts a block of text, which must begin on the next line", l.text[start]),
			"quote a value that starts with | or >, and put a space before a comment")
	}
	indent, tabbedLine := l.detectIndent(least)
	if stated := strings.Trim(l.text[start+1:header], "+-"); stated != "" {
		indent = least + int(stated[0]-'1')
		tabbedLine = -1
	}
	l.skipBlanks()
	for l.skipLine(); l.skipBreak(); l.skipLine() {
		switch content := l.spacesEnd(l.at); {
		case l.line == tabbedLine:
			// The parser would read the tab at the start of the scalar as indentation, so insert a line above that shows the real indentation.
			l.rewrite(content, content, rulerLine+l.text[l.line:content])
			l.previousEnd = content
		case l.endsLine(content):
		case content-l.line >= indent:
			l.previousEnd = content
		case l.endsLine(l.skipAll(content, " \t")):
			l.skipBlanks()
		default:
			return
		}
	}
}

// detectIndent looks ahead for the indentation of a block scalar. If the scalar's content
// starts with a tab, tabbedLine is the offset of that line, and otherwise -1.
func (l *lexer) detectIndent(least int) (indent, tabbedLine int) {
	ahead := lexer{text: l.text, at: l.at}
	indent = least
	for ahead.skipLine(); ahead.skipBreak(); {
		ahead.at = l.spacesEnd(ahead.at)
		indent = max(indent, ahead.at-ahead.line)
		if next := l.skipAll(ahead.at, " \t"); ahead.at-ahead.line < indent && l.endsLine(next) {
			ahead.at = next // skip an empty line that has a stray tab
		}
	}
	if ahead.at-ahead.line == indent && strings.HasPrefix(l.text[ahead.at:], "\t") {
		return indent, ahead.line
	}
	return indent, -1
}
