package findings

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/sweeplint/sweeplint/internal/report"
	"github.com/sweeplint/sweeplint/internal/report/review"
)

// A Fixes is the patch that mends a report's findings.
type Fixes struct {
	Patch string
	// PR is the number that --fix needs to write links; 0 if unknown.
	PR int
	// AfterMerge is set if it applies only once the target branch is merged in.
	AfterMerge bool
}

// StepSummary returns the Markdown for GitHub's summary page, in the order in which a reviewer asks:
// what changes, what it starts, what it does to the published curves, what is wrong, and what was not checked.
// Changes is nil where there is no base.
func (r *Report) StepSummary(changes *review.Changes, fixes Fixes) string {
	title := "## sweeplint: " + report.EscapeMarkdown(r.Tally()) + "\n\n"
	// The findings get their room first, wherever they stand on the page.
	wrong := "### What is wrong\n\n" + r.findingsMarkdown()
	room := report.SummaryLimit - len(title) - len(wrong)
	section := func(heading, body string) string {
		if body == "" {
			return ""
		}
		if len(body) > room {
			body = "Too large for this page; run sweeplint on a checkout.\n\n"
		}
		room -= len(body)
		return heading + "\n\n" + body
	}
	wrong += section("#### Waivers used", r.waiverTable()) + section("#### Fixes", fixes.markdown())
	unchecked := section("### What was not checked", r.skipsMarkdown())
	if changes == nil {
		return title + wrong + unchecked
	}
	starts, curves := r.planMarkdown()
	effects := section("### What it starts", starts) + section("### What it does to the published curves", curves)
	return title + section("### What changes", changes.Collapsible(room)) + effects + wrong + unchecked
}

func (r *Report) findingsMarkdown() string {
	var out strings.Builder
	var rows [][]string
	for _, f := range r.errorsFirst() {
		rows = append(rows, []string{string(f.Severity), f.Rule.Name, location(f.At), withHelp(f)})
	}
	if len(rows) == 0 {
		out.WriteString("No findings.\n\n")
	}
	for _, note := range r.allNotes() {
		fmt.Fprintf(&out, "> **Note:** %s\n\n", report.EscapeMarkdown(note))
	}
	report.WriteTable(&out, []string{"Severity", "Rule", "Where", "Finding"}, rows)
	return out.String()
}

func (r *Report) planMarkdown() (starts, curves string) {
	const noCurve = "Nothing: no point is published, and the dashboard stays as it is.\n\n"
	switch {
	case r.Plan == nil && r.PlanFailure != "":
		return "That cannot be told: " + report.EscapeMarkdown(r.PlanFailure) + "\n\n", ""
	case r.Plan == nil:
		return "No jobs, since the change has no new changelog entry.\n\n", noCurve
	}
	lines, _ := r.Plan.CurveLines(true, 0)
	return r.Plan.MarkdownWith(false, false) + "\n", cmp.Or(bulletList(lines), noCurve)
}

// skipsMarkdown includes the rules that nobody asked for, since a reviewer cannot see how the check was run.
func (r *Report) skipsMarkdown() string {
	return cmp.Or(bulletList(r.skips(true)), "Nothing was skipped.\n")
}

func bulletList(lines []string) string {
	var out strings.Builder
	for _, line := range lines {
		out.WriteString("- " + report.EscapeMarkdown(line) + "\n")
	}
	if len(lines) > 0 {
		out.WriteString("\n")
	}
	return out.String()
}

func (r *Report) waiverTable() string {
	var rows [][]string
	for _, waived := range r.Waived {
		rows = append(rows, []string{waived.Rule.Name, location(waived.At), waived.Message, waiverKind(waived), waived.Reason})
	}
	var out strings.Builder
	report.WriteTable(&out, []string{"Rule", "Where", "Finding", "Waived by", "Reason"}, rows)
	return out.String()
}

func (f Fixes) markdown() string {
	if f.Patch == "" {
		return ""
	}
	command := "`sweeplint --fix`"
	if f.PR > 0 {
		command = fmt.Sprintf("`sweeplint --fix --pr %d`", f.PR)
	}
	lead := "Run " + command
	if f.AfterMerge {
		lead = "Merge the target branch in. Then run " + command
	}
	// Nothing is interpreted inside a fence, and no line of the patch can close one that is longer.
	fence := "```"
	for strings.Contains(f.Patch, fence) {
		fence += fence
	}
	patch := f.Patch
	if strings.ContainsFunc(patch, func(r rune) bool { return report.Steers(r) && r != '\n' && r != '\t' }) {
		lead = lead + ". It makes this change, in which control characters are shown as escapes:"
		patch = report.PlainLines(patch)
	} else {
		lead += ", or give this to `git apply`:"
	}
	return fmt.Sprintf("%s\n\n%sdiff\n%s%[2]s\n\n", lead, fence, patch)
}
