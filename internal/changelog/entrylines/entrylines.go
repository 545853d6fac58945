// Package entrylines divides a changelog's bytes into entries and the gaps between them.
package entrylines

import (
	"strings"

	"github.com/sweeplint/sweeplint/sweep/diff"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// Core returns an entry's own lines, without the empty lines and comments after the entry.
func Core(block *yamldoc.Block) yamldoc.Span {
	core := block.Span
	file := block.File
	for core.End > core.Start {
		line := file.LineAt(core.End - 1)
		hasContent := strings.TrimSpace(line.Text()) != "" && !IsComment(line.Text())
		if hasContent || line.Start <= core.Start {
			break
		}
		core.End = line.Start
	}
	// An indented comment below an entry's last line belongs to the entry.
	inner := MarginOf(block) + " "
	for core.End < block.End && strings.HasPrefix(file.Text[core.End:], inner) && IsComment(file.LineAt(core.End).Text()) {
		core.End = file.NextLine(core.End)
	}
	return core
}

// MarginOf returns the spaces before an entry's dash.
func MarginOf(block *yamldoc.Block) string {
	text := block.Text()
	return text[:len(text)-len(strings.TrimLeft(text, " "))]
}

// Gap returns the empty lines and comments after an entry.
func Gap(block *yamldoc.Block) yamldoc.Span { return block.File.Span(Core(block).End, block.End) }

// Preamble returns the text before a changelog's first entry, without a byte order mark.
func Preamble(first *yamldoc.Block) yamldoc.Span {
	return first.File.Span(first.File.LineAt(0).Start, first.Start)
}

// IsComment reports whether a line contains only a YAML comment.
func IsComment(line string) bool { return strings.HasPrefix(strings.TrimSpace(line), "#") }

// IsLineBased reports whether a changelog's entries start on lines of their own, which is so unless the changelog is a flow
// list.
func IsLineBased(blocks []*yamldoc.Block) bool {
	return len(blocks) > 0 && strings.HasPrefix(strings.TrimLeft(blocks[0].Text(), " "), "-")
}

// Plain returns text with CRLF line endings replaced by LF.
func Plain(text string) string { return strings.ReplaceAll(text, "\r\n", "\n") }

// Terminated returns text with a final line ending. Empty text stays empty.
func Terminated(text, newline string) string {
	if text == "" || strings.HasSuffix(text, "\n") {
		return text
	}
	return text + newline
}

// OldEnd returns the offset in the head at which the base's text ends, given the base's last entry.
// If the lines after that entry were altered, it returns the entry's end and false.
func OldEnd(last diff.KeptEntry) (int, bool) {
	gap := Gap(last.New)
	at := gap.Start
	for line := range strings.Lines(Gap(last.Old).Text()) {
		if at >= gap.End || gap.File.LineAt(at).Text() != strings.TrimRight(line, "\r\n") {
			return gap.Start, false
		}
		at = gap.File.NextLine(at)
	}
	return at, true
}

// Separator returns the line endings that leave one empty line between a changelog's text and an appended entry.
func Separator(before, newline string) string {
	text := Plain(before[max(0, len(before)-4):])
	switch {
	case before == "", strings.HasSuffix(text, "\n\n"):
		return ""
	case strings.HasSuffix(text, "\n"):
		return newline
	}
	return newline + newline
}
