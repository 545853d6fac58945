package changelogformat

import (
	"fmt"
	"strings"

	"github.com/sweeplint/sweeplint/internal/changelog/entrylines"
	"github.com/sweeplint/sweeplint/internal/support/wording"
	"github.com/sweeplint/sweeplint/lint"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/sweep/diff"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// checkOld compares the bytes of old entries, and of the gaps between entries, on both sides.
// It returns the offset at which the old lines end in the head.
func checkOld(pass *lint.Pass, change *diff.Change) (oldEnd int) {
	log := change.Changelog()
	olds := change.Base.EntryBlocks()
	blocks := change.Head.EntryBlocks()
	if !entrylines.IsLineBased(olds) {
		return 0
	}
	if len(log.Kept) == 0 {
		return repairedEnd(change, 0)
	}
	if first := log.Kept[0]; first.Index == 0 && first.New == blocks[0] {
		compare(pass, entrylines.Preamble(first.Old).Text(), entrylines.Preamble(first.New))
	}
	for i, kept := range log.Kept {
		if kept.Old.Text() == kept.New.Text() {
			continue
		}
		if !kept.Edited {
			compare(pass, oldCore(change, kept), entrylines.Core(kept.New))
		}
		if i+1 == len(log.Kept) {
			break
		}
		next := log.Kept[i+1]
		stillAdjacent := next.Index == kept.Index+1 && next.New.Start == kept.New.End
		if stillAdjacent {
			compare(pass, entrylines.Gap(kept.Old).Text(), entrylines.Gap(kept.New))
		}
	}
	last := log.Kept[len(log.Kept)-1]
	if last.Index != len(olds)-1 {
		return repairedEnd(change, entrylines.Core(last.New).End)
	}
	return checkTail(pass, last, last.New == blocks[len(blocks)-1])
}

// repairedEnd returns the offset at which the old lines end, if the change repairs the base's broken last entry.
// If not, it returns the fallback.
func repairedEnd(change *diff.Change, fallback int) int {
	repaired := change.Changelog().Repaired
	olds := change.Base.EntryBlocks()
	if len(repaired) == 0 || repaired[len(repaired)-1].Block.Start < fallback {
		return fallback
	}
	end, _ := entrylines.OldEnd(diff.KeptEntry{Old: olds[len(olds)-1], New: repaired[len(repaired)-1].Block})
	return end
}

// oldCore returns an entry's text in the base, without the gap that follows, and with the head's link if the link was
// corrected.
func oldCore(change *diff.Change, kept diff.KeptEntry) string {
	core := entrylines.Core(kept.Old)
	if !kept.Relinked {
		return core.Text()
	}
	before := change.Base.Entry(kept.Old).Link.Span()
	after := change.Head.Entry(kept.New).Link.Span()
	if !core.Contains(before) || after.File == nil || before.Start == before.End {
		return entrylines.Core(kept.New).Text() // the change adds or removes the whole pr-link field
	}
	return core.File.Text[core.Start:before.Start] + after.Text() + core.File.Text[before.End:core.End]
}

// checkTail compares the lines after the last old entry.
func checkTail(pass *lint.Pass, last diff.KeptEntry, endsFile bool) (oldEnd int) {
	tail := entrylines.Gap(last.Old).Text()
	gap := entrylines.Gap(last.New)
	end, intact := entrylines.OldEnd(last)
	switch {
	case endsFile:
		compare(pass, tail, gap)
	case !intact:
		// New comments at the end of the gap belong to the new entry, and are not compared with the base.
		for gap.End > gap.Start {
			line := gap.File.LineAt(gap.End - 1)
			if !entrylines.IsComment(line.Text()) || strings.Contains(tail, line.Text()) {
				break
			}
			gap.End = line.Start
		}
		tail = entrylines.Terminated(tail, gap.File.Newline())
		compare(pass, tail+entrylines.Separator("entry\n"+tail, gap.File.Newline()), gap)
		return last.New.End + 1
	}
	return end
}

func compare(pass *lint.Pass, old string, now yamldoc.Span) {
	want := entrylines.Plain(entrylines.Terminated(old, "\n"))
	got := entrylines.Plain(entrylines.Terminated(now.Text(), "\n"))
	if want == got {
		return
	}
	at := now.Start
	difference := "this line is added to the old ones"
	for line := range strings.Lines(want) {
		if was := strings.TrimSuffix(line, "\n"); at >= now.End || now.File.LineAt(at).Text() != was {
			difference = describe(was, now.File.LineAt(at).Text(), at >= now.End)
			break
		}
		at = now.File.NextLine(at)
	}
	problem := lint.Problem{
		At:      now.File.LineAt(min(at, len(now.File.Text)-1)),
		Message: difference + ", but the merge tools need old lines byte for byte",
		Help:    "restore them, even where they are untidy; an editor that trims lines on saving is the usual cause",
	}
	if !strings.HasSuffix(difference, "at its end") {
		problem.Help = "restore them"
	}
	if keepsComments(want, got) {
		problem.Fix = []sweep.Edit{{At: now, Text: entrylines.Terminated(old, now.File.Newline())}}
	} else {
		problem.Help = "restore them, and put your comment on a new entry"
	}
	pass.Report(problem)
}

func describe(was, is string, gone bool) string {
	switch {
	case gone && isBlank(was):
		return "an old blank line is removed here"
	case gone:
		return fmt.Sprintf("the old line %q is removed here", wording.Clip(was, 60))
	case strings.TrimRight(was, " \t") != strings.TrimRight(is, " \t"):
		return fmt.Sprintf("this line was %q", wording.Clip(was, 60))
	case len(was) > len(is):
		return "this old line has lost the whitespace at its end"
	}
	return "this old line has gained whitespace at its end"
}

// keepsComments reports whether restoring the old text loses no comment that the author wrote.
func keepsComments(old, now string) bool {
	for line := range strings.Lines(now) {
		if i := strings.LastIndex(" "+line, " #"); i >= 0 && !strings.Contains(old, strings.TrimRight(line[i:], " \t\n\"'")) {
			return false
		}
	}
	return true
}
