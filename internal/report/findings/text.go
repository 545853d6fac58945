package findings

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/rivo/uniseg"

	"github.com/sweeplint/sweeplint/internal/driver"
	"github.com/sweeplint/sweeplint/internal/report"
	"github.com/sweeplint/sweeplint/internal/support/wording"
	"github.com/sweeplint/sweeplint/lint"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// ANSI codes for the styles of coloured output.
const (
	bold   = "1"
	dim    = "2"
	red    = "1;31"
	yellow = "1;33"
	blue   = "1;34"
)

func (r *Report) paint(style, text string) string {
	if !r.Color {
		return text
	}
	return "\x1b[" + style + "m" + text + "\x1b[0m"
}

func (r *Report) text() string {
	var out strings.Builder
	for _, group := range groupRepeats(r.Findings) {
		r.writeFinding(&out, group[0], group[1:])
	}
	for _, note := range r.Notes {
		fmt.Fprintln(&out, r.paint(blue, "note:"), report.Plain(note))
	}
	for _, skip := range r.shortSkipLines() {
		fmt.Fprintln(&out, r.paint(dim, "skipped "+report.Plain(skip)))
	}
	if r.All && len(r.Findings) > 0 {
		if !strings.HasSuffix(out.String(), "\n\n") {
			out.WriteString("\n")
		}
		out.WriteString(r.countsByRule().Text() + "\n")
	}
	fmt.Fprintln(&out, r.paint(bold, report.Plain(r.Summary())))
	return out.String()
}

// countsByRule returns a table with the number of findings of each rule. Errors come first, and then the rules with the most findings.
func (r *Report) countsByRule() report.Table {
	type kind struct {
		rule     string
		severity lint.Severity
	}
	counts := map[kind]int{}
	fixable := map[kind]int{}
	for _, f := range r.Findings {
		k := kind{f.Rule.Name, f.Severity}
		counts[k]++
		if len(f.Fix) > 0 {
			fixable[k]++
		}
	}
	order := func(a, b kind) int {
		return cmp.Or(cmp.Compare(a.severity, b.severity), counts[b]-counts[a], cmp.Compare(a.rule, b.rule))
	}
	table := report.Table{Header: []string{"rule", "severity", "findings", "fixable"}}
	for _, k := range slices.SortedFunc(maps.Keys(counts), order) {
		table.Rows = append(table.Rows, []string{k.rule, string(k.severity), strconv.Itoa(counts[k]), strconv.Itoa(fixable[k])})
	}
	return table
}

func (r *Report) writeFinding(out *strings.Builder, f driver.Finding, repeats []driver.Finding) {
	style := red
	if f.Severity == lint.Warning {
		style = yellow
	}
	margin := len(strconv.Itoa(f.At.Line()))
	if ShowsRelated(f) {
		margin = max(margin, len(strconv.Itoa(f.Related.Line())))
	}
	label := fmt.Sprintf("%s[%s]", f.Severity, f.Rule.Name)
	fmt.Fprintf(out, "%s: %s\n", r.paint(style, label), r.paint(bold, report.Plain(f.Message)))
	r.writeSource(out, margin, marker{at: f.At, arrow: "-->", underline: "^", style: style})
	if ShowsRelated(f) {
		r.writeSource(out, margin, marker{at: f.Related, arrow: ":::", underline: "-", style: blue, note: " " + report.Plain(f.RelatedNote)})
	}
	if len(repeats) > 0 {
		fmt.Fprintf(out, "%*s %s %s\n", margin, "", r.paint(blue, "="), report.Plain(describeRepeats(f, repeats)))
	}
	if f.Help != "" {
		fmt.Fprintf(out, "%*s %s help: %s\n", margin, "", r.paint(blue, "="), report.Plain(f.Help))
	}
	out.WriteString("\n")
}

// A marker describes how a span of source is pointed out: an arrow before its location, and an underline with a note below its line.
type marker struct {
	at                            yamldoc.Span
	arrow, underline, style, note string
}

// writeSource writes a span's location, its source line and an underline. The margin is the width of the line numbers.
func (r *Report) writeSource(out *strings.Builder, margin int, m marker) {
	fmt.Fprintf(out, "%*s%s %s\n", margin, "", r.paint(blue, m.arrow), report.Plain(location(m.at)))
	if m.at.File.Text == "" {
		return
	}
	line, indent, width := excerpt(m.at)
	bar := r.paint(blue, "|")
	number := r.paint(blue, fmt.Sprintf("%*d", margin, m.at.Line()))
	underline := r.paint(m.style, strings.Repeat(m.underline, width)+m.note)
	fmt.Fprintf(out, "%*s %s\n", margin, "", bar)
	fmt.Fprintln(out, strings.TrimSuffix(number+" "+bar+" "+line, " "))
	fmt.Fprintf(out, "%*s %s %*s%s\n", margin, "", bar, indent, "", underline)
}

// A long source line is cut to about excerptWidth characters, with at least minContext on each side of the finding.
const (
	excerptWidth = 120
	minContext   = 30
)

// excerpt returns the source line on which a span starts, with the span's indent and width in terminal columns.
func excerpt(span yamldoc.Span) (text string, indent, width int) {
	line := span.File.LineAt(span.Start)
	start := min(max(span.Start, line.Start), line.End)
	end := max(start, min(span.End, line.End))
	source := span.File.Text
	marked := wording.Clip(source[start:end], excerptWidth)
	room := max(minContext, excerptWidth-utf8.RuneCountInString(marked))
	before := clipStart(source[line.Start:start], room)
	room = max(minContext, room-utf8.RuneCountInString(before))
	after := wording.Clip(source[end:line.End], room)

	indent = uniseg.StringWidth(plainMidLine(before))
	width = uniseg.StringWidth(plainMidLine(before+marked)) - indent
	return plainMidLine(before + marked + after), indent, max(1, width)
}

// clipStart shortens text to its last limit characters.
func clipStart(text string, limit int) string {
	// Only the tail is decoded, because a source line can be megabytes long.
	tail := []rune(text[max(0, len(text)-utf8.UTFMax*(limit+1)):])
	if len(tail) <= limit {
		return text
	}
	return "..." + string(tail[len(tail)-limit:])
}

// plainMidLine is report.Plain for text that is printed after a line number, where a leading "::" cannot start a workflow command.
func plainMidLine(text string) string { return report.Plain("." + text)[1:] }
