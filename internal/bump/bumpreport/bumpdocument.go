package bumpreport

import (
	"fmt"
	"strings"

	"github.com/sweeplint/sweeplint/internal/driver"
	"github.com/sweeplint/sweeplint/internal/report"
	"github.com/sweeplint/sweeplint/internal/report/findings"
	"github.com/sweeplint/sweeplint/internal/support/wording"
	"github.com/sweeplint/sweeplint/lint"
)

// Limits that keep the report of a bump on one screen.
const (
	maxItems  = 6
	maxCurves = 3
	maxFiles  = 12
)

// Document returns the evidence that the reviewer of a bump needs. Its Markdown serves as a pull request's body.
func (b *Bump) Document() *report.Document {
	d := &report.Document{}
	for _, pair := range b.Images {
		pair.addTo(d)
	}
	addLeft(d, b.Left)
	addFindings(d, b.check)
	addHeld(d, b.Held)
	addList(d, "Not verified", report.Items(b.Unverified...))
	addList(d, "Notes", report.Items(b.Notes...))
	b.addSweep(d)
	switch {
	case !b.ListsFiles:
	case len(b.Written) > 0:
		d.Paragraph(report.Textf("Wrote %s.", wording.And(wording.Few(b.Written, maxFiles))))
	default:
		d.Paragraph(report.Text("No file changes."))
	}
	return d
}

func addList(d *report.Document, title string, items []report.Item) {
	d.List(report.List{Title: report.Text(title), Items: items, Limit: maxItems})
}

// addStatement adds a sentence with a list of details below it, or the sentence alone if there are no details.
func addStatement(d *report.Document, sentence string, details []report.Item) {
	if len(details) == 0 {
		d.Paragraph(report.Text(sentence + "."))
		return
	}
	addList(d, sentence, details)
}

// addFindings lists each distinct message of the check once, with its first location. Errors come first.
func addFindings(d *report.Document, check *findings.Report) {
	type kind struct {
		severity lint.Severity
		message  string
	}
	var firsts []driver.Finding
	counts := map[kind]int{}
	for _, f := range check.ErrorsFirst() {
		k := kind{f.Severity, f.Message}
		if counts[k] == 0 {
			firsts = append(firsts, f)
		}
		counts[k]++
	}
	var items []report.Item
	for _, f := range firsts {
		items = append(items, findingItem(f, counts[kind{f.Severity, f.Message}]-1))
	}
	// The reader has run sweeplint bump, which has no --fix flag.
	summary := strings.Replace(check.Summary(), "--fix", "sweeplint --fix", 1)
	addStatement(d, "The check gives "+summary, items)
}

func findingItem(f driver.Finding, repeats int) report.Item {
	line := report.Textf("%s[%s]: %s", f.Severity, f.Rule.Name, f.Message)
	if f.Help != "" {
		line = line.Text("; " + f.Help)
	}
	place := report.Text("at ").Code(filePlaceOf(f.At).String())
	if repeats > 0 {
		place = place.Text(fmt.Sprintf(" and %d more", repeats))
	}
	return report.Item{Line: line, Children: []report.Item{{Line: place}}}
}

func addHeld(d *report.Document, held []heldValue) {
	var items []report.Item
	for _, value := range held {
		line := report.Code(value.String()).Text(", for ").Codes(value.Keys, maxItems)
		if len(value.Keys) == 0 {
			line = line.Text("other configs")
		}
		items = append(items, report.Item{Line: line})
	}
	addList(d, "Left as it is, since it is shared", items)
}

func (b *Bump) addSweep(d *report.Document) {
	if len(b.Images) == 0 {
		d.Paragraph(report.Text("No image has a newer tag, so there is no entry and no sweep."))
		return
	}
	if b.plan == nil {
		d.Paragraph(report.Text("Nothing that runs changes, so there is no entry and no sweep."))
		return
	}
	sentence := "The entry " + b.plan.Summary
	if len(b.plan.Jobs) > 0 {
		sentence += ", with " + wording.Count(b.Totals.GPUs, "GPU") + " in all"
	}
	addStatement(d, sentence, report.Items(b.plan.CurveLines(maxCurves)...))
	if b.Label != "" {
		d.Paragraph(report.Text("Apply the label ").Code(b.Label).Text("."))
	}
}
