package lsp

import (
	"strings"
	"unicode/utf16"

	"go.lsp.dev/protocol"

	"github.com/sweeplint/sweeplint/internal/support/textdiff"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// The protocol counts lines from 0, and columns in UTF-16 code units. A lone CR ends a line too.

// offsetOf takes a position beyond a line's or the text's end for that end.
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

// offsetIn is offsetOf for a file, whose byte order mark the editor does not show.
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

// editsBetween returns the lines that turn one text into the other, so that the editor keeps its cursor and its marks.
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
		start := starts[hunk.OldStart]
		end := starts[hunk.OldEnd]
		// Neovim adds a line end to text that goes below the last line, so such an edit ends before the file's last one.
		lineEnd := text[len(strings.TrimSuffix(strings.TrimSuffix(text, "\n"), "\r")):]
		if end == len(file.Text) && lineEnd != "" && strings.HasSuffix(file.Text, "\n") {
			end = len(strings.TrimSuffix(strings.TrimSuffix(file.Text, "\n"), "\r"))
			// Where the edit replaces that line end by another, as a fix of CRLF does, it has to reach the end.
			if !strings.Contains(newline, "\r") && file.Text[end:] != lineEnd {
				end = len(file.Text)
			} else if text = strings.TrimSuffix(text, lineEnd); start > end {
				start = end
				text = lineEnd + text
			}
		}
		edits = append(edits, protocol.TextEdit{Range: rangeOf(file.Span(start, end)), NewText: text})
	}
	return edits
}
