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

// A Gap is a sequence of adjacent changelog entries that the change deletes.
type Gap struct {
	Entries []*sweep.Entry
	// At is the line of the head's changelog at which the deleted entries were.
	At yamldoc.Span
	// Restore puts the wanted entries back into the changelog. It is empty if no entry is wanted or can be restored.
	Restore []sweep.Edit
}

// Gaps returns the deleted changelog entries, in groups of adjacent entries.
// A group is restored by one edit, which keeps its order.
func Gaps(change *diff.Change, wanted func(*sweep.Entry) bool) []Gap {
	log := change.Changelog()
	inPlace := slices.DeleteFunc(slices.Clone(log.Kept), func(k diff.KeptEntry) bool { return k.Moved })
	var gaps []Gap
	for deleted := log.Deleted; len(deleted) > 0; {
		next := sort.Search(len(inPlace), func(i int) bool { return inPlace[i].Old.Start > deleted[0].Block.Start })
		n := len(deleted)
		if next < len(inPlace) {
			n = sort.Search(len(deleted), func(i int) bool { return deleted[i].Block.Start > inPlace[next].Old.Start })
		}
		var previous *diff.KeptEntry
		if next > 0 {
			previous = &inPlace[next-1]
		}
		gap := Gap{Entries: deleted[:n]}
		restorable := diff.Coverage(gap.Entries).Where(func(e *sweep.Entry) bool { return !e.Fused() && wanted(e) })
		gap.At, gap.Restore = restore(change, previous, restorable)
		gaps = append(gaps, gap)
		deleted = deleted[n:]
	}
	return gaps
}

// IsRevert reports whether deleting an entry looks like a revert: the entry's configs, or their scripts, change too.
func IsRevert(change *diff.Change, entry *sweep.Entry) bool {
	named := func(row *sweep.Row) bool { return entry.Names(row.Config.Key) }
	changesConfig := func(config *diff.ConfigChange) bool { return entry.Names(config.Key()) && config.Differs() }
	changesScript := func(script diff.ScriptChange) bool { return slices.ContainsFunc(script.Rows, named) && script.Alters() }
	return slices.ContainsFunc(change.Configs(), changesConfig) || slices.ContainsFunc(change.Scripts(), changesScript)
}

// restore returns the line at which deleted entries were, and the edit that puts the entries back.
// They go after the previous entry or, if that is nil, at the top.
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
			// The blank lines and comments that remain in the head are the lines that followed the deleted entries.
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
	return at, []sweep.Edit{sweep.Insert(file, offset, reindent(text, entrylines.MarginOf(entries[0].Block), entrylines.MarginOf(blocks[0])))}
}

// reindent changes the indentation of restored lines, since all items of a YAML list must be indented alike.
func reindent(text, from, to string) string {
	var shifted strings.Builder
	for line := range strings.Lines(text) {
		if rest, ok := strings.CutPrefix(line, from); ok && strings.TrimSpace(line) != "" {
			line = to + rest
		}
		shifted.WriteString(line)
	}
	return shifted.String()
}
