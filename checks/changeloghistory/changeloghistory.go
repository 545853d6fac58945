// Package changeloghistory holds the changelog-history rule.
package changeloghistory

import (
	"cmp"
	_ "embed"
	"fmt"
	"slices"
	"sort"
	"strings"

	"github.com/sweeplint/sweeplint/internal/parse/entrylines"
	"github.com/sweeplint/sweeplint/internal/support/wording"
	"github.com/sweeplint/sweeplint/lint"
	"github.com/sweeplint/sweeplint/sweep"
)

//go:embed doc.md
var doc string

// Rule is changelog-history.
var Rule = &lint.Rule{
	Name:     "changelog-history",
	Severity: lint.Error,
	Kind:     lint.ChangeRule,
	Doc:      doc,
	Requires: []lint.Requirement{lint.Change},
	Run:      run,
}

const waiverHelp = "or add a line `Sweeplint-Ignore: changelog-history REASON` to a commit message"

func run(pass *lint.Pass) {
	change := lint.Change.Of(pass)
	log := change.Changelog()
	if log.HeadBroken {
		pass.Skip("part of the changelog cannot be read, so deleted entries are not looked for")
	}
	if log.BaseBroken {
		pass.Skip("part of the base's changelog cannot be read, so what became of it is not checked")
	}
	if change.Base.HasChangelog && !change.Head.HasChangelog {
		pass.Report(lint.Problem{
			At:      change.Head.Changelog.Span(0, 0),
			Message: fmt.Sprintf("the changelog is deleted with its %s, which are the record of published results", wording.Count(len(log.Deleted), "entry")),
			Help:    "restore " + change.Base.Changelog.Path + ", " + waiverHelp,
		})
		return
	}
	for _, kept := range log.Kept {
		if kept.Edited || kept.Moved || kept.Relinked && len(log.Added) > 0 {
			pass.Report(altered(kept, change.Base.Entry(kept.Old), change.Head.Entry(kept.New)))
		}
	}
	reportDeleted(pass, change)
}

func altered(kept sweep.KeptEntry, old, entry *sweep.Entry) lint.Problem {
	switch {
	case kept.Edited:
		field, at := firstDifference(old, entry)
		return lint.Problem{
			At: at, Message: fmt.Sprintf("%s is edited (%s), but merged entries are the record of published results", old.Label(), field),
			Help: "restore it and append a new entry, " + waiverHelp,
		}
	case kept.Moved:
		return lint.Problem{
			At: entry.Span(), Message: old.Label() + " is moved, but merged entries keep their order",
			Help: fmt.Sprintf("put it back where the base has it, at line %d, %s", old.Span().Line(), waiverHelp),
		}
	}
	return lint.Problem{
		At:      cmp.Or(entry.Link.Span(), entry.Span()),
		Message: fmt.Sprintf("an old entry's link changes from %s, in a change that also adds an entry, which the merge tools refuse", cmp.Or(old.Link.Value, "none")),
		Help:    "restore the link, and correct it in a pull request of its own",
	}
}

func firstDifference(old, entry *sweep.Entry) (field string, at sweep.Span) {
	for key, value := range entry.Node.Fields() {
		before := old.Node.Get(key.Text())
		if before.Canonical() == value.Canonical() {
			continue
		}
		for i, item := range value.Items() {
			if item.Canonical() != before.Item(i).Canonical() {
				return key.Text(), item.Span().FirstLine()
			}
		}
		return key.Text(), key.Span()
	}
	return "a field is removed", entry.Span()
}

func reportDeleted(pass *lint.Pass, change *sweep.Change) {
	log := change.Changelog()
	anchors := slices.DeleteFunc(slices.Clone(log.Kept), func(k sweep.KeptEntry) bool { return k.Moved })
	for deleted := log.Deleted; len(deleted) > 0; {
		// Entries that stood together are restored together, to keep their order.
		next := sort.Search(len(anchors), func(i int) bool { return anchors[i].Old.Start > deleted[0].Block.Start })
		n := sort.Search(len(deleted), func(i int) bool { return next < len(anchors) && deleted[i].Block.Start > anchors[next].Old.Start })
		var previous *sweep.KeptEntry
		if next > 0 {
			previous = &anchors[next-1]
		}
		at, fix := restore(change, previous, slices.DeleteFunc(slices.Clone(deleted[:n]), func(e *sweep.Entry) bool { return e.Fused() || isRevert(change, e) }))
		for _, entry := range deleted[:n] {
			problem := lint.Problem{
				At: at, Fix: fix, Help: "restore it, " + waiverHelp,
				Message: fmt.Sprintf("%s (line %d of the base) is deleted here, but merged entries are the record of published results", entry.Label(), entry.Span().Line()),
			}
			if entry.Fused() {
				problem.Message = fmt.Sprintf("one of the entries that are fused at line %d of the base is deleted here, but merged entries are the record of published results", entry.Span().Line())
				problem.Fix, problem.Help = nil, "separate them and keep both, "+waiverHelp
			} else if isRevert(change, entry) {
				problem.Fix, problem.Help = nil, "for a revert, keep the entry and append one that says so, "+waiverHelp
			}
			pass.Report(problem)
		}
		deleted = deleted[n:]
	}
}

func isRevert(change *sweep.Change, entry *sweep.Entry) bool {
	return slices.ContainsFunc(change.Configs(), func(c *sweep.ConfigChange) bool {
		return entry.Names(c.Key()) && c.Differs()
	})
}

// restore returns the line where entries stood, after previous or else at the top, and the edit that puts them back.
func restore(change *sweep.Change, previous *sweep.KeptEntry, entries []*sweep.Entry) (sweep.Span, []sweep.Edit) {
	file, blocks := change.Head.Changelog, change.Head.EntryBlocks()
	if !entrylines.IsLineBased(blocks) || !entrylines.IsLineBased(change.Base.EntryBlocks()) {
		return file.LineAt(0), nil
	}
	var text string
	for _, entry := range entries {
		text += entrylines.Terminated(entry.Block.Text(), file.Newline())
	}
	offset, next := blocks[0].Start, blocks[0].Start
	if previous != nil {
		gap, oldGap := entrylines.Gap(previous.New), entrylines.Gap(previous.Old).Text()
		if offset, next = gap.End, gap.End; gap.Text() != oldGap && len(entries) > 0 {
			// The gap that is left is the one that followed the entries.
			offset, text = gap.Start, oldGap+strings.TrimSuffix(text, entrylines.Gap(entries[len(entries)-1].Block).Text())
		}
		if !strings.HasSuffix(file.Text[:offset], "\n") {
			text = file.Newline() + text
		}
	}
	at := file.LineAt(min(next, len(strings.TrimRight(file.Text, " \t\r\n"))))
	if len(entries) == 0 {
		return at, nil
	}
	return at, []sweep.Edit{sweep.Insert(file, offset, text)}
}
