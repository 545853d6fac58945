// Package findings writes findings and changes in the formats that people and tools read.
package findings

import (
	"fmt"
	"io"
	"strings"

	"github.com/sweeplint/sweeplint/internal/driver"
	"github.com/sweeplint/sweeplint/internal/fix"
	"github.com/sweeplint/sweeplint/internal/report"
	"github.com/sweeplint/sweeplint/internal/report/review"
	"github.com/sweeplint/sweeplint/internal/support/wording"
	"github.com/sweeplint/sweeplint/lint"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// A Report is the outcome of a check, with what a reader needs to know about it.
type Report struct {
	*driver.Result
	// Base and Head are IDs, and BaseName is for people. The base's are empty if there is none.
	Base, Head, BaseName string
	Notes                []string
	// Fixed lists the files that were rewritten.
	Fixed []string
	// Suggestions are the fixes as replacements, by the index of their finding.
	Suggestions map[int][]fix.Suggestion
	// Plan is what the change starts. It is nil where that is unknown, or it has no new entry.
	Plan *review.Plan
	// PlanFailure says why it is unknown.
	PlanFailure string
	// All is set if old findings are reported too, so that there may be hundreds.
	All     bool
	Version string
	Color   bool
}

// Formats lists the names that Write takes.
var Formats = []string{"text", "json", "github", "rdjson", "sarif"}

// Write writes the report in one of Formats.
func (r *Report) Write(w io.Writer, format string) error {
	switch format {
	case "json":
		return report.WriteJSON(w, r.json())
	case "rdjson":
		return report.WriteJSON(w, r.rdjson())
	case "sarif":
		return report.WriteJSON(w, r.sarif())
	case "github":
		return report.WriteString(w, r.annotations())
	}
	return report.WriteString(w, r.text())
}

// Count returns the number of findings of a severity.
func (r *Report) Count(severity lint.Severity) int {
	return report.CountFunc(r.Findings, func(f driver.Finding) bool { return f.Severity == severity })
}

// tally is the one line that sums a report up.
func (r *Report) Tally() string {
	var counts []string
	for _, severity := range []lint.Severity{lint.Error, lint.Warning} {
		if n := r.Count(severity); n > 0 {
			counts = append(counts, wording.Count(n, string(severity)))
		}
	}
	line := strings.Join(counts, ", ")
	if line == "" {
		line = "no findings"
	}
	if len(r.Fixed) > 0 {
		line = "fixed " + wording.And(r.Fixed) + "; " + line + " left"
	}
	if r.BaseName != "" {
		line += " against " + r.BaseName
	}
	if n := report.CountFunc(r.Findings, func(f driver.Finding) bool { return len(f.Fix) > 0 }); n > 0 {
		line += fmt.Sprintf("; %d can be fixed with --fix", n)
	}
	if len(r.Waived) > 0 {
		line += fmt.Sprintf("; %d waived", len(r.Waived))
	}
	if r.Plan != nil {
		line += "; " + r.Plan.Summary
	}
	return line
}

// skips returns one line for each reason, with the rules that it holds for. What the user did not ask for counts only with unasked.
func (r *Report) skips(unasked bool) (lines []string) {
	for _, s := range r.skipsByReason(unasked) {
		lines = append(lines, s.String())
	}
	return lines
}

// A skip is a reason for which some rules left something unchecked.
type skip struct{ rules, reason string }

func (s skip) String() string { return s.rules + ": " + s.reason }

func (r *Report) skipsByReason(unasked bool) (skips []skip) {
	rules := map[string][]string{}
	for _, skipped := range r.Skipped {
		if skipped.Unasked && !unasked {
			continue
		}
		if rules[skipped.Reason] == nil {
			skips = append(skips, skip{reason: skipped.Reason})
		}
		rules[skipped.Reason] = wording.AppendNew(rules[skipped.Reason], skipped.Rule)
	}
	for i, s := range skips {
		skips[i].rules = strings.Join(wording.Few(rules[s.reason], 4), ", ")
	}
	return skips
}

// fewSkips is skips for a terminal. Where the same rules skip many things, such as every image of a repository, it shows the first and counts the rest.
func (r *Report) fewSkips() (lines []string) {
	const most = 5
	skips := r.skipsByReason(false)
	total := map[string]int{}
	shown := map[string]int{}
	for _, s := range skips {
		total[s.rules]++
	}
	for _, s := range skips {
		shown[s.rules]++
		switch {
		case shown[s.rules] < most || total[s.rules] == most:
			lines = append(lines, s.String())
		case shown[s.rules] == most:
			lines = append(lines, fmt.Sprintf("%s: and %d more; --format json lists them all", s.rules, total[s.rules]-most+1))
		}
	}
	return lines
}

func location(span yamldoc.Span) string {
	at := span.File.Position(span.Start)
	return fmt.Sprintf("%s:%d:%d", span.File.Path, at.Line, at.Column)
}

// ShowsRelated reports whether a finding's second place is one for the reader, and not only for ignore comments.
func ShowsRelated(f driver.Finding) bool { return f.RelatedNote != "" && f.Related.File != nil }

// withHelp is a finding in one line.
func withHelp(f driver.Finding) string {
	text := f.Message
	if ShowsRelated(f) {
		text += " (" + f.RelatedNote + ": " + location(f.Related) + ")"
	}
	if f.Help != "" {
		text += " (help: " + f.Help + ")"
	}
	return text
}
