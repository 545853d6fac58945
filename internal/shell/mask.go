package shell

import "strings"

// lateConstructs are the constructs whose contents bash parses only at run time.
// The parser reads their contents at once, and refuses some that work, such as the subscript in M=([1024:2:1]=1).
var lateConstructs = []struct{ open, close string }{{"$((", "))"}, {"((", "))"}, {"${", "}"}, {"$[", "]"}, {"[", "]"}, {"`", "`"}}

// maskExpansion replaces the contents of the innermost expansion or subscript around an offset with a plain name of the same
// length. It returns false if no such construct closes on that line, or if the construct is masked already.
func maskExpansion(text string, at int) (string, bool) {
	if at >= len(text) {
		return text, false
	}
	lineStart := strings.LastIndexByte(text[:at], '\n') + 1
	end := lineEnd(text, at)
	for start := at; start >= lineStart; start-- {
		for _, d := range lateConstructs {
			from := start + len(d.open)
			if !strings.HasPrefix(text[start:end], d.open) {
				continue
			}
			// A bracket followed by a space or another bracket starts a test command, and not a subscript.
			if d.open == "[" && strings.IndexAny(text[from:], " [") == 0 {
				continue
			}
			length := closing(text[from:end], d.open[len(d.open)-1], d.close)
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

// closing returns the offset of the matching closing bracket in a text, or -1 if the bracket or a quote before it is never
// closed.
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
