package draft

import (
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/internal/changelog/entrylines"
	"github.com/sweeplint/sweeplint/internal/changelog/entrytext"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// A style is the indentation, quoting and list form of a changelog's last entry, which a drafted entry copies.
type style struct {
	last         yamldoc.Node
	dash, indent string // the text before an entry's first field, and before its other fields
	itemIndent   string
}

func styleOf(snapshot *sweep.Snapshot) style {
	s := style{dash: "- ", indent: "  ", itemIndent: "    "}
	blocks := snapshot.EntryBlocks()
	if snapshot.Changelog.IsBlank() {
		return s
	}
	last := blocks[len(blocks)-1]
	margin := entrylines.MarginOf(last)
	s.last = last.Value()
	s.dash = margin + s.dash
	s.indent = margin + s.indent
	isBlockMapping := s.last.Kind() == yamldoc.Mapping && !s.last.IsFlow()
	startsOnDashLine := s.last.Span().Start < last.FirstLine().End && last.Contains(s.last.Span())
	if isBlockMapping && startsOnDashLine {
		s.indent = entrytext.IndentOf(s.last)
		s.dash = margin + "-" + s.indent[len(margin)+1:]
	}
	s.itemIndent = s.indent + "  "
	for _, list := range s.last.Fields() {
		if list.Kind() == yamldoc.List && !list.IsFlow() && len(entrytext.IndentOf(list)) >= len(s.indent) {
			s.itemIndent = entrytext.IndentOf(list)
		}
	}
	return s
}

func (s style) render(c content, request Request) string {
	text := s.dash + s.list("config-keys", c.keys)
	copiesTypes := s.last.Get("scenario-type").IsSet() && len(c.types) > 0
	if c.needsTypes || copiesTypes {
		text += s.indent + s.list("scenario-type", c.types)
	}
	if request.AppendOnly {
		text += s.indent + "append-only: true\n"
	}
	text += s.indent + s.list("description", slices.Concat(request.Messages, c.bullets))
	return text + s.indent + "pr-link: " + entrytext.QuoteLike(s.last.Get("pr-link"), request.Link.String()) + "\n"
}

func (s style) list(field string, texts []string) string {
	example := s.last.Get(field)
	items := make([]string, len(texts))
	for i, text := range texts {
		items[i] = entrytext.QuoteLike(example.Item(0), text)
	}
	if example.IsFlow() {
		return field + ": [" + strings.Join(items, ", ") + "]\n"
	}
	return field + ":\n" + s.itemIndent + "- " + strings.Join(items, "\n"+s.itemIndent+"- ") + "\n"
}
