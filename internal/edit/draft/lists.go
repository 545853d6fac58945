// Package draft writes changelog text in the style of the file that it goes into.
package draft

import (
	"strings"

	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// AppendItems returns the edit that adds texts to a list of strings, written like its last item.
// It returns none where the list is not one that can be added to in place.
func AppendItems(key, list sweep.Node, texts []string) []sweep.Edit {
	last := list.Item(list.Len() - 1)
	at := last.Span()
	// A list or item that lies before its key is an alias, which others share.
	if len(texts) == 0 || !last.IsSet() || list.Span().Start < key.Span().Start || at.Start < list.Span().Start {
		return nil
	}
	file := at.File
	var added strings.Builder
	if list.IsFlow() {
		for _, text := range texts {
			added.WriteString(", " + quoteLike(last, text))
		}
		return []sweep.Edit{sweep.Insert(file, at.End, added.String())}
	}
	end := file.NextLine(at.End)
	if !strings.HasSuffix(file.Text[:end], "\n") {
		added.WriteString(file.Newline())
	}
	for _, text := range texts {
		added.WriteString(indentOf(list) + "- " + quoteLike(last, text) + file.Newline())
	}
	return []sweep.Edit{sweep.Insert(file, end, added.String())}
}

// removeItem returns the edit that drops one of a list's several items. A comment on its line stays.
func removeItem(list sweep.Node, i int) []sweep.Edit {
	at := list.Item(i).Span()
	file := at.File
	switch {
	case !list.Span().Contains(at):
		return nil
	case list.IsFlow() && i > 0:
		at.Start = list.Item(i - 1).Span().End
	case list.IsFlow():
		at.End = list.Item(1).Span().Start
	case strings.TrimSpace(file.Text[at.End:file.NextLine(at.End)]) == "":
		at = file.Span(file.LineAt(at.Start).Start, file.NextLine(at.End))
	default:
		at.Start = file.LineAt(at.Start).Start + len(indentOf(list))
		at.End += strings.IndexByte(file.Text[at.End:], '#')
	}
	if at.End < at.Start {
		return nil
	}
	return []sweep.Edit{{At: at}}
}

// addField returns the edit that puts a field before an entry's description.
func addField(entry *sweep.Entry, name, value string) []sweep.Edit {
	key, _ := entry.Node.Field("description")
	if !key.IsSet() {
		return nil
	}
	file, separator := entry.Block.File, ", "
	if !entry.Node.IsFlow() {
		separator = file.Newline() + indentOf(key)
	}
	return []sweep.Edit{sweep.Insert(file, key.Span().Start, name+": "+value+separator)}
}

// indentOf returns the spaces that lead up to a node's column.
func indentOf(node sweep.Node) string {
	at := node.Span()
	return strings.Repeat(" ", at.File.Position(at.Start).Column-1)
}

// quoteLike writes text as a scalar in the model's quotes, where these can hold it.
func quoteLike(model sweep.Node, text string) string {
	quoted, written := yamldoc.Quote(text), ""
	if model.IsSet() {
		written = model.Span().Text()
	}
	switch {
	case strings.HasPrefix(written, `"`):
		return quoted
	case strings.HasPrefix(written, "'") && strings.ReplaceAll(quoted, `\"`, `"`) == `"`+text+`"`:
		return "'" + strings.ReplaceAll(text, "'", "''") + "'"
	}
	return yamldoc.Scalar(text)
}
