package bumpreport

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/engine"
	"github.com/sweeplint/sweeplint/internal/report"
	"github.com/sweeplint/sweeplint/internal/support/wording"
)

const (
	maxDefaultWidth = 40
	// maxDefaults is high, because any default that may affect a job could explain a change in the job's results.
	maxDefaults = 50
)

// addTo adds the evidence on a pair of images to a bump's report.
func (p imagePair) addTo(d *report.Document) {
	p.addImages(d)
	if p.Older {
		d.Paragraph(report.Text("This is a downgrade: the new image is older than the image that it replaces."))
	}
	addBuildChange(d, p.Build)
	p.addArguments(d)
	p.addDefaults(d)
}

func (p imagePair) addImages(d *report.Document) {
	pin := ""
	switch p.New.Pin {
	case notPinned:
		pin = " (not pinned)"
	case pinnedInLock:
		pin = " (in the lock file)"
	}
	to := p.imageItem("to    ", p.New, p.Old, pin)
	if p.New.Level == engine.Unknown {
		to.Line = to.Line.Text(" (level unknown)")
	}
	items := []report.Item{p.imageItem("from  ", p.Old, p.New, ""), to}
	if p.Compare != "" {
		label := "commits: "
		if p.Older {
			label = "commits that the new image lacks: "
		}
		items = append(items, report.Item{Line: report.Text(label).Link(p.Compare)})
	}
	d.List(report.List{Title: report.Text("Image of ").Codes(p.Keys, maxItems), Items: items})
}

// imageItem shows an image's name, engine commit and level after a label. The lines below have the digest with a remark on the pin,
// the build date, and the versions that the other image of the pair does not share.
func (p imagePair) imageItem(label string, image, other bumpedImage, pin string) report.Item {
	item := report.Item{Line: report.Text(label).Code(strings.TrimSuffix(image.Image, "@"+image.Digest))}
	if image.Level != engine.Unknown {
		commit := fmt.Sprintf("%.12s", image.Commit)
		item.Line = item.Line.Text(" (" + p.Engine + " commit ").Code(commit).Text(", " + image.Summary() + ")")
	}
	if image.Digest != "" {
		item.Children = append(item.Children, report.Item{Line: report.Code(image.Digest).Text(pin)})
	}
	var facts []string
	if image.Built != "" {
		facts = append(facts, "built "+image.Built)
	}
	for _, version := range image.Versions {
		if !slices.Contains(other.Versions, version) {
			facts = append(facts, version.Name+" "+version.Version)
		}
	}
	if len(facts) > 0 {
		item.Children = append(item.Children, report.Group(strings.Join(facts, ", ")))
	}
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

// The kinds of fault, in the words that follow a number of arguments.
const (
	refusedName     = "refused"
	refusedValue    = "with a refused value"
	probablyRefused = "probably refused"
	leftOn          = "left on in spite of false"
	withoutEffect   = "without effect"
	deprecated      = "deprecated"
)

// faultKinds has the order in which the report counts the kinds of fault.
var faultKinds = []string{refusedName, refusedValue, probablyRefused, leftOn, withoutEffect, deprecated}

func (f argumentFault) kind() string {
	switch {
	case f.Status == engine.StaysOn:
		return leftOn
	case f.Status == engine.NoEffect:
		return withoutEffect
	case f.Status == engine.Deprecated:
		return deprecated
	case !f.Certain:
		return probablyRefused
	case f.Value != "":
		return refusedValue
	}
	return refusedName
}

// isNews reports whether the reviewer needs to read about a fault: the new image has brought the fault, or the fault can stop a job.
func (f argumentFault) isNews() bool { return !f.Before || f.Status == engine.Refused }

// addArguments counts the checked and the faulty arguments, and lists the faults for which the check has no finding.
func (p imagePair) addArguments(d *report.Document) {
	counts := map[string]int{}
	var items []report.Item
	for _, fault := range p.Faults {
		if !fault.isNews() {
			continue
		}
		counts[fault.kind()]++
		if !fault.hasFinding {
			items = append(items, fault.item())
		}
	}
	checked := p.Verified.String()
	if checked == "" {
		addList(d, "Faults in the arguments that can be read", items)
		return
	}
	var results []string
	for _, kind := range faultKinds {
		if counts[kind] > 0 {
			results = append(results, fmt.Sprintf("%d %s", counts[kind], kind))
		}
	}
	result := wording.And(results)
	switch {
	case len(p.Faults) == 0:
		result = "no fault"
	case len(results) == 0:
		result = "no new fault"
	}
	if p.Verified.Level == engine.Likely {
		addStatement(d, "Checked "+checked+" against what is likely the new image's source: "+result, items)
		return
	}
	addStatement(d, "Verified "+checked+" against the new image's source: "+result, items)
}

// String returns the counts that are not zero, as in "4 flags and 1 variable". It returns "" for nil.
func (v *verifiedCounts) String() string {
	if v == nil {
		return ""
	}
	var counts []string
	add := func(count int, noun string) {
		if count > 0 {
			counts = append(counts, wording.Count(count, noun))
		}
	}
	add(v.Flags, "flag")
	add(v.Keys, "key")
	add(v.Variables, "variable")
	return wording.And(counts)
}

func (f argumentFault) item() report.Item {
	line := report.Text(f.Message)
	if f.Before {
		line = line.Text(" (the old image did the same)")
	}
	if f.Replacement != "" {
		line = line.Text("; use ").Code(f.Replacement)
	}
	return report.Item{Line: line}
}

// addDefaults lists the moved defaults that may affect a job, and folds the other moved defaults away.
func (p imagePair) addDefaults(d *report.Document) {
	var shown, folded []report.Item
	for _, moved := range p.Defaults {
		from := wording.Clip(moved.Old, maxDefaultWidth)
		to := wording.Clip(moved.New, maxDefaultWidth)
		line := report.Code(moved.Name).Text(": ").Code(from).Text(" to ").Code(to)
		if moved.Needs == "" {
			shown = append(shown, report.Item{Line: line})
		} else {
			folded = append(folded, report.Item{Line: line.Text(", for ").Code(moved.Needs)})
		}
	}
	d.List(report.List{Title: report.Text("Defaults that moved, under options that the jobs leave unset"), Items: shown, Limit: maxDefaults})
	body := &report.Document{}
	body.List(report.List{Items: folded, Limit: maxDefaults})
	d.Fold(wording.Count(len(folded), "default")+" moved for features that the jobs do not switch on", body)
	wereCompared := p.Old.Level != engine.Unknown && p.New.Level != engine.Unknown
	if wereCompared && len(p.Defaults) == 0 {
		d.Paragraph(report.Text("No default moved under an option that the jobs leave unset."))
	}
}
