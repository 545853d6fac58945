// Package draft writes a change's changelog entry, in the style of the changelog's last entry.
package draft

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/internal/changelog/entrylines"
	"github.com/sweeplint/sweeplint/internal/fix"
	"github.com/sweeplint/sweeplint/internal/support/wording"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/sweep/diff"
)

// A Request is what the author adds to a drafted entry.
type Request struct {
	Link     sweep.Link
	Messages []string
	// Keys are configs to sweep although their text does not change.
	Keys       []string
	AppendOnly bool
	// NoSiblings leaves out the unchanged configs that share a published curve with a changed config.
	NoSiblings bool
	// Reverts are the numbers of the pull requests that the change undoes.
	Reverts []string
	// Foreign are new entries that belong to other pull requests, and must be left alone.
	Foreign diff.Coverage
}

// An Outcome is the changelog's text with the drafted entry, and notes for the author.
type Outcome struct {
	Text string
	// Entry is the drafted entry, parsed from the changelog's new text.
	Entry *sweep.Entry
	// Siblings are the keys of unchanged configs that share a published curve with a changed config.
	// With NoSiblings, the entry omits these keys.
	Siblings []string
	Notes    []string
}

// ErrNotNeeded is returned for a change that needs no changelog entry.
var ErrNotNeeded = errors.New("no config, recipe or benchmark script changes what runs, so no entry is needed; " +
	"to sweep configs anyway, name their keys and give -m TEXT")

// Entry returns the changelog's text with an entry for the change appended.
// If the change already has an entry, that entry is updated.
func Entry(change *diff.Change, request Request) (Outcome, error) {
	if err := checkReadable(change, request); err != nil {
		return Outcome{}, err
	}
	log := change.Changelog()
	isForeign := func(e *sweep.Entry) bool {
		return slices.ContainsFunc(request.Foreign, func(other *sweep.Entry) bool { return other.Link.Value == e.Link.Value })
	}
	added := diff.Coverage(slices.DeleteFunc(slices.Clone(log.Added), isForeign))
	own := ownEntry(added, request.Link)
	notOwn := func(e *sweep.Entry) bool { return e != own }
	c := contentFor(change, log.Coverage().Where(notOwn), request.Keys)
	isEmpty := len(c.keys) == 0 || len(c.bullets)+len(request.Messages) == 0
	if own == nil && isEmpty {
		return Outcome{}, ErrNotNeeded
	}
	for _, number := range request.Reverts {
		request.Messages = append(slices.Clip(request.Messages), "Revert pull request "+number)
	}
	// Only an entry's plan shows which curves the entry replaces, so the entry is first written without the other configs of
	// those curves.
	outcome, err := write(change.Head, own, c, request)
	if err != nil {
		return outcome, err
	}
	siblings := c.addSiblings(incompleteCurves(change, outcome.Entry, added.Where(notOwn)), request.NoSiblings)
	if len(siblings) > 0 && !request.NoSiblings {
		outcome, err = write(change.Head, own, c, request)
	}
	outcome.Siblings = siblings
	outcome.Notes = append(outcome.Notes, c.notes...)
	return outcome, err
}

// write updates the change's own entry, or appends a new entry if the change has none.
func write(head *sweep.Snapshot, own *sweep.Entry, c content, request Request) (Outcome, error) {
	if own != nil {
		return update(head, own, c, request)
	}
	file := head.Changelog
	end := file.ContentEnd()
	entry := strings.ReplaceAll(styleOf(head).render(c, request), "\n", file.Newline())
	text := file.Text[:end] + entrylines.Separator(file.Text[:end], file.Newline()) + entry + file.Text[end:]
	log := sweep.LoadChangelog(text, nil)
	blocks := log.EntryBlocks()
	return Outcome{Text: text, Entry: log.Entry(blocks[len(blocks)-1])}, nil
}

// AllAppendOnly returns the changelog's text with append-only set in each of the change's new entries, or "" if an entry
// cannot be edited.
func AllAppendOnly(change *diff.Change) string {
	var batch fix.Batch
	for _, entry := range change.Changelog().Added {
		edits := appendOnlyEdits(entry)
		if len(edits) == 0 {
			return ""
		}
		batch.Add(edits)
	}
	return batch.Apply()[change.Head.Changelog.Path]
}

func checkReadable(change *diff.Change, request Request) error {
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

// ownEntry returns the last new entry that does not link to another pull request, or nil.
func ownEntry(added []*sweep.Entry, link sweep.Link) *sweep.Entry {
	for _, entry := range slices.Backward(added) {
		other, numbered := sweep.ParseLink(entry.Link.Value)
		isForeign := numbered && link.Number != "" && other.Number != link.Number
		if !entry.Retired && !isForeign {
			return entry
		}
	}
	return nil
}
