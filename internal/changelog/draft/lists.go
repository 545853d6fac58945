package draft

import (
	"strings"

	"github.com/sweeplint/sweeplint/internal/changelog/entrytext"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// removeItem returns the edit that removes an item from a YAML list of several items, keeping any comments.
func removeItem(list yamldoc.Node, i int) []sweep.Edit {
	at := list.Item(i).Span()
	file := at.File
	switch {
	case !list.Span().Contains(at):
		return nil
	case list.IsFlow() && strings.Contains(list.Span().Text(), "\n"):
		return removeWithComma(at)
	case list.IsFlow() && i > 0:
		at.Start = list.Item(i - 1).Span().End
	case list.IsFlow():
		at.End = list.Item(1).Span().Start
	case strings.TrimSpace(file.Text[at.End:file.NextLine(at.End)]) == "":
		at = file.Span(file.LineAt(at.Start).Start, file.NextLine(at.End))
	default:
		at.Start = file.LineAt(at.Start).Start + len(entrytext.IndentOf(list))
		at.End += strings.IndexByte(file.Text[at.End:], '#')
	}
	if at.End < at.Start {
		return nil
	}
	return []sweep.Edit{{At: at}}
}

// removeWithComma removes an item of a multi-line flow list, and the comma after the item.
// If a last item has no comma, the preceding comma stays: YAML allows a trailing comma, and a comment may follow that comma.
func removeWithComma(item yamldoc.Span) []sweep.Edit {
	file := item.File
	next := item.End
	for next < len(file.Text) && strings.IndexByte(" \t\r\n#", file.Text[next]) >= 0 {
		if file.Text[next] == '#' {
			next = file.NextLine(next)
		} else {
			next++
		}
	}
	line := file.LineAt(item.Start)
	var edits []sweep.Edit
	switch {
	case !strings.HasPrefix(file.Text[next:], ","):
	case next < line.End:
		item.End = line.End - len(strings.TrimLeft(file.Text[next+1:line.End], " "))
	default:
		edits = append(edits, sweep.Edit{At: file.Span(next, next+1)})
	}
	if strings.TrimSpace(line.Text()) == strings.TrimSpace(item.Text()) && edits == nil {
		item = file.Span(line.Start, file.NextLine(line.End))
	}
	return append(edits, sweep.Edit{At: item})
}

// addField returns the edit that puts a field before an entry's description.
func addField(entry *sweep.Entry, name, value string) []sweep.Edit {
	key, _ := entry.Node.Field("description")
	if !key.IsSet() {
		return nil
	}
	file := entry.Block.File
	separator := ", "
	if !entry.Node.IsFlow() {
		separator = file.Newline() + entrytext.IndentOf(key)
	}
	return []sweep.Edit{sweep.Insert(file, key.Span().Start, name+": "+value+separator)}
}
