package draft

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/internal/parse/entrylines"
	"github.com/sweeplint/sweeplint/internal/support/wording"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// A Request is what the author adds to a drafted entry.
type Request struct {
	Link     sweep.Link
	Messages []string
	// Keys are configs to sweep although their text does not change.
	Keys []string
}

// ErrNotNeeded says that the change calls for no entry.
var ErrNotNeeded = errors.New("no config changes what runs, so no entry is needed; to sweep configs anyway, name their keys and give -m TEXT")

// Entry returns the changelog's text with the change's entry appended, or brought up to date if it has one.
func Entry(change *sweep.Change, request Request) (string, error) {
	if err := checkReadable(change, request); err != nil {
		return "", err
	}
	log := change.Changelog()
	own := ownEntry(log.Added, request.Link)
	others := slices.DeleteFunc(log.Covering(), func(e *sweep.Entry) bool { return e == own })
	p := planFor(change, others, request.Keys)
	switch {
	case own != nil:
		return update(change.Head, own, p, request)
	case len(p.keys) == 0, len(p.bullets)+len(request.Messages) == 0:
		return "", ErrNotNeeded
	}
	file := change.Head.Changelog
	end := file.ContentEnd()
	text := styleOf(change.Head).render(p, request)
	return file.Text[:end] + entrylines.Separator(file.Text[:end], file.Newline()) + strings.ReplaceAll(text, "\n", file.Newline()) + file.Text[end:], nil
}

func checkReadable(change *sweep.Change, request Request) error {
	const remedy = "run sweeplint check and mend that first"
	file := change.Head.Changelog
	if !file.IsBlank() && change.Changelog().Unreadable() {
		return fmt.Errorf("part of %s cannot be read; %s", file.Path, remedy)
	}
	if !file.IsBlank() && !entrylines.IsLineBased(change.Head.EntryBlocks()) {
		return fmt.Errorf("%s is one flow list, which cannot be appended to; write its entries as a block list", file.Path)
	}
	if err := change.Unparsed(); err != nil {
		return err
	}
	for _, config := range change.Configs() {
		if config.New != nil && config.New.Malformed {
			return fmt.Errorf("config %s cannot be read; %s", config.Key(), remedy)
		}
	}
	for _, key := range request.Keys {
		if !change.Head.Matches(key) {
			return fmt.Errorf("%s matches no config; %s", key, wording.Suggest(key, change.Head.Keys(), "name a key of a master file"))
		}
	}
	return nil
}

// ownEntry returns the last new entry that is not another pull request's, or nil.
func ownEntry(added []*sweep.Entry, link sweep.Link) *sweep.Entry {
	for _, entry := range slices.Backward(added) {
		other, numbered := sweep.ParseLink(entry.Link.Value)
		if !entry.Retired && (!numbered || link.Number == "" || other.Number == link.Number) {
			return entry
		}
	}
	return nil
}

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
	margin, _, _ := strings.Cut(last.Text(), "-")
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

func (s style) render(p plan, request Request) string {
	text := s.dash + s.list("config-keys", p.keys)
	if p.narrows || s.model.Get("scenario-type").IsSet() && len(p.types) > 0 {
		text += s.indent + s.list("scenario-type", p.types)
	}
	text += s.indent + s.list("description", slices.Concat(request.Messages, p.bullets))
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
