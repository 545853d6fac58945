// Package entrytext builds the changelog text that both rules and commands write:
// the bullets of a drafted entry, new list items, and restored entries. It writes no file.
package entrytext

import (
	"strings"

	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// AppendItems returns the edit that appends texts to a YAML list of strings, in the style of the last item.
// It returns nil if the list cannot be edited in place.
func AppendItems(key, list yamldoc.Node, texts []string) []sweep.Edit {
	last := list.Item(list.Len() - 1)
	at := last.Span()
	if len(texts) == 0 || !last.IsSet() {
		return nil
	}
	// A list or item whose text comes before its key is a YAML alias, and editing its anchor would change other entries too.
	if list.Span().Start < key.Span().Start || at.Start < list.Span().Start {
		return nil
	}
	file := at.File
	var added strings.Builder
	if list.IsFlow() {
		for _, text := range texts {
			added.WriteString(", " + QuoteLike(last, text))
		}
		return []sweep.Edit{sweep.Insert(file, at.End, added.String())}
	}
	end := file.NextLine(at.End)
	if !strings.HasSuffix(file.Text[:end], "\n") {
		added.WriteString(file.Newline())
	}
	for _, text := range texts {
		added.WriteString(IndentOf(list) + "- " + QuoteLike(last, text) + file.Newline())
	}
	return []sweep.Edit{sweep.Insert(file, end, added.String())}
}

// IndentOf returns as many spaces as there are columns before a YAML node.
func IndentOf(node yamldoc.Node) string {
	at := node.Span()
	return strings.Repeat(" ", at.File.Position(at.Start).Column-1)
}

// QuoteLike formats text as a YAML scalar with the same quotes as an example, if the text can be written in such quotes.
func QuoteLike(example yamldoc.Node, text string) string {
	quoted := yamldoc.Quote(text)
	written := ""
	if example.IsSet() {
		written = example.Span().Text()
	}
	switch {
	case strings.HasPrefix(written, `"`):
		return quoted
	case strings.HasPrefix(written, "'") && strings.ReplaceAll(quoted, `\"`, `"`) == `"`+text+`"`:
		return "'" + strings.ReplaceAll(text, "'", "''") + "'"
	}
	return yamldoc.Scalar(text)
}
