// Package entrylines divides a changelog's bytes into entries and the gaps between them.
package entrylines

import (
	"strings"

	"github.com/sweeplint/sweeplint/sweep/diff"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// Core returns an entry's own lines, without the empty lines and comments that follow it.
func Core(block *yamldoc.Block) yamldoc.Span {
	core := block.Span
	file := block.File
	for core.End > core.Start {
		line := file.LineAt(core.End - 1)
		if text := strings.TrimSpace(line.Text()); text != "" && text[0] != '#' || line.Start <= core.Start {
			break
		}
		core.End = line.Start
	}
	// A comment that is indented below the entry's last line still belongs to it.
	inner := strings.Repeat(" ", indent(block.Text())+1)
	for core.End < block.End && strings.HasPrefix(file.Text[core.End:], inner) && IsComment(file.LineAt(core.End).Text()) {
		core.End = file.NextLine(core.End)
	}
	return core
}

func indent(text string) int { return len(text) - len(strings.TrimLeft(text, " ")) }

// Gap returns the empty lines and comments after an entry.
func Gap(block *yamldoc.Block) yamldoc.Span { return block.File.Span(Core(block).End, block.End) }

// Preamble returns what stands before a file's first entry, without a byte order mark.
func Preamble(first *yamldoc.Block) yamldoc.Span {
	return first.File.Span(first.File.LineAt(0).Start, first.Start)
}

// IsComment reports whether a line holds only a comment.
func IsComment(line string) bool { return strings.HasPrefix(strings.TrimSpace(line), "#") }

// IsLineBased reports whether the entries start on lines of their own, as they do outside a flow list.
func IsLineBased(blocks []*yamldoc.Block) bool {
	return len(blocks) > 0 && strings.HasPrefix(strings.TrimLeft(blocks[0].Text(), " "), "-")
}

// Plain returns text with LF line endings. Carriage returns are another rule's business.
func Plain(text string) string { return strings.ReplaceAll(text, "\r\n", "\n") }

// Terminated returns text with a final line ending, unless it is empty.
func Terminated(text, newline string) string {
	if text == "" || strings.HasSuffix(text, "\n") {
		return text
	}
	return text + newline
}

// OldEnd returns where the base's bytes end at the head, given the base's last
// entry. If the lines after that entry were altered, it returns its end and false.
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

// Separator returns what must go between a changelog's text so far and a new entry.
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
