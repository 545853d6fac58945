package bumpreport

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/engine"
	"github.com/sweeplint/sweeplint/internal/driver"
	"github.com/sweeplint/sweeplint/internal/report"
	"github.com/sweeplint/sweeplint/internal/report/findings"
	"github.com/sweeplint/sweeplint/internal/support/wording"
	"github.com/sweeplint/sweeplint/lint"
)

// How many items of a list keep the report within a screen.
const (
	mostBumpItems  = 6
	mostBumpCurves = 3
	mostBumpFiles  = 12
)

// A bumpWriter writes a bump's report as plain text or as Markdown.
type bumpWriter struct {
	strings.Builder
	markdown bool
}

// Write prints the report as text, markdown or json.
func (b *Bump) Write(out io.Writer, format string) error {
	if format == "json" {
		return report.WriteJSON(out, b)
	}
	w := &bumpWriter{markdown: format == "markdown"}
	for _, pair := range b.Images {
		w.images(pair)
		w.build(pair.Build)
		w.arguments(pair)
	}
	w.findings(b.check)
	w.held(b.Held)
	w.list("Not verified", w.texts(b.Unverified))
	w.list("Notes", w.texts(b.Notes))
	w.sweep(b)
	// A pull request shows its files itself.
	switch {
	case w.markdown, b.Patch != "":
	case len(b.Written) > 0:
		w.paragraph("Wrote " + w.text(wording.And(wording.Few(b.Written, mostBumpFiles))) + ".")
	default:
		w.paragraph("No file changes.")
	}
	return report.WriteString(out, strings.TrimSuffix(w.String(), "\n"))
}

// text escapes words that come from the repository.
func (w *bumpWriter) text(text string) string {
	if w.markdown {
		return report.EscapeMarkdown(text)
	}
	return report.Plain(text)
}

func (w *bumpWriter) texts(texts []string) (escaped []string) {
	for _, text := range texts {
		escaped = append(escaped, w.text(text))
	}
	return escaped
}

// code is text for a name, which Markdown shows as code unless it could end the span or a table's cell.
func (w *bumpWriter) code(name string) string {
	if !w.markdown || name == "" || strings.ContainsAny(name, "`|") {
		return w.text(name)
	}
	return "`" + report.Plain(name) + "`"
}

func (w *bumpWriter) codes(names []string) string {
	var shown []string
	for _, name := range names {
		shown = append(shown, w.code(name))
	}
	return wording.And(wording.Few(shown, mostBumpItems))
}

func (w *bumpWriter) paragraph(text string) { w.WriteString(text + "\n\n") }

// list writes escaped items under a heading. Markdown folds the end of a long list, and text leaves it to JSON.
func (w *bumpWriter) list(heading string, items []string) {
	if len(items) == 0 {
		return
	}
	var rest []string
	if len(items) > mostBumpItems+1 {
		items, rest = items[:mostBumpItems], items[mostBumpItems:]
	}
	if !w.markdown {
		if rest != nil {
			items = append(items, fmt.Sprintf("and %d more; --format json lists them all", len(rest)))
		}
		w.paragraph(heading + ":\n  " + strings.Join(items, "\n  "))
		return
	}
	w.paragraph("**" + heading + "**\n- " + strings.Join(items, "\n- "))
	if rest != nil {
		const mostFolded = 100 // a pull request's body holds 65,536 characters
		w.paragraph(fmt.Sprintf("<details><summary>%d more</summary>\n\n- %s\n\n</details>", len(rest), strings.Join(wording.Few(rest, mostFolded), "\n- ")))
	}
}

func (w *bumpWriter) images(pair imagePair) {
	lines := []string{"Image of " + w.codes(pair.Keys) + ":"}
	if w.markdown {
		lines = append(lines, "", "| | Image | Digest | Commit of "+w.text(cmp.Or(pair.Engine, "the engine"))+" |", "|---|---|---|---|")
	}
	for i, facts := range []imageFacts{pair.Old, pair.New} {
		side := []string{"from", "to"}[i]
		name := w.code(strings.TrimSuffix(facts.Image, "@"+facts.Digest))
		digest := w.code(facts.Digest)
		commit := w.code(fmt.Sprintf("%.12s", facts.Commit))
		if digest != "" {
			digest += map[pinKind]string{notPinned: " (not pinned)", pinnedInLock: " (in the lock file)"}[facts.Pin]
		}
		if w.markdown {
			lines = append(lines, fmt.Sprintf("| %s | %s | %s | %s |", side, name, cmp.Or(digest, "unknown"), cmp.Or(commit, "unknown")))
			continue
		}
		if commit != "" {
			name += fmt.Sprintf(" (%s commit %s)", pair.Engine, commit)
		}
		lines = append(lines, fmt.Sprintf("  %-4s  %s", side, name))
		if digest != "" {
			lines = append(lines, "        "+digest)
		}
	}
	w.paragraph(strings.Join(lines, "\n"))
}

func (w *bumpWriter) build(change *buildChange) {
	switch {
	case change == nil:
	case change.New == "":
		w.paragraph("The build changes: the new tag drops " + w.code(change.Old) + ".")
	case change.Old == "":
		w.paragraph("The build changes: the new tag adds " + w.code(change.New) + ".")
	default:
		w.paragraph("The build changes from " + w.code(change.Old) + " to " + w.code(change.New) + ".")
	}
}

// faultWords say what the new image does with an argument, in the order in which they are counted.
var faultWords = []struct {
	status engine.Status
	word   string
}{{engine.Refused, "refused"}, {engine.NoEffect, "without effect"}, {engine.Deprecated, "deprecated"}}

func (w *bumpWriter) arguments(pair imagePair) {
	if pair.Verified == nil {
		return
	}
	var counts, items []string
	for _, kind := range faultWords {
		faults := slices.DeleteFunc(slices.Clone(pair.Faults), func(f argumentFault) bool { return f.Status != kind.status })
		if len(faults) > 0 {
			counts = append(counts, fmt.Sprintf("%d %s", len(faults), kind.word))
		}
		for _, fault := range slices.DeleteFunc(faults, func(f argumentFault) bool { return f.hasFinding }) {
			item := w.code(strings.TrimSpace(fault.Name+" "+fault.Value)) + " is " + kind.word
			if fault.Before {
				item += ", as in the old image"
			}
			if fault.Replacement != "" {
				item += "; use " + w.code(fault.Replacement)
			}
			items = append(items, item)
		}
	}
	v := pair.Verified
	heading := fmt.Sprintf("Verified %s, %s and %s against the new image's source: %s", wording.Count(v.Flags, "flag"), wording.Count(v.Keys, "key"),
		wording.Count(v.Variables, "variable"), cmp.Or(wording.And(counts), "none is gone or deprecated"))
	w.list(heading, items)
	if len(items) == 0 {
		w.paragraph(heading + ".")
	}
	items = nil
	for _, moved := range pair.Defaults {
		const longest = 40
		items = append(items, fmt.Sprintf("%s: %s to %s", w.code(moved.Name), w.code(wording.Clip(moved.Old, longest)), w.code(wording.Clip(moved.New, longest))))
	}
	w.list("Defaults that moved, under options that the jobs leave unset", items)
	if len(items) == 0 && pair.Old.Commit != "" {
		w.paragraph("No default moved under an option that the jobs leave unset.")
	}
}

// findings says each message once, with its first place. Errors come first.
func (w *bumpWriter) findings(check *findings.Report) {
	var items []string
	for _, severity := range []lint.Severity{lint.Error, lint.Warning} {
		var messages []string
		same := map[string][]driver.Finding{}
		for _, f := range check.Findings {
			if f.Severity == severity {
				messages = wording.AppendNew(messages, f.Message)
				same[f.Message] = append(same[f.Message], f)
			}
		}
		for _, message := range messages {
			f := same[message][0]
			place := w.code(filePlaceOf(f.At).String())
			if n := len(same[message]) - 1; n > 0 {
				place += fmt.Sprintf(" and %d more", n)
			}
			if f.Help != "" {
				message += "; " + f.Help
			}
			items = append(items, fmt.Sprintf("%s: %s\n    at %s", w.text(fmt.Sprintf("%s[%s]", severity, f.Rule.Name)), w.text(message), place))
		}
	}
	heading := "The check gives " + w.text(strings.Replace(check.Tally(), "--fix", "sweeplint --fix", 1))
	w.list(heading, items)
	if len(items) == 0 {
		w.paragraph(heading + ".")
	}
}

func (w *bumpWriter) held(held []heldValue) {
	var items []string
	for _, value := range held {
		items = append(items, w.code(value.String())+", for "+cmp.Or(w.codes(value.Keys), "other configs"))
	}
	w.list("Left as it is, since it is shared", items)
}

func (w *bumpWriter) sweep(b *Bump) {
	if b.plan == nil {
		w.paragraph("Nothing that runs changes, so there is no entry and no sweep.")
		return
	}
	text := "The entry " + w.text(b.plan.Summary)
	if len(b.plan.Jobs) > 0 {
		text += ", with " + wording.Count(b.Totals.GPUs, "GPU") + " in all"
	}
	curves, _ := b.plan.CurveLines(false, mostBumpCurves)
	w.list(text, w.texts(curves))
	if len(curves) == 0 {
		w.paragraph(text + ".")
	}
	if b.Label != "" {
		w.paragraph("Apply the label " + w.code(b.Label) + ".")
	}
}
