package textdiff

import (
	"cmp"
	"slices"
	"strings"
)

// Merge applies the edits of both ours and theirs to their ancestor. Conflicts are resolved as in resolved, a later
// text that contains both sides. That text orders the lines that both sides add at one place, and chooses between two edits of the same lines.
func Merge(ancestor, ours, theirs, resolved string) string {
	old := Lines(ancestor)
	edits := append(editsOf(old, Lines(ours), 0), editsOf(old, Lines(theirs), 1)...)
	slices.SortStableFunc(edits, func(a, b edit) int { return cmp.Or(a.start-b.start, a.end-b.end) })
	var merged []edit
	for len(edits) > 0 {
		group := edits[0]
		n := 1
		for n < len(edits) && group.conflictsWith(edits[n]) {
			group.end = max(group.end, edits[n].end)
			n++
		}
		if n > 1 {
			var bySide [2][]edit
			for _, e := range edits[:n] {
				bySide[e.side] = append(bySide[e.side], e)
			}
			ourText := apply(old, group.start, group.end, bySide[0])
			theirText := apply(old, group.start, group.end, bySide[1])
			group.text = resolveConflict(ourText, theirText, resolved, group.start == group.end)
		}
		merged = append(merged, group)
		edits = edits[n:]
	}
	return apply(old, 0, len(old), merged)
}

// editsOf returns the edits that turn the ancestor's lines into the lines of one side.
func editsOf(old, lines []string, side int) (edits []edit) {
	for _, hunk := range Hunks(old, lines) {
		// Lines appended after an edit of the last lines become a separate edit, since the other side may append lines too.
		replacedEnd := hunk.NewStart + hunk.OldEnd - hunk.OldStart
		if hunk.OldEnd == len(old) && hunk.NewStart < replacedEnd && replacedEnd < hunk.NewEnd {
			appended := strings.Join(lines[replacedEnd:hunk.NewEnd], "")
			edits = append(edits, edit{len(old), len(old), appended, side})
			hunk.NewEnd = replacedEnd
		}
		text := strings.Join(lines[hunk.NewStart:hunk.NewEnd], "")
		edits = append(edits, edit{hunk.OldStart, hunk.OldEnd, text, side})
	}
	return edits
}

// An edit replaces the ancestor's lines from start to end.
type edit struct {
	start, end int
	text       string
	side       int // the side that made the edit: 0 for ours, 1 for theirs
}

// conflictsWith reports whether a later edit overlaps this edit, or inserts lines at the same place.
func (e edit) conflictsWith(later edit) bool { return later.start < e.end || later.end == e.start }

func apply(lines []string, start, end int, edits []edit) string {
	var out strings.Builder
	for _, e := range edits {
		out.WriteString(strings.Join(lines[start:e.start], "") + e.text)
		start = e.end
	}
	return out.String() + strings.Join(lines[start:end], "")
}

// resolveConflict merges the texts that two sides wrote at one place. It keeps both if the sides only added lines, and otherwise one text.
func resolveConflict(a, b, resolved string, added bool) string {
	long := a
	short := b
	if len(short) > len(long) {
		long = b
		short = a
	}
	longAt := strings.LastIndex(resolved, long)
	shortAt := strings.LastIndex(resolved, short)
	switch {
	case !added && longAt < 0 && shortAt >= 0:
		return short
	case !added, strings.Contains("\n"+long, "\n"+short):
		return long
	case shortAt < longAt:
		return short + long
	}
	return long + short
}
