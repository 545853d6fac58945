package lsp

import (
	"strings"
	"unicode/utf16"

	"go.lsp.dev/protocol"

	"github.com/sweeplint/sweeplint/internal/output/report"
	"github.com/sweeplint/sweeplint/internal/support/textdiff"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// The protocol counts lines from 0, and columns in UTF-16 code units.

// offsetOf takes a position beyond a line's or the text's end for that end.
func offsetOf(text string, at protocol.Position) int {
	start := 0
	for range at.Line {
		length := strings.IndexByte(text[start:], '\n')
		if length < 0 {
			return len(text)
		}
		start += length + 1
	}
	line, _, _ := strings.Cut(text[start:], "\n")
	line = strings.TrimSuffix(line, "\r")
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
func offsetIn(file *sweep.File, at protocol.Position) int {
	shown := strings.TrimPrefix(file.Text, yamldoc.BOM)
	return len(file.Text) - len(shown) + offsetOf(shown, at)
}

func positionOf(file *sweep.File, offset int) protocol.Position {
	return protocol.Position{Line: uint32(file.Position(offset).Line - 1), Character: uint32(report.UTF16Column(file, offset))}
}

func rangeOf(span sweep.Span) protocol.Range {
	return protocol.Range{Start: positionOf(span.File, span.Start), End: positionOf(span.File, span.End)}
}

// editsBetween returns the lines that turn one text into the other, so that the editor keeps its cursor and its marks.
func editsBetween(before, after, newline string) (edits []protocol.TextEdit) {
	file := yamldoc.NewFile("", strings.TrimPrefix(before, yamldoc.BOM), nil)
	old, lines := textdiff.Lines(file.Text), textdiff.Lines(strings.TrimPrefix(after, yamldoc.BOM))
	starts := make([]int, len(old)+1)
	for i, line := range old {
		starts[i+1] = starts[i] + len(line)
	}
	for _, hunk := range textdiff.Hunks(old, lines) {
		text := strings.ReplaceAll(strings.Join(lines[hunk.NewStart:hunk.NewEnd], ""), "\n", newline)
		edits = append(edits, protocol.TextEdit{Range: rangeOf(file.Span(starts[hunk.OldStart], starts[hunk.OldEnd])), NewText: text})
	}
	return edits
}
