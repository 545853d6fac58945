package report

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/rivo/uniseg"

	"github.com/sweeplint/sweeplint/internal/support/wording"
	"github.com/sweeplint/sweeplint/lint"
	"github.com/sweeplint/sweeplint/sweep"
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
	for _, f := range r.Findings {
		r.writeFinding(&out, f)
	}
	for _, note := range r.Notes {
		fmt.Fprintln(&out, r.paint(blue, "note:"), Plain(note))
	}
	for _, skip := range r.skips() {
		fmt.Fprintln(&out, r.paint(dim, "skipped "+Plain(skip)))
	}
	fmt.Fprintln(&out, r.paint(bold, Plain(r.tally())))
	return out.String()
}

func (r *Report) writeFinding(out *strings.Builder, f lint.Finding) {
	style := red
	if f.Severity == lint.Warning {
		style = yellow
	}
	number := strconv.Itoa(f.At.Line())
	margin := strings.Repeat(" ", len(number))
	fmt.Fprintf(out, "%s: %s\n", r.paint(style, fmt.Sprintf("%s[%s]", f.Severity, f.Rule.Name)), r.paint(bold, Plain(f.Message)))
	fmt.Fprintf(out, "%s%s %s\n", margin, r.paint(blue, "-->"), Plain(location(f)))
	if f.At.File.Text != "" {
		line, indent, width := excerpt(f.At)
		bar := r.paint(blue, "|")
		fmt.Fprintf(out, "%s %s\n%s\n", margin, bar, strings.TrimSuffix(r.paint(blue, number)+" "+bar+" "+line, " "))
		fmt.Fprintf(out, "%s %s %s%s\n", margin, bar, strings.Repeat(" ", indent), r.paint(style, strings.Repeat("^", width)))
	}
	if f.Help != "" {
		fmt.Fprintf(out, "%s %s help: %s\n", margin, r.paint(blue, "="), Plain(f.Help))
	}
	out.WriteString("\n")
}

// How many characters of a long line are shown.
const (
	excerptWidth = 120
	leastContext = 30
)

// excerpt returns a span's first line, and the columns on screen before and under the span.
func excerpt(span sweep.Span) (text string, indent, width int) {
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
	show := func(part string) string { return Plain("." + part)[1:] }
	indent = uniseg.StringWidth(show(before))
	return show(before + marked + after), indent, max(1, uniseg.StringWidth(show(before+marked))-indent)
}
