package entrytext

import (
	"slices"
	"sort"
	"strings"

	"github.com/sweeplint/sweeplint/internal/changelog/entrylines"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/sweep/diff"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// A Gap is a run of entries that the change deletes.
type Gap struct {
	Entries []*sweep.Entry
	// At is the head's line where they stood.
	At yamldoc.Span
	// Restore puts the wanted ones back. It is empty if there are none, or they cannot be.
	Restore []sweep.Edit
}

// Gaps returns the deleted entries. Those that stood together are restored together, to keep their order.
func Gaps(change *diff.Change, wanted func(*sweep.Entry) bool) []Gap {
	log := change.Changelog()
	anchors := slices.DeleteFunc(slices.Clone(log.Kept), func(k diff.KeptEntry) bool { return k.Moved })
	var gaps []Gap
	for deleted := log.Deleted; len(deleted) > 0; {
		next := sort.Search(len(anchors), func(i int) bool { return anchors[i].Old.Start > deleted[0].Block.Start })
		n := sort.Search(len(deleted), func(i int) bool { return next < len(anchors) && deleted[i].Block.Start > anchors[next].Old.Start })
		var previous *diff.KeptEntry
		if next > 0 {
			previous = &anchors[next-1]
		}
		gap := Gap{Entries: deleted[:n]}
		gap.At, gap.Restore = restore(change, previous, diff.Coverage(gap.Entries).Where(func(e *sweep.Entry) bool { return !e.Fused() && wanted(e) }))
		gaps = append(gaps, gap)
		deleted = deleted[n:]
	}
	return gaps
}

// IsRevert reports whether a deleted entry's configs, or the scripts that they run, change too.
func IsRevert(change *diff.Change, entry *sweep.Entry) bool {
	named := func(row *sweep.Row) bool { return entry.Names(row.Config.Key) }
	return slices.ContainsFunc(change.Configs(), func(c *diff.ConfigChange) bool { return entry.Names(c.Key()) && c.Differs() }) ||
		slices.ContainsFunc(change.Scripts(), func(script diff.ScriptChange) bool {
			return slices.ContainsFunc(script.Rows, named) && script.Alters()
		})
}

// restore returns the line where entries stood, after previous or else at the top, and the edit that puts them back.
func restore(change *diff.Change, previous *diff.KeptEntry, entries []*sweep.Entry) (yamldoc.Span, []sweep.Edit) {
	file := change.Head.Changelog
	blocks := change.Head.EntryBlocks()
	if !entrylines.IsLineBased(blocks) || !entrylines.IsLineBased(change.Base.EntryBlocks()) {
		return file.LineAt(0), nil
	}
	var text string
	for _, entry := range entries {
		text += entrylines.Terminated(entry.Block.Text(), file.Newline())
	}
	offset := blocks[0].Start
	next := blocks[0].Start
	if previous != nil {
		gap := entrylines.Gap(previous.New)
		oldGap := entrylines.Gap(previous.Old).Text()
		offset = gap.End
		next = gap.End
		if gap.Text() != oldGap && len(entries) > 0 {
			// The gap that is left is the one that followed the entries.
			offset = gap.Start
			text = oldGap + strings.TrimSuffix(text, entrylines.Gap(entries[len(entries)-1].Block).Text())
		}
		if !strings.HasSuffix(file.Text[:offset], "\n") {
			text = file.Newline() + text
		}
	}
	at := file.LineAt(min(next, len(strings.TrimRight(file.Text, " \t\r\n"))))
	if len(entries) == 0 {
		return at, nil
	}
	return at, []sweep.Edit{sweep.Insert(file, offset, shift(text, MarginOf(entries[0].Block), MarginOf(blocks[0])))}
}

// MarginOf returns the spaces before an entry's dash.
func MarginOf(block *yamldoc.Block) string {
	text := block.Text()
	return text[:len(text)-len(strings.TrimLeft(text, " "))]
}

// shift moves lines from one margin to another, since all items of a list must share theirs.
func shift(text, from, to string) string {
	var shifted strings.Builder
	for line := range strings.Lines(text) {
		if rest, ok := strings.CutPrefix(line, from); ok && strings.TrimSpace(line) != "" {
			line = to + rest
		}
		shifted.WriteString(line)
	}
	return shifted.String()
}
