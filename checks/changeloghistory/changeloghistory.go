// Package changeloghistory implements the changelog-history rule.
package changeloghistory

import (
	"cmp"
	_ "embed"
	"fmt"

	"github.com/sweeplint/sweeplint/internal/changelog/entrytext"
	"github.com/sweeplint/sweeplint/internal/support/wording"
	"github.com/sweeplint/sweeplint/lint"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/sweep/diff"
	"github.com/sweeplint/sweeplint/yamldoc"
)

//go:embed doc.md
var doc string

// Rule reports merged changelog entries that a change deletes, edits or moves.
var Rule = &lint.Rule{
	Name:     "changelog-history",
	Severity: lint.Error,
	Kind:     lint.ChangeRule,
	Doc:      doc,
	Requires: []lint.Requirement{lint.Change, lint.UnmergedChangelog},
	Run:      run,

	WaivedBy:    lint.CommitOnly,
	OffersEntry: true,
}

func orWaive(pass *lint.Pass) string {
	if !pass.Settings().Waivers.AllowsCommit("changelog-history") {
		return ""
	}
	return "; a line `Sweeplint-Ignore: changelog-history REASON` in a commit message waives this, but upstream's own gate will still refuse it"
}

func run(pass *lint.Pass) {
	change := lint.Change.Of(pass)
	if unmerged := lint.UnmergedChangelog.Of(pass); unmerged != nil {
		pass.Report(lint.Problem{At: change.Head.Changelog.LineAt(0), Message: unmerged.Lacks, Advisory: unmerged.ByHand})
	}
	log := change.Changelog()
	if log.HeadBroken {
		pass.Skip("part of the changelog cannot be read, so deleted entries are not looked for")
	}
	if log.BaseBroken {
		pass.Skip("part of the base's changelog cannot be read, so what became of it is not checked")
	}
	if change.Base.HasChangelog && !change.Head.HasChangelog {
		pass.Report(lint.Problem{
			At: change.Head.Changelog.Span(0, 0),
			Message: fmt.Sprintf("the changelog is deleted with its %s, which are the record of published results",
				wording.Count(len(log.Deleted), "entry")),
			Help: "restore " + change.Base.Changelog.Path + orWaive(pass),
		})
		return
	}
	for _, kept := range log.Kept {
		relinkedBesideNewEntry := kept.Relinked && len(log.Added) > 0
		if kept.Edited || kept.Moved || relinkedBesideNewEntry {
			pass.Report(altered(pass, kept, change.Base.Entry(kept.Old), change.Head.Entry(kept.New)))
		}
	}
	reportDeleted(pass, change)
}

func altered(pass *lint.Pass, kept diff.KeptEntry, old, entry *sweep.Entry) lint.Problem {
	switch {
	case kept.Edited:
		field, at := firstDifference(old, entry)
		return lint.Problem{
			At:      at,
			Message: fmt.Sprintf("%s is edited (%s), but merged entries are the record of published results", old.Label(), field),
			Help:    "restore it and append a new entry" + orWaive(pass),
		}
	case kept.Moved:
		return lint.Problem{
			At:      entry.Span(),
			Message: old.Label() + " is moved, but merged entries keep their order",
			Help:    fmt.Sprintf("put it back where the base has it, at line %d%s", old.Span().Line(), orWaive(pass)),
		}
	}
	return lint.Problem{
		At: cmp.Or(entry.Link.Span(), entry.Span()),
		Message: fmt.Sprintf("an old entry's link changes from %s, in a change that also adds an entry, which the merge tools refuse",
			cmp.Or(old.Link.Value, "none")),
		Help: "restore the link, and correct it in a pull request of its own",
	}
}

func firstDifference(old, entry *sweep.Entry) (field string, at yamldoc.Span) {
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

func reportDeleted(pass *lint.Pass, change *diff.Change) {
	isRestorable := func(entry *sweep.Entry) bool { return !entrytext.IsRevert(change, entry) }
	for _, gap := range entrytext.Gaps(change, isRestorable) {
		for _, entry := range gap.Entries {
			problem := lint.Problem{
				At:   gap.At,
				Fix:  gap.Restore,
				Help: "restore it" + orWaive(pass),
				Message: fmt.Sprintf("%s (line %d of the base) is deleted here, but merged entries are the record of published results",
					entry.Label(), entry.Span().Line()),
			}
			if entry.Fused() {
				problem.Message = fmt.Sprintf("one of the entries that are fused at line %d of the base is deleted here, but merged entries are the record of published results",
					entry.Span().Line())
				problem.Fix = nil
				problem.Help = "separate them and keep both" + orWaive(pass)
			} else if entrytext.IsRevert(change, entry) {
				problem.Fix = nil
				problem.Help = "for a revert, run sweeplint entry, which keeps the entry and appends one that says so" + orWaive(pass)
			}
			pass.Report(problem)
		}
	}
}
