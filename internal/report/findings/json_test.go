package findings_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/sweeplint/sweeplint/internal/driver"
	"github.com/sweeplint/sweeplint/internal/report/findings"
	"github.com/sweeplint/sweeplint/lint"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/yamldoc"
)

func TestALargeSharedFixIsWrittenOnce(t *testing.T) {
	file := yamldoc.NewFile("a.yaml", "a: 1\n", nil)
	result := &driver.Result{}
	large := strings.Repeat("x", 5000)
	otherLarge := strings.Repeat("y", 5000)
	for _, text := range []string{"small", "small", large, large, otherLarge} {
		problem := lint.Problem{At: file.Span(0, 1), Fix: []sweep.Edit{sweep.Insert(file, 0, text)}}
		result.Findings = append(result.Findings, driver.Finding{Rule: &lint.Rule{}, Problem: problem})
	}
	flat, _ := findings.Flatten(result)
	var edits []int
	for _, finding := range flat {
		edits = append(edits, len(finding.Edits))
		if !finding.Fixable {
			t.Error("a finding with a fix is not fixable")
		}
	}
	if want := []int{1, 1, 1, 0, 1}; !slices.Equal(edits, want) {
		t.Errorf("the findings have %v edits, and should have %v", edits, want)
	}
}
