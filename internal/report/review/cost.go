package review

import (
	"strings"

	"github.com/sweeplint/sweeplint/internal/report"
	"github.com/sweeplint/sweeplint/internal/support/wording"
	"github.com/sweeplint/sweeplint/plan"
)

// Cost returns a few lines of Markdown for an editor's hover, which count the jobs and GPUs of a plan.
// The subject, such as "This row", starts the first sentence.
func Cost(subject string, planned *plan.Plan) string {
	headline := subject + " " + planned.Summary()
	var lines []string
	if len(planned.Jobs) > 0 {
		headline += ", with " + wording.Count(plan.Total(planned.Jobs).GPUs, "GPU") + " in all"
		lines = append(lines, describeLargest(describeJobs(planned.Jobs)))
	}
	d := &report.Document{}
	d.Paragraph(report.Text(headline + "."))
	d.Lines(append(lines, wording.Few(planned.Notes, 3)...)...)
	return strings.TrimSuffix(d.Markdown(), "\n")
}
