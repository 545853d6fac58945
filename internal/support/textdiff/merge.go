package textdiff

import (
	"cmp"
	"slices"
	"strings"
)

// Merge applies the edits of both ours and theirs to their ancestor. Resolved is a later
// text that holds both, and settles conflicts: it gives the order of lines that both add
// at one place, and chooses between two edits of the same lines.
func Merge(ancestor, ours, theirs, resolved string) string {
	old := Lines(ancestor)
	var edits []edit
	for side, text := range []string{ours, theirs} {
		lines := Lines(text)
		for _, hunk := range Hunks(old, lines) {
			// An edit of the last lines is kept apart from what is appended after them, since the other side may append too.
			if edited := hunk.NewStart + hunk.OldEnd - hunk.OldStart; hunk.OldEnd == len(old) && hunk.NewStart < edited && edited < hunk.NewEnd {
				edits = append(edits, edit{len(old), len(old), strings.Join(lines[edited:hunk.NewEnd], ""), side})
				hunk.NewEnd = edited
			}
			edits = append(edits, edit{hunk.OldStart, hunk.OldEnd, strings.Join(lines[hunk.NewStart:hunk.NewEnd], ""), side})
		}
	}
	slices.SortStableFunc(edits, func(a, b edit) int { return cmp.Or(a.start-b.start, a.end-b.end) })
	var settled []edit
	for len(edits) > 0 {
		group := edits[0]
		n := 1
		for ; n < len(edits) && (edits[n].start < group.end || edits[n].end == group.start); n++ {
			group.end = max(group.end, edits[n].end)
		}
		if n > 1 {
			var bySide [2][]edit
			for _, e := range edits[:n] {
				bySide[e.side] = append(bySide[e.side], e)
			}
			group.text = settle(apply(old, group.start, group.end, bySide[0]), apply(old, group.start, group.end, bySide[1]), resolved, group.start == group.end)
		}
		settled = append(settled, group)
		edits = edits[n:]
	}
	return apply(old, 0, len(old), settled)
}

// An edit replaces the ancestor's lines from start to end.
type edit struct {
	start, end int
	text       string
	side       int // 0 for ours, 1 for theirs
}

func apply(lines []string, start, end int, edits []edit) string {
	var out strings.Builder
	for _, e := range edits {
		out.WriteString(strings.Join(lines[start:e.start], "") + e.text)
		start = e.end
	}
	return out.String() + strings.Join(lines[start:end], "")
}

// settle returns what stands where the sides have written a and b: both if they only added lines, else one.
func settle(a, b, resolved string, added bool) string {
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
