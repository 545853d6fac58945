package textdiff

// A Range is the lines [Start, End), counted from 0.
type Range struct{ Start, End int }

// Shown returns the ranges of after's lines that a diff with three lines of context certainly shows. Where git
// could place added or deleted lines higher or lower, the result has only the lines that every placement shows.
func Shown(before, after []string) []Range {
	var shown []Range
	for _, hunk := range Hunks(before, after) {
		var up, down int
		switch {
		case hunk.NewStart == hunk.NewEnd:
			up, down = slack(before, hunk.OldStart, hunk.OldEnd)
		case hunk.OldStart == hunk.OldEnd:
			up, down = slack(after, hunk.NewStart, hunk.NewEnd)
		}
		r := Range{
			Start: max(0, hunk.NewStart+down-contextLines),
			End:   min(len(after), hunk.NewEnd-up+contextLines),
		}
		if last := len(shown) - 1; last >= 0 && r.Start <= shown[last].End {
			shown[last].End = max(shown[last].End, r.End)
		} else if r.Start < r.End {
			shown = append(shown, r)
		}
	}
	return shown
}

// slack returns by how many lines a run of added or deleted lines can move up and down, and still describe the same edit.
func slack(lines []string, start, end int) (up, down int) {
	for start-up > 0 && lines[start-up-1] == lines[end-up-1] {
		up++
	}
	for end+down < len(lines) && lines[start+down] == lines[end+down] {
		down++
	}
	return up, down
}
