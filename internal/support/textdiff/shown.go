package textdiff

// A Range is the lines [Start, End), counted from 0.
type Range struct{ Start, End int }

// Shown returns the runs of after's lines that a diff with three lines of context is sure to show.
// Added lines that could be placed higher or lower, as git may choose to, count only as far as all placings agree.
func Shown(before, after []string) []Range {
	var shown []Range
	for _, hunk := range Hunks(before, after) {
		lines := after
		start := hunk.NewStart
		end := hunk.NewEnd
		if start == end {
			lines = before
			start = hunk.OldStart
			end = hunk.OldEnd
		}
		up := 0
		down := 0
		if hunk.OldStart == hunk.OldEnd || hunk.NewStart == hunk.NewEnd {
			for start-up > 0 && lines[start-up-1] == lines[end-up-1] {
				up++
			}
			for end+down < len(lines) && lines[start+down] == lines[end+down] {
				down++
			}
		}
		r := Range{max(0, hunk.NewStart+down-contextLines), min(len(after), hunk.NewEnd-up+contextLines)}
		if last := len(shown) - 1; last >= 0 && r.Start <= shown[last].End {
			shown[last].End = max(shown[last].End, r.End)
		} else if r.Start < r.End {
			shown = append(shown, r)
		}
	}
	return shown
}
