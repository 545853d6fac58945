// Package findings writes the result of a check as text, JSON, GitHub annotations, rdjson or SARIF.
package findings

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/internal/driver"
	"github.com/sweeplint/sweeplint/internal/fix"
	"github.com/sweeplint/sweeplint/internal/report"
	"github.com/sweeplint/sweeplint/internal/support/wording"
	"github.com/sweeplint/sweeplint/lint"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// A Report is the result of a check, with the context that its reader needs.
type Report struct {
	*driver.Result
	// Base and Head are the IDs of the two sides, and BaseName is the base's name for people. Base and BaseName are empty without a base.
	Base, Head, BaseName string
	Notes                []string
	// Fixed lists the files that --fix has rewritten.
	Fixed []string
	// Suggestions are the fixes as replacements for review comments, by the index of their finding.
	Suggestions map[int][]fix.Suggestion
	// PlanSummary counts the jobs that the change starts. It is empty if the change has no new entry or cannot be planned.
	PlanSummary string
	// All is set if the base's findings are reported too, so that there may be hundreds of findings.
	All     bool
	Version string
	Color   bool
}

// Formats lists the output formats that Report.Write accepts.
var Formats = []string{"text", "json", "github", "rdjson", "sarif"}

// Write writes the report in one of Formats.
func (r *Report) Write(w io.Writer, format string) error {
	var text string
	switch format {
	case "json":
		return report.WriteJSON(w, r.json())
	case "rdjson":
		return report.WriteJSON(w, r.rdjson())
	case "sarif":
		return report.WriteJSON(w, r.sarif())
	case "github":
		text = r.annotations()
	default:
		text = r.text()
	}
	_, err := io.WriteString(w, text)
	return err
}

// Count returns the number of findings of a severity.
func (r *Report) Count(severity lint.Severity) (count int) {
	for _, f := range r.Findings {
		if f.Severity == severity {
			count++
		}
	}
	return count
}

func (r *Report) countFixable() (count int) {
	for _, f := range r.Findings {
		if len(f.Fix) > 0 {
			count++
		}
	}
	return count
}

// Summary returns the last line of a check's output, which counts the findings, the fixes, the waivers and the planned jobs.
func (r *Report) Summary() string {
	var counts []string
	for _, severity := range []lint.Severity{lint.Error, lint.Warning} {
		if n := r.Count(severity); n > 0 {
			counts = append(counts, wording.Count(n, string(severity)))
		}
	}
	line := cmp.Or(strings.Join(counts, ", "), "no findings")
	if len(r.Fixed) > 0 {
		line = "fixed " + wording.And(r.Fixed) + "; " + line + " left"
	}
	if r.BaseName != "" {
		line += " against " + r.BaseName
	}
	if n := r.countFixable(); n > 0 {
		line += fmt.Sprintf("; %d can be fixed with --fix", n)
	}
	if len(r.Waived) > 0 {
		line += fmt.Sprintf("; %d waived", len(r.Waived))
	}
	if r.PlanSummary != "" {
		line += "; " + r.PlanSummary
	}
	return line
}

// ErrorsFirst returns the findings with all errors before all warnings, and otherwise in their order.
func (r *Report) ErrorsFirst() []driver.Finding {
	sorted := slices.Clone(r.Findings)
	slices.SortStableFunc(sorted, func(a, b driver.Finding) int { return cmp.Compare(a.Severity, b.Severity) })
	return sorted
}

// ShowsRelated reports whether a finding's second location should be shown. A second location without a note only serves ignore comments.
func ShowsRelated(f driver.Finding) bool { return f.RelatedNote != "" && f.Related.File != nil }

func location(span yamldoc.Span) string {
	at := span.File.Position(span.Start)
	return fmt.Sprintf("%s:%d:%d", span.File.Path, at.Line, at.Column)
}

// oneLine returns a finding's message, related location and help as a single line.
func oneLine(f driver.Finding) string {
	text := f.Message
	if ShowsRelated(f) {
		text += " (" + f.RelatedNote + ": " + location(f.Related) + ")"
	}
	if f.Help != "" {
		text += " (help: " + f.Help + ")"
	}
	return text
}
