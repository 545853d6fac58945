package lsp

import (
	"strings"
	"unicode/utf16"

	"go.lsp.dev/protocol"

	"github.com/sweeplint/sweeplint/internal/support/textdiff"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// offsetOf converts a protocol position to a byte offset. A position beyond the end of a line or of the text gives that end.
// The protocol counts lines from 0, and columns in UTF-16 code units. A lone CR also ends a line.
func offsetOf(text string, at protocol.Position) int {
	start := 0
	for range at.Line {
		length := strings.IndexAny(text[start:], "\r\n")
		if length < 0 {
			return len(text)
		}
		start += length + 1
		if strings.HasPrefix(text[start-1:], "\r\n") {
			start++
		}
	}
	line := text[start:]
	if length := strings.IndexAny(line, "\r\n"); length >= 0 {
		line = line[:length]
	}
	column := 0
	for i, r := range line {
		if column >= int(at.Character) {
			return start + i
		}
		column += utf16.RuneLen(r)
	}
	return start + len(line)
}

// offsetIn converts a protocol position to a byte offset in a file. Editors do not count a byte order mark.
func offsetIn(file *yamldoc.File, at protocol.Position) int {
	shown := strings.TrimPrefix(file.Text, yamldoc.BOM)
	return len(file.Text) - len(shown) + offsetOf(shown, at)
}

func positionOf(file *yamldoc.File, offset int) protocol.Position {
	before := strings.TrimPrefix(file.Text[:offset], yamldoc.BOM)
	if strings.HasPrefix(file.Text[offset:], "\n") {
		before = strings.TrimSuffix(before, "\r")
	}
	lines := strings.Count(before, "\n") + strings.Count(before, "\r") - strings.Count(before, "\r\n")
	line := before[strings.LastIndexAny(before, "\r\n")+1:]
	return protocol.Position{Line: uint32(lines), Character: uint32(len(utf16.Encode([]rune(line))))}
}

func rangeOf(span yamldoc.Span) protocol.Range {
	return protocol.Range{Start: positionOf(span.File, span.Start), End: positionOf(span.File, span.End)}
}

// editsBetween returns edits of only the lines that differ between two texts, so that the editor keeps its cursor and marks.
func editsBetween(before, after, newline string) (edits []protocol.TextEdit) {
	file := yamldoc.NewFile("", strings.TrimPrefix(before, yamldoc.BOM), nil)
	old := textdiff.Lines(file.Text)
	lines := textdiff.Lines(strings.TrimPrefix(after, yamldoc.BOM))
	starts := make([]int, len(old)+1)
	for i, line := range old {
		starts[i+1] = starts[i] + len(line)
	}
	for _, hunk := range textdiff.Hunks(old, lines) {
		text := strings.ReplaceAll(strings.Join(lines[hunk.NewStart:hunk.NewEnd], ""), "\n", newline)
		span := file.Span(starts[hunk.OldStart], starts[hunk.OldEnd])
		span, text = keepFinalLineEnd(span, text, newline)
		edits = append(edits, protocol.TextEdit{Range: rangeOf(span), NewText: text})
	}
	return edits
}

// keepFinalLineEnd rewrites an edit that reaches the end of a file, so that the edit stops before the file's final line end.
// Neovim would otherwise add a line end of its own to text that is inserted below the last line.
func keepFinalLineEnd(span yamldoc.Span, text, newline string) (yamldoc.Span, string) {
	file := span.File
	if span.End != len(file.Text) || !strings.HasSuffix(text, "\n") || !strings.HasSuffix(file.Text, "\n") {
		return span, text
	}
	body, newLineEnd := cutLineEnd(text)
	fileBody, oldLineEnd := cutLineEnd(file.Text)
	// An edit that changes the final line end, such as a fix of CRLF, must include that line end.
	if !strings.Contains(newline, "\r") && oldLineEnd != newLineEnd {
		return span, text
	}
	end := len(fileBody)
	if span.Start > end {
		return file.Span(end, end), newLineEnd + body
	}
	return file.Span(span.Start, end), body
}

func cutLineEnd(text string) (body, lineEnd string) {
	body = strings.TrimSuffix(strings.TrimSuffix(text, "\n"), "\r")
	return body, text[len(body):]
}
