// Package entrytext makes the changelog text that both rules and commands write: the bullets
// of a drafted entry, items for its lists, and deleted entries put back. It writes no file.
package entrytext

import (
	"strings"

	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// AppendItems returns the edit that adds texts to a list of strings, written like its last item.
// It returns none where the list is not one that can be added to in place.
func AppendItems(key, list yamldoc.Node, texts []string) []sweep.Edit {
	last := list.Item(list.Len() - 1)
	at := last.Span()
	// A list or item that lies before its key is a YAML alias, and editing it would change other entries too.
	if len(texts) == 0 || !last.IsSet() || list.Span().Start < key.Span().Start || at.Start < list.Span().Start {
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

// IndentOf returns the spaces that lead up to a node's column.
func IndentOf(node yamldoc.Node) string {
	at := node.Span()
	return strings.Repeat(" ", at.File.Position(at.Start).Column-1)
}

// QuoteLike writes text as a scalar in the same quotes as an existing one, where these can hold it.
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
