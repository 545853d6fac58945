package draft

import (
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// A style is how a changelog's last entry is written.
type style struct {
	model        sweep.Node
	dash, indent string // before the first field, and before the others
	itemIndent   string
}

func styleOf(snapshot *sweep.Snapshot) style {
	s := style{dash: "- ", indent: "  ", itemIndent: "    "}
	blocks := snapshot.EntryBlocks()
	if snapshot.Changelog.IsBlank() {
		return s
	}
	last := blocks[len(blocks)-1]
	margin := marginOf(last)
	s.model, s.dash, s.indent = last.Value(), margin+s.dash, margin+s.indent
	if s.model.Kind() == yamldoc.Mapping && !s.model.IsFlow() && s.model.Span().Start < last.FirstLine().End && last.Contains(s.model.Span()) {
		s.indent = indentOf(s.model)
		s.dash = margin + "-" + s.indent[len(margin)+1:]
	}
	s.itemIndent = s.indent + "  "
	for _, list := range s.model.Fields() {
		if list.Kind() == yamldoc.List && !list.IsFlow() && len(indentOf(list)) >= len(s.indent) {
			s.itemIndent = indentOf(list)
		}
	}
	return s
}

func (s style) render(c content, request Request) string {
	text := s.dash + s.list("config-keys", c.keys)
	if c.narrows || s.model.Get("scenario-type").IsSet() && len(c.types) > 0 {
		text += s.indent + s.list("scenario-type", c.types)
	}
	if request.AppendOnly {
		text += s.indent + "append-only: true\n"
	}
	text += s.indent + s.list("description", slices.Concat(request.Messages, c.bullets))
	return text + s.indent + "pr-link: " + quoteLike(s.model.Get("pr-link"), request.Link.String()) + "\n"
}

func (s style) list(field string, texts []string) string {
	model := s.model.Get(field)
	items := make([]string, len(texts))
	for i, text := range texts {
		items[i] = quoteLike(model.Item(0), text)
	}
	if model.IsFlow() {
		return field + ": [" + strings.Join(items, ", ") + "]\n"
	}
	return field + ":\n" + s.itemIndent + "- " + strings.Join(items, "\n"+s.itemIndent+"- ") + "\n"
}
