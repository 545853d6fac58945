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

// ANSI styles.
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
	for _, group := range fold(r.Findings) {
		r.writeFinding(&out, group[0], group[1:])
	}
	for _, note := range r.Notes {
		fmt.Fprintln(&out, r.paint(blue, "note:"), report.Plain(note))
	}
	for _, skip := range r.fewSkips() {
		fmt.Fprintln(&out, r.paint(dim, "skipped "+report.Plain(skip)))
	}
	if r.All && len(r.Findings) > 0 {
		if !strings.HasSuffix(out.String(), "\n\n") {
			out.WriteString("\n")
		}
		out.WriteString(r.countsByRule() + "\n")
	}
	fmt.Fprintln(&out, r.paint(bold, report.Plain(r.Tally())))
	return out.String()
}

// countsByRule returns a table of the findings: errors first, and then the rule with most.
func (r *Report) countsByRule() string {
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
	lines := []string{"rule\tseverity\tfindings\tfixable"}
	for _, k := range slices.SortedFunc(maps.Keys(counts), func(a, b kind) int {
		return cmp.Or(cmp.Compare(a.severity, b.severity), counts[b]-counts[a], cmp.Compare(a.rule, b.rule))
	}) {
		lines = append(lines, fmt.Sprintf("%s\t%s\t%d\t%d", k.rule, k.severity, counts[k], fixable[k]))
	}
	return report.Columns(lines)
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
	fmt.Fprintf(out, "%s: %s\n", r.paint(style, fmt.Sprintf("%s[%s]", f.Severity, f.Rule.Name)), r.paint(bold, report.Plain(f.Message)))
	r.writePlace(out, margin, "-->", f.At, func(width int) string { return r.paint(style, strings.Repeat("^", width)) })
	if ShowsRelated(f) {
		r.writePlace(out, margin, ":::", f.Related, func(width int) string {
			return r.paint(blue, strings.Repeat("-", width)+" "+report.Plain(f.RelatedNote))
		})
	}
	if len(repeats) > 0 {
		fmt.Fprintf(out, "%*s %s %s\n", margin, "", r.paint(blue, "="), report.Plain(describeRepeats(f, repeats)))
	}
	if f.Help != "" {
		fmt.Fprintf(out, "%*s %s help: %s\n", margin, "", r.paint(blue, "="), report.Plain(f.Help))
	}
	out.WriteString("\n")
}

func (r *Report) writePlace(out *strings.Builder, margin int, arrow string, at yamldoc.Span, mark func(width int) string) {
	fmt.Fprintf(out, "%*s%s %s\n", margin, "", r.paint(blue, arrow), report.Plain(location(at)))
	if at.File.Text == "" {
		return
	}
	line, indent, width := excerpt(at)
	bar := r.paint(blue, "|")
	fmt.Fprintf(out, "%*s %s\n%s\n", margin, "", bar, strings.TrimSuffix(r.paint(blue, fmt.Sprintf("%*d", margin, at.Line()))+" "+bar+" "+line, " "))
	fmt.Fprintf(out, "%*s %s %*s%s\n", margin, "", bar, indent, "", mark(width))
}

// How many characters of a long line are shown.
const (
	excerptWidth = 120
	leastContext = 30
)

// excerpt returns a span's first line, and the columns on screen before and under the span.
func excerpt(span yamldoc.Span) (text string, indent, width int) {
	line := span.File.LineAt(span.Start)
	start := min(max(span.Start, line.Start), line.End)
	end := max(start, min(span.End, line.End))
	source := span.File.Text
	marked := wording.Clip(source[start:end], excerptWidth)
	room := max(leastContext, excerptWidth-utf8.RuneCountInString(marked))
	before := source[line.Start:start]
	if runes := []rune(before[max(0, len(before)-utf8.UTFMax*(room+1)):]); len(runes) > room {
		before = "..." + string(runes[len(runes)-room:])
	}
	after := wording.Clip(source[end:line.End], max(leastContext, room-utf8.RuneCountInString(before)))
	// The dot keeps the line from being taken as the start of one, which the gutter rules out.
	show := func(part string) string { return report.Plain("." + part)[1:] }
	indent = uniseg.StringWidth(show(before))
	return show(before + marked + after), indent, max(1, uniseg.StringWidth(show(before+marked))-indent)
}
