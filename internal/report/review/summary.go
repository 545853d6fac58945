package review

import (
	"fmt"

	"github.com/sweeplint/sweeplint/internal/report"
	"github.com/sweeplint/sweeplint/internal/report/findings"
)

// maxSummaryBytes is a little below 1 MiB, because GitHub discards a step summary that is larger than 1 MiB.
const maxSummaryBytes = 1000 << 10

// A StepSummary is the page that GitHub shows for a check that ran in a workflow.
type StepSummary struct {
	Check *findings.Report
	// Changes is nil if there is no base.
	Changes *Changes
	// Plan is nil if the change has no new changelog entry, or if planning failed with PlanErr.
	Plan    *Plan
	PlanErr error
	Fixes   Fixes
}

// Fixes is the patch that fixes a check's findings.
type Fixes struct {
	Patch string
	// PR is the pull request's number, which --fix needs to write links. It is 0 if the number is unknown.
	PR int
	// AfterMerge is set if the patch applies only after the target branch is merged into the pull request.
	AfterMerge bool
}

// Document returns the step summary in the order in which a reviewer asks: what changes, which jobs start,
// what happens to the published curves, what is wrong, and what was not checked.
func (s *StepSummary) Document() *report.Document {
	page := &report.Document{}
	page.Heading(2, "sweeplint: "+s.Check.Summary())
	// The sections take their share of the size limit in the order of their importance, so the findings come first here.
	wrong := &report.Document{}
	wrong.Heading(3, "What is wrong")
	wrong.Append(s.Check.FindingsSection(maxSummaryBytes))
	room := sizeBudget(maxSummaryBytes - len(page.Markdown()) - len(wrong.Markdown()))
	wrong.Append(room.section(4, "Waivers used", s.Check.WaiversSection()))
	wrong.Append(room.section(4, "Fixes", s.Fixes.document()))
	unchecked := room.section(3, "What was not checked", s.Check.SkipsSection())
	if s.Changes != nil {
		jobs := room.section(3, "What it starts", s.jobsSection())
		curves := room.section(3, "What it does to the published curves", s.curvesSection())
		changes := room.section(3, "What changes", s.changesSection(room))
		page.Append(changes, jobs, curves)
	}
	page.Append(wrong, unchecked)
	return page
}

// A sizeBudget is the number of bytes of Markdown that are still free in the step summary.
type sizeBudget int

func (b *sizeBudget) fits(d *report.Document) bool { return len(d.Markdown()) <= int(*b) }

// section puts a heading above a body, and takes the body's size from the budget.
// An empty body gives an empty section, and a body that does not fit is replaced by a note.
func (b *sizeBudget) section(level int, title string, body *report.Document) *report.Document {
	section := &report.Document{}
	if body.IsEmpty() {
		return section
	}
	section.Heading(level, title)
	if b.fits(body) {
		section.Append(body)
	} else {
		section.Paragraph(report.Text("Too large for this page; run sweeplint on a checkout."))
	}
	*b -= sizeBudget(len(section.Markdown()))
	return section
}

// changesSection returns the short list of changes. If the short list leaves something out and there is room, the full list follows, folded.
func (s *StepSummary) changesSection(room sizeBudget) *report.Document {
	short := &shortener{}
	brief := s.Changes.document(short)
	if !short.shortened {
		return brief
	}
	both := &report.Document{}
	both.Append(brief)
	both.Fold("Everything", s.Changes.document(&shortener{full: true}))
	if room.fits(both) {
		return both
	}
	return brief
}

func (s *StepSummary) jobsSection() *report.Document {
	if s.Plan != nil {
		return s.Plan.document(&shortener{}, nil)
	}
	d := &report.Document{}
	if s.PlanErr != nil {
		d.Paragraph(report.Textf("The jobs cannot be planned: %v", s.PlanErr))
	} else {
		d.Paragraph(report.Text("No jobs, since the change has no new changelog entry."))
	}
	return d
}

func (s *StepSummary) curvesSection() *report.Document {
	d := &report.Document{}
	if s.Plan != nil {
		d.Lines(s.Plan.curveLines(&shortener{full: true}, 0)...)
	}
	if d.IsEmpty() && s.PlanErr == nil {
		d.Paragraph(report.Text("Nothing: no point is published, and the dashboard stays as it is."))
	}
	return d
}

func (f Fixes) document() *report.Document {
	d := &report.Document{}
	if f.Patch == "" {
		return d
	}
	command := "sweeplint --fix"
	if f.PR > 0 {
		command += fmt.Sprintf(" --pr %d", f.PR)
	}
	advice := report.Text("Run ").Code(command)
	if f.AfterMerge {
		advice = report.Text("Merge the target branch in. Then run ").Code(command)
	}
	if report.HasControls(f.Patch) {
		advice = advice.Text(". It makes this change, in which control characters are shown as escapes:")
	} else {
		advice = advice.Text(", or give this to ").Code("git apply").Text(":")
	}
	d.Paragraph(advice)
	d.CodeBlock("diff", f.Patch)
	return d
}
