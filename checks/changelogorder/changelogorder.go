// Package changelogorder implements the changelog-order rule.
package changelogorder

import (
	_ "embed"
	"fmt"
	"slices"
	"sort"
	"strings"

	"github.com/sweeplint/sweeplint/internal/changelog/entrylines"
	"github.com/sweeplint/sweeplint/internal/support/wording"
	"github.com/sweeplint/sweeplint/lint"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/sweep/diff"
	"github.com/sweeplint/sweeplint/yamldoc"
)

//go:embed doc.md
var doc string

// Rule reports a new changelog entry that comes before an old entry.
var Rule = &lint.Rule{
	Name:     "changelog-order",
	Severity: lint.Error,
	Kind:     lint.ChangeRule,
	Doc:      doc,
	Requires: []lint.Requirement{lint.Change},
	Run:      run,

	WaivedBy: lint.CommitOnly,
}

func run(pass *lint.Pass) {
	change := lint.Change.Of(pass)
	log := change.Changelog()
	if len(log.Kept) == 0 {
		return
	}
	last := log.Kept[len(log.Kept)-1]
	var misplaced []*sweep.Entry
	for _, entry := range log.Added {
		if entry.Block.Start < last.New.Start {
			misplaced = append(misplaced, entry)
		}
	}
	if len(misplaced) == 0 {
		return
	}
	fix := moveToEnd(change, misplaced)
	for _, entry := range misplaced {
		firstFollowing := sort.Search(len(log.Kept), func(i int) bool { return log.Kept[i].New.Start > entry.Block.Start })
		following := len(log.Kept) - firstFollowing
		pass.Report(lint.Problem{
			At:  entry.Span(),
			Fix: fix,
			Message: fmt.Sprintf("this new entry stands before %s, but the changelog is read as oldest first",
				wording.Count(following, "old entry")),
			Help: "move it to the end of the file; if it is last on your branch, merge the target branch in first",
		})
	}
}

// moveToEnd returns one fix that moves all misplaced entries to the end of the changelog, so that the entries keep their
// order.
func moveToEnd(change *diff.Change, misplaced []*sweep.Entry) []sweep.Edit {
	file := change.Head.Changelog
	blocks := change.Head.EntryBlocks()
	kept := change.Changelog().Kept
	if !entrylines.IsLineBased(blocks) || change.Changelog().HeadBroken {
		return nil
	}
	usesAnchors := func(block *yamldoc.Block) bool { return !block.Standalone() }
	if strings.Contains(file.Text, "&") && slices.ContainsFunc(blocks, usesAnchors) {
		return nil // moving an entry could put a YAML alias before its anchor
	}
	moves := map[*yamldoc.Block]bool{}
	for _, entry := range misplaced {
		moves[entry.Block] = true
	}
	olds := map[*yamldoc.Block]*yamldoc.Block{}
	for _, k := range kept {
		olds[k.New] = k.Old
	}
	var edits []sweep.Edit
	var moved []string
	for i := 0; i < len(blocks); i++ {
		if !moves[blocks[i]] {
			continue
		}
		region := entrylines.Preamble(blocks[0])
		oldGap := entrylines.Preamble(change.Base.EntryBlocks()[0]).Text()
		if i > 0 {
			region = entrylines.Gap(blocks[i-1])
			oldGap = file.Newline()
			if old := olds[blocks[i-1]]; old != nil {
				oldGap = entrylines.Terminated(entrylines.Gap(old).Text(), file.Newline())
			}
		}
		first := blocks[i]
		for moves[blocks[i+1]] {
			i++
		}
		lead := region.Text()
		trail := entrylines.Gap(blocks[i])
		moved = append(moved, ownComments(lead, oldGap)+file.Text[first.Start:trail.Start]+ownComments(trail.Text(), oldGap))
		edits = append(edits, sweep.Edit{At: file.Span(region.Start, trail.End), Text: oldGap})
	}
	end, _ := entrylines.OldEnd(kept[len(kept)-1])
	text := entrylines.Separator(file.Text[:end], file.Newline()) + strings.Join(moved, file.Newline())
	return append(edits, sweep.Insert(file, end, text))
}

// ownComments returns the comment lines that the change adds to a gap between entries.
func ownComments(gap, oldGap string) string {
	var own strings.Builder
	oldLines := strings.Split(entrylines.Plain(oldGap), "\n")
	for line := range strings.Lines(gap) {
		if entrylines.IsComment(line) && !slices.Contains(oldLines, strings.TrimRight(line, "\r\n")) {
			own.WriteString(line)
		}
	}
	return own.String()
}
