package findings

import "github.com/sweeplint/sweeplint/internal/report"

// FindingsSection returns the notes and the table of findings for GitHub's step summary. The table's Markdown has at most maxBytes.
func (r *Report) FindingsSection(maxBytes int) *report.Document {
	d := &report.Document{}
	if len(r.Findings) == 0 {
		d.Paragraph(report.Text("No findings."))
	}
	groups := r.groupsForGitHub()
	for _, note := range r.notesForGitHub(groups) {
		d.Paragraph(report.Text("Note: " + note))
	}
	table := report.Table{Header: []string{"Severity", "Rule", "Where", "Finding"}, MaxBytes: maxBytes}
	for _, g := range groups {
		f := g[0]
		text := oneLine(f)
		if others := g.describeOthers(); others != "" {
			text += "; " + others
		}
		table.Rows = append(table.Rows, []string{string(f.Severity), f.Rule.Name, location(f.At), text})
	}
	d.Table(table)
	return d
}

// WaiversSection returns the table of waived findings for GitHub's step summary. It is empty if no finding was waived.
func (r *Report) WaiversSection() *report.Document {
	table := report.Table{Header: []string{"Rule", "Where", "Finding", "Waived by", "Reason"}}
	for _, waived := range r.Waived {
		table.Rows = append(table.Rows, []string{waived.Rule.Name, location(waived.At), waived.Message, waiverKind(waived), waived.Reason})
	}
	d := &report.Document{}
	d.Table(table)
	return d
}

// SkipsSection returns the list of skipped rules for GitHub's step summary.
// The list includes checks that nobody asked for, because a reviewer cannot see which flags the check ran with.
func (r *Report) SkipsSection() *report.Document {
	d := &report.Document{}
	d.Lines(r.allSkipLines()...)
	if d.IsEmpty() {
		d.Paragraph(report.Text("Nothing was skipped."))
	}
	return d
}
