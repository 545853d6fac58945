package shell

import (
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// SameCommands reports whether two scripts differ in nothing but comments, blank lines and layout.
func SameCommands(a, b string) bool {
	if a == b {
		return true
	}
	first := Parse(a)
	second := Parse(b)
	if first.Syntax == nil || second.Syntax == nil {
		return WithoutCommentLines(a) == WithoutCommentLines(b)
	}
	return directives(a) == directives(b) && first.masked(a) == second.masked(b) && first.printed() == second.printed()
}

// masked returns the bytes of a script's original text, outside comments, that were masked before parsing.
func (s Script) masked(original string) string {
	written := BlankComments(s.Syntax, blankBOM(original))
	parsed := BlankComments(s.Syntax, s.text)
	var replaced []byte
	for i := range len(written) {
		if written[i] != parsed[i] {
			replaced = append(replaced, written[i])
		}
	}
	return string(replaced)
}

// BlankComments returns a script's text with spaces in place of its comments, so that all offsets stay the same.
func BlankComments(file *syntax.File, text string) string {
	blanked := []byte(text)
	for _, comment := range comments(file) {
		for at := int(comment.Pos().Offset()); at < len(blanked) && blanked[at] != '\n'; at++ {
			blanked[at] = ' '
		}
	}
	return string(blanked)
}

// printed returns a script in a normal form, without comments and layout. Here-documents and strings are unchanged.
func (s Script) printed() string {
	var out strings.Builder
	file, err := syntax.NewParser().Parse(strings.NewReader(BlankComments(s.Syntax, s.text)), "")
	if err != nil || syntax.NewPrinter(syntax.SingleLine(true)).Print(&out, file) != nil {
		return WithoutCommentLines(s.text)
	}
	return out.String()
}

// WithoutCommentLines removes blank lines and whole-line comments from Python, or from a shell script that does not parse.
// It keeps a comment that ends a continued line, and every line within triple quotes.
func WithoutCommentLines(text string) string {
	var kept strings.Builder
	var continued, quoted bool
	for line := range strings.Lines(strings.TrimPrefix(text, "\ufeff")) {
		line = strings.TrimRight(line, "\r\n")
		words := strings.TrimSpace(line)
		isComment := strings.HasPrefix(words, "#") && !isDirective(words)
		isCode := words != "" && !isComment
		if !isCode && !continued && !quoted {
			continue
		}
		kept.WriteString(line + "\n")
		continued = strings.HasSuffix(line, `\`)
		if tripleQuotes := strings.Count(line, `"""`) + strings.Count(line, "'''"); tripleQuotes%2 == 1 {
			quoted = !quoted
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
