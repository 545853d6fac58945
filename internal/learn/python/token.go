package python

import "strings"

// A Kind says what a Token is.
type Kind int

// The kinds of token.
const (
	Name Kind = iota // or a keyword or a number
	String
	Operator
	// Brackets is a pair of brackets with all that stands between them.
	Brackets
)

// A Token is a word of Python, or a pair of brackets.
type Token struct {
	Kind Kind
	// Text is as written. For Brackets it is the opening one.
	Text  string
	Inner Expr
	Line  int

	afterSpace bool
}

// Is reports whether the token is that name or operator, or brackets that open so.
func (t Token) Is(text string) bool { return t.Kind != String && t.Text == text }

// maxDepth bounds nested brackets, blocks and f-strings, and with them every recursion. Python's own limit is 200.
const maxDepth = 200

// A tokenizer divides a text into tokens. It leaves the pairing of brackets to its caller.
type tokenizer struct {
	text     string
	at, line int
}

// skipBlanks passes over spaces, comments and escaped line ends and, if asked to, over other line ends too.
func (z *tokenizer) skipBlanks(lineEnds bool) {
	for z.at < len(z.text) {
		switch rest := z.text[z.at:]; {
		case rest[0] == '#':
			z.at += indexOrEnd(rest, "\n")
		case rest[0] == ' ', rest[0] == '\t', rest[0] == '\r', rest[0] == '\f':
			z.at++
		case rest[0] == '\n' && lineEnds, strings.HasPrefix(rest, "\\\n"), strings.HasPrefix(rest, "\\\r\n"):
			z.at = z.at + strings.IndexByte(rest, '\n') + 1
			z.line = z.line + 1
		default:
			return
		}
	}
}

func indexOrEnd(text, part string) int {
	if i := strings.Index(text, part); i >= 0 {
		return i
	}
	return len(text)
}

// next reads the token that starts here. It fails for a string that is never closed, which it passes over.
func (z *tokenizer) next() (token Token, ok bool) {
	rest := z.text[z.at:]
	length := nameLength(rest)
	token = Token{Kind: Name, Line: z.line}
	ok = true
	switch {
	case length < len(rest) && isQuote(rest[length]) && isStringPrefix(rest[:length]):
		token.Kind = String
		length, ok = stringEnd(rest, length, 0)
	case length == 0:
		token.Kind = Operator
		length = operatorLength(rest)
	}
	token.Text = rest[:length]
	z.at = z.at + length
	z.line = z.line + strings.Count(token.Text, "\n")
	return token, ok
}

func nameLength(text string) (length int) {
	for length < len(text) && isNameByte(text[length]) {
		length++
	}
	return length
}

func isNameByte(c byte) bool {
	return c == '_' || c >= 'a' && c <= 'z' || c >= 'A' && c <= 'Z' || c >= '0' && c <= '9' || c >= 0x80
}

func isQuote(c byte) bool { return c == '"' || c == '\'' }

func isStringPrefix(text string) bool {
	return len(text) <= 2 && strings.Trim(text, "rRbBuUfFtT") == ""
}

// operatorLength keeps ==, += and their like whole, so that a lone = is always an assignment.
func operatorLength(text string) int {
	if len(text) > 1 && (text[1] == '=' && strings.IndexByte("=!<>+-*/%&|^:@", text[0]) >= 0 || text[:2] == "**" || text[:2] == "->") {
		return 2
	}
	return 1
}

// stringEnd returns where the string ends that starts text, and whose prefix has the given length.
func stringEnd(text string, prefix, depth int) (end int, closed bool) {
	quote := openingQuote(text[prefix:])
	formatted := strings.ContainsAny(text[:prefix], "fFtT")
	braces := 0
	for at := prefix + len(quote); at < len(text); at++ {
		switch c := text[at]; {
		case c == '\\' && (!formatted || !strings.HasPrefix(text[at+1:], "{")):
			at++
			if strings.HasPrefix(text[at:], "\r\n") {
				at++
			}
		case braces > 0 && isQuote(c) && depth < maxDepth:
			// Within an f-string's braces, a quote opens another string.
			start := at
			if text[at-1] == 'f' {
				start--
			}
			length, ok := stringEnd(text[start:], at-start, depth+1)
			if !ok {
				return start + length, false
			}
			at = start + length - 1
		case strings.HasPrefix(text[at:], quote):
			return at + len(quote), true
		case c == '\n' && len(quote) == 1 && braces == 0:
			return at, false
		case !formatted:
		case braces == 0 && strings.HasPrefix(text[at:], "{{"):
			at++
		case c == '{':
			braces++
		case c == '}':
			braces = max(0, braces-1)
		}
	}
	return len(text), false
}

func openingQuote(text string) string {
	if strings.HasPrefix(text, `"""`) || strings.HasPrefix(text, "'''") {
		return text[:3]
	}
	return text[:1]
}
