package shell

import "strings"

// deferred are the constructs whose inside bash reads only when it runs them. The parser
// reads it at once, and refuses some that work, such as the subscript in M=([1024:2:1]=1).
var deferred = []struct{ open, close string }{{"$((", "))"}, {"((", "))"}, {"${", "}"}, {"$[", "]"}, {"[", "]"}, {"`", "`"}}

// maskExpansion replaces the inside of the nearest such construct around an offset with a plain name of the same length.
// It fails if there is none that closes on its line, or if that has been masked already.
func maskExpansion(text string, at int) (string, bool) {
	if at >= len(text) {
		return text, false
	}
	lineStart := strings.LastIndexByte(text[:at], '\n') + 1
	lineEnd := at + strings.IndexByte(text[at:]+"\n", '\n')
	for start := at; start >= lineStart; start-- {
		for _, d := range deferred {
			from := start + len(d.open)
			// A bracket with a space after it is the command test, and no subscript.
			if !strings.HasPrefix(text[start:lineEnd], d.open) || d.open == "[" && strings.IndexAny(text[from:], " [") == 0 {
				continue
			}
			length := closing(text[from:lineEnd], d.open[len(d.open)-1], d.close)
			if length <= 0 || from+length+len(d.close) <= at {
				continue
			}
			if mask := strings.Repeat("x", length); text[from:from+length] != mask {
				return text[:from] + mask + text[from+length:], true
			}
		}
	}
	return text, false
}

// closing returns the length of text up to the bracket that closes it, or -1. Quotes inside must be closed too.
func closing(text string, opener byte, closer string) int {
	depth := 0
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case depth == 0 && strings.HasPrefix(text[i:], closer):
			return i
		case c == '\\':
			i++
		case c == '"' || c == '\'':
			length := strings.IndexByte(text[i+1:], c)
			if length < 0 {
				return -1
			}
			i += length + 1
		case c == opener:
			depth++
		case c == closer[0]:
			depth--
		}
	}
	return -1
}
