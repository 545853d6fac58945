package shell

import (
	"bytes"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// SameCommands reports whether two scripts differ in nothing but comments, blank lines and layout.
func SameCommands(a, b string) bool {
	if a == b {
		return true
	}
	first, second := Parse(a), Parse(b)
	if first.Syntax == nil || second.Syntax == nil {
		return withoutComments(a) == withoutComments(b)
	}
	return directives(a) == directives(b) && difference(withoutMark(a), first.text) == difference(withoutMark(b), second.text) && first.printed() == second.printed()
}

// difference returns the bytes of a text that another of the same length has replaced.
func difference(text, other string) string {
	var replaced []byte
	for i := range len(text) {
		if text[i] != other[i] {
			replaced = append(replaced, text[i])
		}
	}
	return string(replaced)
}

// printed writes a script without comments and layout. Here-documents and strings stay as they are.
func (s Script) printed() string {
	text := []byte(s.text)
	for _, comment := range comments(s.Syntax) {
		for at := int(comment.Pos().Offset()); at < len(text) && text[at] != '\n'; at++ {
			text[at] = ' '
		}
	}
	var out strings.Builder
	file, err := syntax.NewParser().Parse(bytes.NewReader(text), "")
	if err != nil || syntax.NewPrinter(syntax.SingleLine(true)).Print(&out, file) != nil {
		return withoutComments(s.text)
	}
	return out.String()
}

// withoutComments serves for text that is no bash, such as Python. It drops blank lines and whole-line comments, but not
// one that ends a continued line, nor any within triple quotes.
func withoutComments(text string) string {
	var kept strings.Builder
	continued, quoted := false, false
	for line := range strings.Lines(strings.TrimPrefix(text, "\ufeff")) {
		line = strings.TrimRight(line, "\r\n")
		if words := strings.TrimSpace(line); continued || quoted || words != "" && (words[0] != '#' || isDirective(words)) {
			kept.WriteString(line + "\n")
			continued = strings.HasSuffix(line, `\`)
			quoted = quoted != ((strings.Count(line, `"""`)+strings.Count(line, "'''"))%2 == 1)
		}
	}
	return kept.String()
}

func isDirective(line string) bool {
	return strings.HasPrefix(line, "#!") || strings.HasPrefix(line, "#SBATCH")
}

func directives(text string) string {
	var found strings.Builder
	for line := range strings.Lines(strings.TrimPrefix(text, "\ufeff")) {
		if isDirective(line) {
			found.WriteString(strings.TrimRight(line, "\r\n") + "\n")
		}
	}
	return found.String()
}
