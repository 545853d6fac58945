package review

import (
	"strings"

	"github.com/sweeplint/sweeplint/internal/report"
	"github.com/sweeplint/sweeplint/internal/support/wording"
	"github.com/sweeplint/sweeplint/plan"
)

// Cost says in a few lines of Markdown what a subject, such as "This row", starts.
func Cost(subject string, sweeping *plan.Plan) string {
	headline := subject + " " + sweeping.Summary()
	var lines []string
	if len(sweeping.Jobs) > 0 {
		headline += ", with " + wording.Count(plan.Total(sweeping.Jobs).GPUs, "GPU") + " in all"
		lines = append(lines, DescribePlan(sweeping, nil, "", "", "").largest())
	}
	parts := []string{report.EscapeMarkdown(headline) + ".\n"}
	for _, line := range append(lines, wording.Few(sweeping.Notes, 3)...) {
		parts = append(parts, report.EscapeMarkdown(line))
	}
	return strings.Join(parts, "\n- ")
}
