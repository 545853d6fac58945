package review_test

import (
	"strings"
	"testing"

	"github.com/sweeplint/sweeplint/internal/driver"
	"github.com/sweeplint/sweeplint/internal/report/findings"
	"github.com/sweeplint/sweeplint/internal/report/review"
	"github.com/sweeplint/sweeplint/lint"
	"github.com/sweeplint/sweeplint/yamldoc"
)

func TestStepSummaryStaysWithinGitHubsLimit(t *testing.T) {
	file := yamldoc.NewFile("a.yaml", "a: 1\n", nil)
	finding := driver.Finding{Rule: &lint.Rule{Name: "demo"}, Severity: lint.Warning}
	finding.At = file.Span(0, 1)
	finding.Message = strings.Repeat("long ", 200)
	result := &driver.Result{}
	for range 2000 {
		result.Findings = append(result.Findings, finding)
	}
	finding.Severity = lint.Error
	result.Findings = append(result.Findings, finding)
	summary := review.StepSummary{
		Check: &findings.Report{Result: result},
		Fixes: review.Fixes{Patch: strings.Repeat("+ line\n", 10000)},
	}
	page := summary.Document().Markdown()
	if len(page) > 1<<20 {
		t.Errorf("the summary has %d bytes", len(page))
	}
	for _, want := range []string{"| error | demo |", "more rows do not fit", "#### Fixes\n\nToo large", "### What was not checked"} {
		if !strings.Contains(page, want) {
			t.Errorf("the summary lacks %q", want)
		}
	}
}
