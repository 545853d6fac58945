package python

import (
	"slices"
	"strings"
)

// A Kind says what a Token is.
type Kind int

// The kinds of token.
const (
	Name Kind = iota // an identifier or a keyword
	Number
	String
	Operator
	// Brackets is a pair of brackets with everything between them.
	Brackets
)

// A Token is a word of Python, or a pair of brackets.
type Token struct {
	Kind Kind
	// Text is the token as written. For Brackets it is the opening bracket.
	Text  string
	Inner Expr
	Line  int

	afterSpace bool
}

// Is reports whether the token is the given name, number or operator, or brackets that open with the given bracket.
func (t Token) Is(text string) bool { return t.Kind != String && t.Text == text }

// maxDepth bounds nested brackets, blocks and f-strings, and thus every recursion. Python's own limit is 200.
const maxDepth = 200

// A tokenizer divides a text into tokens. The parser pairs the brackets.
type tokenizer struct {
	text     string
	at, line int
}

// skipBlanks skips spaces, comments and escaped line ends. With lineEnds it skips all line ends.
func (z *tokenizer) skipBlanks(lineEnds bool) {
	for z.at < len(z.text) {
		switch rest := z.text[z.at:]; {
		case rest[0] == '#':
			z.at += indexOrEnd(rest, "\n")
		case rest[0] == ' ', rest[0] == '\t', rest[0] == '\r', rest[0] == '\f':
			z.at++
		case rest[0] == '\n' && lineEnds, strings.HasPrefix(rest, "\\\n"), strings.HasPrefix(rest, "\\\r\n"):
			z.at += strings.IndexByte(rest, '\n') + 1
			z.line++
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

// next reads one token. It fails for a string that is never closed, and skips that string.
func (z *tokenizer) next() (Token, bool) {
	rest := z.text[z.at:]
	length := nameLength(rest)
	token := Token{Kind: Name, Line: z.line}
	ok := true
	switch {
	case isDigit(rest[0]):
		token.Kind = Number
		length = numberLength(rest)
	case length < len(rest) && isQuote(rest[length]) && isStringPrefix(rest[:length]):
		token.Kind = String
		length, ok = stringEnd(rest, length, 0)
	case length == 0:
		token.Kind = Operator
		length = operatorLength(rest)
	}
	token.Text = rest[:length]
	z.at += length
	z.line += strings.Count(token.Text, "\n")
	return token, ok
}

func nameLength(text string) int {
	length := 0
	for length < len(text) && isNameByte(text[length]) {
		length++
	}
	return length
}

// numberLength includes a fraction and an exponent's sign, as in 1.5e-3.
func numberLength(text string) int {
	length := 1
	for ; length < len(text); length++ {
		c := text[length]
		isSign := c == '-' || c == '+'
		isExponentSign := isSign && text[length-1]|0x20 == 'e'
		if !isNameByte(c) && c != '.' && !isExponentSign {
			break
		}
	}
	return length
}

func isNameByte(c byte) bool {
	isLetter := c|0x20 >= 'a' && c|0x20 <= 'z'
	return isLetter || isDigit(c) || c == '_' || c >= 0x80
}

func isDigit(c byte) bool { return c >= '0' && c <= '9' }

func isQuote(c byte) bool { return c == '"' || c == '\'' }

func isStringPrefix(text string) bool {
	return len(text) <= 2 && strings.Trim(text, "rRbBuUfFtT") == ""
}

// operatorLength keeps ==, += and their like whole, so that a lone = is always an assignment.
func operatorLength(text string) int {
	if strings.HasPrefix(text, "//=") || strings.HasPrefix(text, "**=") || strings.HasPrefix(text, "<<=") || strings.HasPrefix(text, ">>=") {
		return 3
	}
	if len(text) < 2 {
		return 1
	}
	switch pair := text[:2]; {
	case pair == "**", pair == "->", pair == "//", pair == "<<", pair == ">>":
		return 2
	case pair[1] == '=' && strings.IndexByte("=!<>+-*/%&|^:@", pair[0]) >= 0:
		return 2
	}
	return 1
}

// stringEnd returns the end of the string at the start of text. The string's prefix, such as rf, has the given length.
func stringEnd(text string, prefix, depth int) (end int, closed bool) {
	quote := openingQuote(text[prefix:])
	formatted := strings.ContainsAny(text[:prefix], "fFtT")
	braces := 0
	for at := prefix + len(quote); at < len(text); at++ {
		switch c := text[at]; {
		case c == '\\':
			at += escapeLength(text[at+1:], formatted)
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

// escapeLength returns how many bytes a backslash escapes, given the text after the backslash.
func escapeLength(rest string, formatted bool) int {
	switch {
	case formatted && strings.HasPrefix(rest, "{"):
		return 0
	case strings.HasPrefix(rest, "\r\n"):
		return 2
	}
	return 1
}

func openingQuote(text string) string {
	if strings.HasPrefix(text, `"""`) || strings.HasPrefix(text, "'''") {
		return text[:3]
	}
	return text[:1]
}

// IsAugmentedAssignment reports whether a token is an operator such as +=.
func (t Token) IsAugmentedAssignment() bool {
	isOther := slices.Contains([]string{"=", "==", "!=", "<=", ">="}, t.Text)
	return t.Kind == Operator && strings.HasSuffix(t.Text, "=") && !isOther
}
