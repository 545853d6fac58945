package draft

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/internal/parse/entrylines"
	"github.com/sweeplint/sweeplint/internal/support/wording"
	"github.com/sweeplint/sweeplint/sweep"
)

// A Request is what the author adds to a drafted entry.
type Request struct {
	Link     sweep.Link
	Messages []string
	// Keys are configs to sweep although their text does not change.
	Keys       []string
	AppendOnly bool
	// Reverts are the numbers of the pull requests that the change undoes.
	Reverts []string
	// Foreign are new entries that belong to other pull requests, and must be left alone.
	Foreign sweep.Coverage
}

// An Outcome is the changelog's new text, and what the author should know about it.
type Outcome struct {
	Text  string
	Notes []string
}

// ErrNotNeeded says that the change calls for no entry.
var ErrNotNeeded = errors.New("no config, recipe or script of one changes what runs, so no entry is needed; to sweep configs anyway, name their keys and give -m TEXT")

// Entry returns the changelog's text with the change's entry appended, or brought up to date if it has one.
func Entry(change *sweep.Change, request Request) (Outcome, error) {
	if err := checkReadable(change, request); err != nil {
		return Outcome{}, err
	}
	log := change.Changelog()
	isForeign := func(e *sweep.Entry) bool {
		return slices.ContainsFunc(request.Foreign, func(other *sweep.Entry) bool { return other.Link.Value == e.Link.Value })
	}
	own := ownEntry(slices.DeleteFunc(slices.Clone(log.Added), isForeign), request.Link)
	c := contentFor(change, log.Coverage().Where(func(e *sweep.Entry) bool { return e != own }), request.Keys)
	if own == nil && (len(c.keys) == 0 || len(c.bullets)+len(request.Messages) == 0) {
		return Outcome{}, ErrNotNeeded
	}
	for _, number := range request.Reverts {
		request.Messages = append(slices.Clip(request.Messages), "Revert pull request "+number)
	}
	var outcome Outcome
	if len(c.dropping) > 0 {
		outcome.Notes = append(outcome.Notes, fmt.Sprintf("points are only dropped from %s, and an entry would sweep all the rest again; "+
			"without one the check only warns, so leave it out unless you want that", wording.And(wording.Few(c.dropping, 3))))
	}
	if own != nil {
		return update(change.Head, own, c, request, outcome)
	}
	file := change.Head.Changelog
	end, text := file.ContentEnd(), styleOf(change.Head).render(c, request)
	outcome.Text = file.Text[:end] + entrylines.Separator(file.Text[:end], file.Newline()) + strings.ReplaceAll(text, "\n", file.Newline()) + file.Text[end:]
	return outcome, nil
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
	if err := cmp.Or(change.Unparsed(), change.UnparsedRecipe()); err != nil {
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
