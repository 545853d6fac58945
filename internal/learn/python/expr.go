package python

import (
	"slices"
	"strings"
)

// An Expr is a run of tokens: an expression, or a whole line. An empty Expr means that something is absent.
type Expr []Token

// Line returns the line on which the expression starts.
func (e Expr) Line() int {
	if len(e) == 0 {
		return 0
	}
	return e[0].Line
}

// Text returns the expression on one line, without comments.
func (e Expr) Text() string {
	var text strings.Builder
	for i, token := range e {
		if token.afterSpace && i > 0 {
			text.WriteByte(' ')
		}
		text.WriteString(token.Text)
		if token.Kind == Brackets {
			text.WriteString(strings.TrimSuffix(token.Inner.Text(), ",") + closers[token.Text])
		}
	}
	return text.String()
}

// Starts reports whether the first tokens are these names, operators or opening brackets.
func (e Expr) Starts(texts ...string) bool {
	return len(e) >= len(texts) && slices.EqualFunc(e[:len(texts)], texts, Token.Is)
}

// Is reports whether the expression is just the given name.
func (e Expr) Is(name string) bool { return len(e) == 1 && e[0].Is(name) }

// Cut divides the expression at the first given operator or keyword outside brackets.
func (e Expr) Cut(separator string) (before, after Expr, found bool) {
	if i := slices.IndexFunc(e, func(t Token) bool { return t.Is(separator) }); i >= 0 {
		return e[:i], e[i+1:], true
	}
	return e, nil, false
}

// Split divides the expression at each given operator outside brackets, and leaves out empty parts.
func (e Expr) Split(separator string) (parts []Expr) {
	for len(e) > 0 {
		var part Expr
		part, e, _ = e.Cut(separator)
		if len(part) > 0 {
			parts = append(parts, part)
		}
	}
	return parts
}

// Bare returns the expression without parentheses that only group.
func (e Expr) Bare() Expr {
	for len(e) == 1 && e[0].Is("(") && !slices.ContainsFunc(e[0].Inner, func(t Token) bool { return t.Is(",") }) {
		e = e[0].Inner
	}
	return e
}

// Name returns the last part of a name such as argparse.SUPPRESS, or "" for any other expression.
func (e Expr) Name() string {
	for i, token := range e {
		fits := token.Kind == Name
		if i%2 == 1 {
			fits = token.Is(".")
		}
		if !fits {
			return ""
		}
	}
	if len(e)%2 == 0 {
		return ""
	}
	return e[len(e)-1].Text
}

// Applied reads NAME(...) or NAME[...], by the opening bracket that is given. The name is "" for anything else.
func (e Expr) Applied(bracket string) (name string, inner Expr) {
	e = e.Bare()
	if len(e) < 2 || !e[len(e)-1].Is(bracket) {
		return "", nil
	}
	return e[:len(e)-1].Name(), e[len(e)-1].Inner
}

// Items returns the items of a list, tuple, set or dictionary that is written out.
func (e Expr) Items() (items []Expr, ok bool) {
	e = e.Bare()
	if len(e) != 1 || e[0].Kind != Brackets {
		return nil, false
	}
	_, _, isComprehension := e[0].Inner.Cut("for")
	return e[0].Inner.Split(","), !isComprehension
}

var unescaper = strings.NewReplacer(`\n`, "\n", `\t`, "\t", `\"`, `"`, `\'`, "'", `\\`, `\`, "\\\n", "")

// Words returns the text of one or more adjacent strings. The text is not exact if parts are filled in at run time.
func (e Expr) Words() (text string, exact bool) {
	e = e.Bare()
	exact = true
	for _, token := range e {
		if token.Kind != String {
			return text, false
		}
		prefix := token.Text[:strings.IndexAny(token.Text, `"'`)]
		quote := openingQuote(token.Text[len(prefix):])
		part := strings.TrimSuffix(token.Text[len(prefix)+len(quote):], quote)
		if !strings.ContainsAny(prefix, "rR") {
			part = unescaper.Replace(part)
		}
		interpolates := strings.ContainsAny(prefix, "fFtT") && strings.Contains(part, "{")
		text += part
		exact = exact && !interpolates
	}
	return text, exact && len(e) > 0
}

// Literal returns the value of a string that is written out, and "" for anything else.
func (e Expr) Literal() string {
	if text, exact := e.Words(); exact {
		return text
	}
	return ""
}

// OneLine puts a help text or a message on one line, with each %% as the % that Python prints.
func OneLine(text string) string {
	return strings.ReplaceAll(strings.Join(strings.Fields(text), " "), "%%", "%")
}
