package workspace

import (
	"strings"

	"github.com/sweeplint/sweeplint/internal/driver"
	"github.com/sweeplint/sweeplint/internal/support/memo"
	"github.com/sweeplint/sweeplint/internal/support/textdiff"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// An AuthoredLines maps locations in GitHub's trial merge of a pull request to the pull request's own files.
// Annotations and review comments must use the line numbers of the pull request's own files.
type AuthoredLines struct {
	files sweep.Files
	maps  memo.Map[*yamldoc.File, *lineMap]
}

type lineMap struct {
	own    *yamldoc.File
	hunks  []textdiff.Hunk
	starts []int
}

// AuthoredLines returns the mapping to the pull request's own files. If the head is not GitHub's trial merge, the mapping changes nothing.
func (v *View) AuthoredLines() *AuthoredLines {
	return &AuthoredLines{files: v.Authored}
}

// mapSpan returns a span's location in the author's file, and reports whether the text there is the same.
// For a line that came from the target branch, it returns the nearest line of the author's file.
func (a *AuthoredLines) mapSpan(span yamldoc.Span) (yamldoc.Span, bool) {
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
	column := span.Start - strings.LastIndexByte(span.File.Text[:span.Start], '\n') - 1
	start = min(start+column, len(m.own.Text))
	end := min(start+span.End-span.Start, len(m.own.Text))
	mapped := m.own.Span(start, end)
	if mapped.Text() != span.Text() {
		return mapped.FirstLine(), false
	}
	return mapped, true
}

// MapResult changes every location in a check's result to the matching location in the author's files.
func (a *AuthoredLines) MapResult(result *driver.Result) {
	move := func(spans ...*yamldoc.Span) {
		for _, span := range spans {
			if span.File != nil {
				*span, _ = a.mapSpan(*span)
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

// readLineMap compares a file of the trial merge with the author's version. It returns nil if the author has no such file.
func (a *AuthoredLines) readLineMap(file *yamldoc.File) *lineMap {
	text, err := a.files.Read(file.Path)
	if err != nil {
		return nil
	}
	lines := textdiff.Lines(text)
	m := &lineMap{
		own:    yamldoc.NewFile(file.Path, text, nil),
		hunks:  textdiff.Hunks(textdiff.Lines(file.Text), lines),
		starts: []int{0},
	}
	for i, line := range lines {
		m.starts = append(m.starts, m.starts[i]+len(line))
	}
	return m
}
