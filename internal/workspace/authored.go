package workspace

import (
	"strings"

	"github.com/sweeplint/sweeplint/internal/driver"
	"github.com/sweeplint/sweeplint/internal/support/memo"
	"github.com/sweeplint/sweeplint/internal/support/textdiff"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// An AuthoredLines maps places in GitHub's trial merge to the pull request's
// own files, whose line numbers annotations and review comments go by.
type AuthoredLines struct {
	files sweep.Files
	maps  memo.Map[*yamldoc.File, *lineMap]
}

type lineMap struct {
	own    *yamldoc.File
	hunks  []textdiff.Hunk
	starts []int
}

// AuthoredLines returns the mapping, which changes nothing unless the head is such a merge.
func (v *View) AuthoredLines() *AuthoredLines {
	return &AuthoredLines{files: v.Authored}
}

// Map returns a span's place in the author's file, and whether the same text
// stands there. For lines that came from the target branch, it returns the nearest line.
func (a *AuthoredLines) Map(span yamldoc.Span) (yamldoc.Span, bool) {
	if a.files == nil {
		return span, true
	}
	m := a.maps.Get(span.File, func() *lineMap { return a.readLineMap(span.File) })
	if m == nil {
		return span, false
	}
	line, kept := textdiff.MapLine(m.hunks, span.Line()-1)
	start := m.starts[min(line, len(m.starts)-1)]
	if !kept {
		return m.own.LineAt(min(start, max(0, len(m.own.Text)-1))), false
	}
	start = min(start+span.Start-strings.LastIndexByte(span.File.Text[:span.Start], '\n')-1, len(m.own.Text))
	mapped := m.own.Span(start, min(start+span.End-span.Start, len(m.own.Text)))
	if mapped.Text() != span.Text() {
		return mapped.FirstLine(), false
	}
	return mapped, true
}

// MapResult moves every place of a result to the author's files.
func (a *AuthoredLines) MapResult(result *driver.Result) {
	move := func(spans ...*yamldoc.Span) {
		for _, span := range spans {
			if span.File != nil {
				*span, _ = a.Map(*span)
			}
		}
	}
	for i := range result.Findings {
		move(&result.Findings[i].At, &result.Findings[i].Related)
	}
	for i := range result.Waived {
		move(&result.Waived[i].At)
	}
	for i := range result.Skipped {
		move(&result.Skipped[i].At)
	}
}

// readLineMap returns nil where the author has no such file.
func (a *AuthoredLines) readLineMap(file *yamldoc.File) *lineMap {
	text, err := a.files.Read(file.Path)
	if err != nil {
		return nil
	}
	lines := textdiff.Lines(text)
	m := &lineMap{own: yamldoc.NewFile(file.Path, text, nil), hunks: textdiff.Hunks(textdiff.Lines(file.Text), lines), starts: []int{0}}
	for i, line := range lines {
		m.starts = append(m.starts, m.starts[i]+len(line))
	}
	return m
}
