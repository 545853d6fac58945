package report

import (
	"strings"

	"github.com/sweeplint/sweeplint/internal/support/wording"
)

// zeroWidthSpace is put inside a mention or a URL, so that GitHub does not turn it into a link.
const zeroWidthSpace = "\u200b"

// EscapeMarkdown returns one line of Markdown that renders as the given text.
// A character is escaped only where it could be markup, so that the Markdown also reads well as plain text.
func EscapeMarkdown(text string) string { return escapeLineStart(escapeInline(text)) }

// escapeInline escapes the characters that could start emphasis, code, math, HTML, a link, a mention or a table cell.
func escapeInline(text string) string {
	text = Plain(text)
	var out strings.Builder
	for i := range len(text) {
		out.WriteString(escapeByte(text[:i], text[i:i+1], text[i+1:]))
	}
	return out.String()
}

// escapeByte returns the Markdown for one byte of a line, given the text before and after the byte.
func escapeByte(before, char, after string) string {
	followsWord := endsWithAny(before, wording.Alphanumeric)
	precedesWord := startsWithAny(after, wording.Alphanumeric)
	switch char {
	case "`", "*", "|", "~", "$":
		return `\` + char
	case `\`:
		if !precedesWord {
			return `\\`
		}
	case "_":
		if !followsWord || !precedesWord {
			return `\_`
		}
	case "]":
		if strings.HasPrefix(after, "(") {
			return `\]`
		}
	case "&":
		if precedesWord || strings.HasPrefix(after, "#") {
			return "&amp;"
		}
	case "<":
		if !startsWithAny(after, " =") {
			return "&lt;"
		}
	case ">":
		if !endsWithAny(before, " =-") {
			return "&gt;"
		}
	case "@":
		startsDigest := followsWord && strings.HasPrefix(after, "sha256:")
		if !startsDigest {
			return "@" + zeroWidthSpace
		}
	case ":":
		if strings.HasPrefix(after, "//") {
			return ":" + zeroWidthSpace
		}
	case ".":
		if strings.HasSuffix(before, "www") {
			return zeroWidthSpace + "."
		}
	}
	return char
}

// escapeLineStart escapes the start of a Markdown line where it would begin a heading, a list, a quote, a rule or a link definition.
func escapeLineStart(line string) string {
	line = strings.TrimLeft(line, " ") // four spaces would begin a code block
	word, _, _ := strings.Cut(line, " ")
	afterDigits := strings.TrimLeft(word, "0123456789")
	digits := len(word) - len(afterDigits)
	isListMark := afterDigits == "." || afterDigits == ")"
	switch {
	case line == "":
		return zeroWidthSpace // an empty list item would underline the line above as a heading
	case strings.Trim(word, "#+-") == "", startsWithAny(word, "[>"):
		return `\` + line
	case digits > 0 && isListMark:
		return line[:digits] + `\` + line[digits:]
	}
	return line
}

func startsWithAny(text, chars string) bool {
	return text != "" && strings.IndexByte(chars, text[0]) >= 0
}

func endsWithAny(text, chars string) bool {
	return text != "" && strings.IndexByte(chars, text[len(text)-1]) >= 0
}
