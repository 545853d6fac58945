package fix

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/sweeplint/sweeplint/internal/driver"
	"github.com/sweeplint/sweeplint/internal/support/textdiff"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// A Suggestion is an edit that a reviewer can accept independently of other suggestions.
type Suggestion = sweep.Edit

// A region is a range of lines, counted from 0, whose fixes must be suggested together.
type region struct {
	start, end int
	hunks      []textdiff.Hunk
	findings   []int
}

// Suggest splits the difference between the files and their fixed texts into suggestions, keyed by the index of their
// finding. All suggestions together give the fixed texts. A move's deletion and insertion are one suggestion, so accepting
// only some suggestions loses no text.
func Suggest(findings []driver.Finding, texts map[string]string) map[int][]Suggestion {
	suggestions := map[int][]Suggestion{}
	byFile := map[*yamldoc.File][]region{}
	for i, f := range findings {
		r := region{start: -1, findings: []int{i}}
		for _, edit := range f.Fix {
			// A suggestion can only edit the file of its finding.
			if file := edit.At.File; file == f.At.File {
				if line := edit.At.Line() - 1; r.start < 0 || line < r.start {
					r.start = line
				}
				r.end = max(r.end, file.Position(edit.At.End).Line)
			}
		}
		if r.start >= 0 {
			byFile[f.At.File] = append(byFile[f.At.File], r)
		}
	}
	for file, regions := range byFile {
		fixed, ok := texts[file.Path]
		if !ok {
			continue
		}
		before := textdiff.Lines(file.Text)
		after := textdiff.Lines(fixed)
		owner := regions[0].findings[0]
		for _, hunk := range textdiff.Hunks(before, after) {
			regions = append(regions, region{start: hunk.OldStart, end: hunk.OldEnd, hunks: []textdiff.Hunk{hunk}})
		}
		for _, r := range joinRegions(regions) {
			// An edit from a later round of fixing has no finding of its own, and is attached to the preceding finding.
			if len(r.findings) > 0 {
				owner = slices.Min(r.findings)
			}
			if len(r.hunks) > 0 {
				suggestions[owner] = append(suggestions[owner], replacement(file, before, after, r.hunks))
			}
		}
	}
	return suggestions
}

func joinRegions(regions []region) []region {
	slices.SortStableFunc(regions, func(a, b region) int { return a.start - b.start })
	var joined []region
	for _, r := range regions {
		if len(joined) == 0 || r.start > joined[len(joined)-1].end {
			joined = append(joined, r)
			continue
		}
		last := &joined[len(joined)-1]
		last.end = max(last.end, r.end)
		last.hunks = append(last.hunks, r.hunks...)
		last.findings = append(last.findings, r.findings...)
	}
	return joined
}

// replacement returns the smallest edit that covers a sequence of diff hunks.
func replacement(file *yamldoc.File, before, after []string, hunks []textdiff.Hunk) Suggestion {
	first := hunks[0]
	last := hunks[len(hunks)-1]
	if last.OldEnd == len(before) && first.OldStart > 0 {
		// At the end of a file, include the line above, because reviewdog needs a range that ends on an existing line.
		first.OldStart--
		first.NewStart--
	}
	start := len(strings.Join(before[:first.OldStart], ""))
	old := strings.Join(before[first.OldStart:last.OldEnd], "")
	text := strings.Join(after[first.NewStart:last.NewEnd], "")
	for old != "" {
		_, size := utf8.DecodeLastRuneInString(old)
		trimmed, same := strings.CutSuffix(text, old[len(old)-size:])
		if !same {
			break
		}
		old = old[:len(old)-size]
		text = trimmed
	}
	for old != "" {
		_, size := utf8.DecodeRuneInString(old)
		trimmed, same := strings.CutPrefix(text, old[:size])
		if !same {
			break
		}
		old = old[size:]
		text = trimmed
		start += size
	}
	return Suggestion{At: file.Span(start, start+len(old)), Text: text}
}
