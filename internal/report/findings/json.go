package findings

import (
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/internal/driver"
	"github.com/sweeplint/sweeplint/internal/report"
	"github.com/sweeplint/sweeplint/lint"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/yamldoc"
)

type jsonReport struct {
	Version  int          `json:"version"`
	Base     string       `json:"base"`
	Head     string       `json:"head"`
	Findings []Finding    `json:"findings"`
	Skipped  []Skipped    `json:"skipped"`
	Waived   []jsonWaived `json:"waived"`
	Notes    []string     `json:"notes"`
	Written  []string     `json:"written"`
}

// A Finding is a finding in the JSON output. It copies its values, so that it keeps no parsed file in memory.
type Finding struct {
	Rule      string        `json:"rule"`
	Severity  lint.Severity `json:"severity"`
	Path      string        `json:"path"`
	Line      int           `json:"line"`
	Column    int           `json:"column"`
	EndLine   int           `json:"end_line"`
	EndColumn int           `json:"end_column"`
	Key       string        `json:"key"`
	Message   string        `json:"message"`
	Help      string        `json:"help"`
	Fixable   bool          `json:"fixable"`
	Edits     []Edit        `json:"edits"`
	Related   *Related      `json:"related,omitempty"`
}

// An Edit is one replacement in a finding's fix. Start and End are byte offsets.
type Edit struct {
	Path      string `json:"path"`
	Start     int    `json:"start"`
	End       int    `json:"end"`
	Line      int    `json:"line"`
	Column    int    `json:"column"`
	EndLine   int    `json:"end_line"`
	EndColumn int    `json:"end_column"`
	Text      string `json:"text"`
}

// Related is the second location of a finding, such as the recipe line that a row disagrees with.
type Related struct {
	Path   string `json:"path"`
	Line   int    `json:"line"`
	Column int    `json:"column"`
	Note   string `json:"note"`
}

// Skipped is a rule that left something unchecked, in the JSON output.
type Skipped struct {
	Rule   string `json:"rule"`
	Reason string `json:"reason"`
}

type jsonWaived struct {
	Finding
	Reason string `json:"reason"`
	By     string `json:"by"`
}

// maxRepeatedFix is the size in bytes above which the JSON output lists a shared fix only for its first finding.
// A shared fix grows with the number of findings, so repeating the fix would make the output quadratic.
const maxRepeatedFix = 4096

// largeFixes records the large fixes that are already in the JSON output, by the span of their first edit.
type largeFixes map[yamldoc.Span][]sweep.Edit

// unlessWritten returns the fix, or nil if the fix is large and was already written for an earlier finding.
func (written largeFixes) unlessWritten(fix []sweep.Edit) []sweep.Edit {
	size := 0
	for _, edit := range fix {
		size += len(edit.Text)
	}
	if size <= maxRepeatedFix {
		return fix
	}
	if slices.Equal(written[fix[0].At], fix) {
		return nil
	}
	written[fix[0].At] = fix
	return fix
}

func flatten(f driver.Finding, written largeFixes) Finding {
	start := f.At.File.Position(f.At.Start)
	end := f.At.File.Position(f.At.End)
	var related *Related
	if ShowsRelated(f) {
		at := f.Related.File.Position(f.Related.Start)
		related = &Related{f.Related.File.Path, at.Line, at.Column, report.Plain(f.RelatedNote)}
	}
	return Finding{
		Rule:      f.Rule.Name,
		Severity:  f.Severity,
		Path:      f.At.File.Path,
		Line:      start.Line,
		Column:    start.Column,
		EndLine:   end.Line,
		EndColumn: end.Column,
		Key:       strings.Clone(f.Key),
		Message:   report.Plain(f.Message),
		Help:      report.Plain(f.Help),
		Fixable:   len(f.Fix) > 0,
		Edits:     flattenEdits(written.unlessWritten(f.Fix)),
		Related:   related,
	}
}

func flattenEdits(fix []sweep.Edit) []Edit {
	edits := []Edit{}
	for _, edit := range fix {
		at := edit.At
		start := at.File.Position(at.Start)
		end := at.File.Position(at.End)
		edits = append(edits, Edit{
			Path:      at.File.Path,
			Start:     at.Start,
			End:       at.End,
			Line:      start.Line,
			Column:    start.Column,
			EndLine:   end.Line,
			EndColumn: end.Column,
			Text:      strings.Clone(edit.Text),
		})
	}
	return edits
}

// Flatten converts a result's findings and skips to their JSON form. The returned slices are never nil.
func Flatten(result *driver.Result) ([]Finding, []Skipped) {
	findings := []Finding{}
	skips := []Skipped{}
	written := largeFixes{}
	for _, f := range result.Findings {
		findings = append(findings, flatten(f, written))
	}
	for _, skipped := range result.Skipped {
		skips = append(skips, Skipped{skipped.Rule, report.Plain(skipped.Reason)})
	}
	return findings, skips
}

func (r *Report) json() jsonReport {
	out := jsonReport{
		Version: report.JSONVersion,
		Base:    r.Base,
		Head:    r.Head,
		Waived:  []jsonWaived{},
		Notes:   report.NotNil(r.Notes),
		Written: report.NotNil(r.Fixed),
	}
	out.Findings, out.Skipped = Flatten(r.Result)
	written := largeFixes{}
	for _, waived := range r.Waived {
		out.Waived = append(out.Waived, jsonWaived{flatten(waived.Finding, written), report.Plain(waived.Reason), waiverKind(waived)})
	}
	return out
}

func waiverKind(waived driver.Waived) string {
	if waived.ByCommit {
		return "commit"
	}
	return "comment"
}
