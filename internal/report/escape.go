package report

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// legacyCommand is recognised by the Actions runner anywhere in a line of the log.
const legacyCommand = "##["

// Plain makes text from a repository safe for one line of a terminal or a CI
// log. Characters that would steer either are shown as escapes.
func Plain(text string) string {
	var out strings.Builder
	for i, r := range text {
		switch _, size := utf8.DecodeRuneInString(text[i:]); {
		case r == utf8.RuneError && size == 1:
			fmt.Fprintf(&out, `\x%02x`, text[i])
		case r == '\t':
			out.WriteByte(' ')
		case Steers(r):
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

func Steers(r rune) bool {
	return unicode.In(r, unicode.Cc, unicode.Zl, unicode.Zp, unicode.Bidi_Control)
}

// markdown escapes text for a line or a table cell. The zero-width spaces keep
// GitHub from making mentions and links of it.
var markdown = strings.NewReplacer(
	"&", "&amp;", "<", "&lt;", ">", "&gt;", `\`, `\\`, "`", "\\`", "*", `\*`, "_", `\_`, "[", `\[`, "]", `\]`, "|", `\|`, "~", `\~`, "$", `\$`,
	"@", "@&#8203;", "://", ":&#8203;//", "www.", "www&#8203;.",
)

// EscapeMarkdown returns Markdown that shows the text as it is.
func EscapeMarkdown(text string) string { return markdown.Replace(Plain(text)) }

// comment escapes a message that some readers show as it is and others as
// Markdown: only what would make HTML, a link or a mention.
var comment = strings.NewReplacer("<", "&lt;", "](", `]\(`, "]:", `]\:`, " @", " @\u200b")

// EscapeComment is for a reader that may or may not take the text for Markdown.
func EscapeComment(text string) string { return comment.Replace(Plain(text)) }

// WriteJSON writes a value as indented JSON, with escapes for whatever could steer a terminal or a CI log.
func WriteJSON[T any](w io.Writer, value T) error {
	var encoded bytes.Buffer
	encoder := json.NewEncoder(&encoded)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		return err
	}
	var out strings.Builder
	for _, r := range strings.ReplaceAll(encoded.String(), legacyCommand, `##\u005b`) {
		if r == '<' || r > '~' && Steers(r) {
			fmt.Fprintf(&out, `\u%04x`, r)
		} else {
			out.WriteRune(r)
		}
	}
	return WriteString(w, out.String())
}

// SafePatch prepares a patch, whose bytes git apply needs as they are, for
// where it is printed. Git passes over the lines that are added around it.
func SafePatch(patch string, terminal, actions bool) string {
	switch {
	case terminal:
		return PlainLines(patch)
	case actions && (strings.Contains(patch, legacyCommand) || strings.Contains(patch, "::")):
		// The patch cannot hold its own hash, so it cannot end the pause.
		token := sha256.Sum256([]byte(patch))
		return fmt.Sprintf("::stop-commands::%x\n%s::%[1]x::\n", token, patch)
	}
	return patch
}

func PlainLines(text string) string {
	var out strings.Builder
	for line := range strings.Lines(text) {
		out.WriteString(Plain(strings.TrimSuffix(line, "\n")) + "\n")
	}
	return out.String()
}
