package yamldoc

import "strings"

// skipToToken skips whitespace and comments.
func (l *lexer) skipToToken() {
	for l.at < len(l.text) {
		if c := l.text[l.at]; byteClasses[c]&mayEndWord == 0 && c != '#' {
			return
		}
		l.skipWhitespace()
		if l.at == len(l.text) || l.text[l.at] != '#' {
			return
		}
		l.count()
		l.skipLine()
	}
}

func (l *lexer) skipWhitespace() {
	for l.at < len(l.text) && byteClasses[l.text[l.at]]&mayEndWord != 0 {
		if l.text[l.at] != '\n' {
			l.skipBlanks()
			if l.at == len(l.text) || byteClasses[l.text[l.at]]&mayBreak == 0 {
				return
			}
		}
		if !l.skipBreak() {
			return
		}
		l.mayBeKey = l.brackets == 0
	}
}

// skipBlanks skips the spaces and tabs between tokens. PyYAML allows no tab there, so any tab is recorded as stray.
func (l *lexer) skipBlanks() {
	start := l.at
	l.at = l.spacesEnd(start)
	if l.at < len(l.text) && l.text[l.at] == '\t' {
		l.at = l.skipAll(l.at, " \t")
		l.noteTab(start)
	}
}

func (l *lexer) skipBreak() bool {
	if l.at == len(l.text) {
		return false
	}
	length := leadingBreak(l.text[l.at:])
	if length > 0 {
		l.at += length
		l.line = l.at
	}
	return length > 0
}

// skipLine moves to the end of the line.
func (l *lexer) skipLine() {
	for l.at = l.find(l.at, mayBreak); !l.endsLine(l.at); {
		l.at = l.find(l.at+1, mayBreak)
	}
}

func (l *lexer) skipWord() {
	for !l.endsWord(l.at) {
		l.at++
	}
}

func (l *lexer) skipAll(at int, characters string) int {
	return len(l.text) - len(strings.TrimLeft(l.text[at:], characters))
}

func (l *lexer) spacesEnd(at int) int {
	text := l.text
	for at < len(text) && text[at] == ' ' {
		at++
	}
	return at
}

// The classes of bytes at which the lexer must stop skipping and look closer.
const (
	mayBreak uint8 = 1 << iota // the first byte of any line break
	mayEndWord
	mayEndPlain
	mayEndPlainInBrackets
	mayEndQuoted
)

var byteClasses = func() (classes [256]uint8) {
	const breaks = "\r\n\xc2\xe2"
	for class, members := range map[uint8]string{
		mayBreak:              breaks,
		mayEndWord:            breaks + " \t",
		mayEndPlain:           breaks + " \t:",
		mayEndPlainInBrackets: breaks + " \t:,?[]{}",
		mayEndQuoted:          breaks + `"'\`,
	} {
		for _, c := range []byte(members) {
			classes[c] |= class
		}
	}
	return classes
}()

// find returns the offset of the next byte of a class, or the end of the text.
func (l *lexer) find(at int, class uint8) int {
	text := l.text
	for at < len(text) && byteClasses[text[at]]&class == 0 {
		at++
	}
	return at
}

// leadingBreak returns the length of the line break at the start of text, or 0 for none.
func leadingBreak(text string) int {
	if text[0] == '\n' {
		return 1
	}
	return leadingRareBreak(text)
}

func leadingRareBreak(text string) int {
	switch {
	case strings.HasPrefix(text, "\r\n"), strings.HasPrefix(text, "\u0085"):
		return 2
	case text[0] == '\r':
		return 1
	case strings.HasPrefix(text, "\u2028"), strings.HasPrefix(text, "\u2029"):
		return 3
	}
	return 0
}

func (l *lexer) endsLine(at int) bool { return at >= len(l.text) || leadingBreak(l.text[at:]) > 0 }

func (l *lexer) endsWord(at int) bool {
	return at >= len(l.text) || l.text[at] == ' ' || l.text[at] == '\t' || leadingBreak(l.text[at:]) > 0
}
