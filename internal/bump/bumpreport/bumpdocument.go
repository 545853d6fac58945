package bumpreport

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/sweeplint/sweeplint/engine"
	"github.com/sweeplint/sweeplint/internal/driver"
	"github.com/sweeplint/sweeplint/internal/report"
	"github.com/sweeplint/sweeplint/internal/report/findings"
	"github.com/sweeplint/sweeplint/internal/support/wording"
	"github.com/sweeplint/sweeplint/lint"
)

// Limits that keep the report of a bump on one screen.
const (
	maxItems        = 6
	maxCurves       = 3
	maxFiles        = 12
	maxDefaultWidth = 40
)

// Document returns the evidence that the reviewer of a bump needs. Its Markdown serves as a pull request's body.
func (b *Bump) Document() *report.Document {
	d := &report.Document{}
	for _, pair := range b.Images {
		addImages(d, pair)
		addBuildChange(d, pair.Build)
		if pair.Verified != nil {
			addArguments(d, pair)
			addDefaults(d, pair)
		}
	}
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

func addImages(d *report.Document, pair imagePair) {
	d.List(report.List{
		Title: report.Text("Image of ").Codes(pair.Keys, maxItems),
		Items: []report.Item{imageItem("from  ", pair.Old, pair.Engine), imageItem("to    ", pair.New, pair.Engine)},
	})
}

// imageItem shows an image's name and engine commit after a label, and the image's digest on the line below.
func imageItem(label string, facts imageFacts, engineName string) report.Item {
	item := report.Item{Line: report.Text(label).Code(strings.TrimSuffix(facts.Image, "@"+facts.Digest))}
	if facts.Commit != "" {
		commit := fmt.Sprintf("%.12s", facts.Commit)
		item.Line = item.Line.Text(" (" + engineName + " commit ").Code(commit).Text(")")
	}
	if facts.Digest == "" {
		return item
	}
	digest := report.Code(facts.Digest)
	switch facts.Pin {
	case notPinned:
		digest = digest.Text(" (not pinned)")
	case pinnedInLock:
		digest = digest.Text(" (in the lock file)")
	}
	item.Children = []report.Item{{Line: digest}}
	return item
}

func addBuildChange(d *report.Document, change *buildChange) {
	switch {
	case change == nil:
	case change.New == "":
		d.Paragraph(report.Text("The build changes: the new tag drops ").Code(change.Old).Text("."))
	case change.Old == "":
		d.Paragraph(report.Text("The build changes: the new tag adds ").Code(change.New).Text("."))
	default:
		d.Paragraph(report.Text("The build changes from ").Code(change.Old).Text(" to ").Code(change.New).Text("."))
	}
}

// faultKinds names what a new image can do with a faulty argument, in the order in which the report lists the faults.
var faultKinds = []struct {
	status engine.Status
	name   string
}{{engine.Refused, "refused"}, {engine.NoEffect, "without effect"}, {engine.Deprecated, "deprecated"}}

// addArguments counts the verified and the faulty arguments, and lists the faulty arguments for which the check has no finding.
func addArguments(d *report.Document, pair imagePair) {
	var counts []string
	var items []report.Item
	for _, kind := range faultKinds {
		count := 0
		for _, fault := range pair.Faults {
			if fault.Status != kind.status {
				continue
			}
			count++
			if !fault.hasFinding {
				items = append(items, faultItem(fault, kind.name))
			}
		}
		if count > 0 {
			counts = append(counts, fmt.Sprintf("%d %s", count, kind.name))
		}
	}
	verified := wording.And([]string{
		wording.Count(pair.Verified.Flags, "flag"),
		wording.Count(pair.Verified.Keys, "key"),
		wording.Count(pair.Verified.Variables, "variable"),
	})
	result := cmp.Or(wording.And(counts), "none is gone or deprecated")
	addStatement(d, "Verified "+verified+" against the new image's source: "+result, items)
}

func faultItem(fault argumentFault, kindName string) report.Item {
	line := report.Code(strings.TrimSpace(fault.Name + " " + fault.Value)).Text(" is " + kindName)
	if fault.Before {
		line = line.Text(", as in the old image")
	}
	if fault.Replacement != "" {
		line = line.Text("; use ").Code(fault.Replacement)
	}
	return report.Item{Line: line}
}

func addDefaults(d *report.Document, pair imagePair) {
	var items []report.Item
	for _, moved := range pair.Defaults {
		from := wording.Clip(moved.Old, maxDefaultWidth)
		to := wording.Clip(moved.New, maxDefaultWidth)
		items = append(items, report.Item{Line: report.Code(moved.Name).Text(": ").Code(from).Text(" to ").Code(to)})
	}
	addList(d, "Defaults that moved, under options that the jobs leave unset", items)
	if len(items) == 0 && pair.Old.Commit != "" {
		d.Paragraph(report.Text("No default moved under an option that the jobs leave unset."))
	}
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
