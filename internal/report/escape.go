package report

import (
	"crypto/sha256"
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// legacyCommand starts a workflow command in the old syntax, which GitHub's runner recognises anywhere in a log line.
const legacyCommand = "##["

// Plain makes text from a repository safe for one line of a terminal or a CI log.
// Control characters, invalid UTF-8 and GitHub workflow commands are shown as escapes.
func Plain(text string) string {
	var out strings.Builder
	for i, r := range text {
		_, size := utf8.DecodeRuneInString(text[i:])
		switch {
		case r == utf8.RuneError && size == 1:
			fmt.Fprintf(&out, `\x%02x`, text[i])
		case r == '\t':
			out.WriteByte(' ')
		case isControl(r):
			out.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		default:
			out.WriteRune(r)
		}
	}
	line := strings.ReplaceAll(out.String(), legacyCommand, `##\[`)
	if rest := strings.TrimLeftFunc(line, unicode.IsSpace); strings.HasPrefix(rest, "::") {
		return line[:len(line)-len(rest)] + `\` + rest
	}
	return line
}

// isControl reports whether a character is a control code, separates lines, or changes the direction of the text.
func isControl(r rune) bool {
	return unicode.In(r, unicode.Cc, unicode.Zl, unicode.Zp, unicode.Bidi_Control)
}

// HasControls reports whether text has a control character other than a newline or a tab.
func HasControls(text string) bool {
	return strings.ContainsFunc(text, func(r rune) bool { return isControl(r) && r != '\n' && r != '\t' })
}

var commentEscaper = strings.NewReplacer("<", "&lt;", "](", `]\(`, "]:", `]\:`, " @", " @"+zeroWidthSpace)

// EscapeComment escapes a message that some tools show as plain text and others render as Markdown.
// It escapes only the characters that would start HTML, a link or a mention.
func EscapeComment(text string) string { return commentEscaper.Replace(Plain(text)) }

// SafePatch prepares a patch for printing. A terminal gets control characters as escapes. Elsewhere git apply needs
// the exact bytes, so under GitHub Actions the patch is wrapped in stop-commands lines, which git ignores.
func SafePatch(patch string, terminal, actions bool) string {
	mayHaveCommand := strings.Contains(patch, legacyCommand) || strings.Contains(patch, "::")
	switch {
	case terminal:
		return plainLines(patch)
	case actions && mayHaveCommand:
		// A patch cannot contain its own hash, so no line of the patch can turn workflow commands back on.
		token := sha256.Sum256([]byte(patch))
		return fmt.Sprintf("::stop-commands::%x\n%s::%[1]x::\n", token, patch)
	}
	return patch
}

// plainLines applies Plain to each line of a text.
func plainLines(text string) string {
	var out strings.Builder
	for line := range strings.Lines(text) {
		out.WriteString(Plain(strings.TrimSuffix(line, "\n")) + "\n")
	}
	return out.String()
}
