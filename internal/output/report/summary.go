package report

import (
	"fmt"
	"strings"
)

// summaryLimit leaves room below the 1 MiB above which GitHub drops a step summary whole.
const summaryLimit = 1000 << 10

// A Fixes is the patch that mends a report's findings.
type Fixes struct {
	Patch string
	// PR is the number that --fix needs to write links; 0 if unknown.
	PR int
	// AfterMerge is set if it applies only once the target branch is merged in.
	AfterMerge bool
}

// StepSummary returns the Markdown for GitHub's summary page. Changes may be nil.
func (r *Report) StepSummary(changes *Changes, fixes Fixes) string {
	var out strings.Builder
	fmt.Fprintf(&out, "## sweeplint: %s\n\n", EscapeMarkdown(r.tally()))
	for _, note := range r.allNotes() {
		fmt.Fprintf(&out, "> **Note:** %s\n\n", EscapeMarkdown(note))
	}
	var rows [][]string
	for _, f := range r.errorsFirst() {
		rows = append(rows, []string{string(f.Severity), f.Rule.Name, location(f.At), withHelp(f)})
	}
	writeTable(&out, []string{"Severity", "Rule", "Where", "Finding"}, rows)
	section := func(title, body string) {
		if body != "" && out.Len()+len(body) > summaryLimit {
			body = "Too large for this page; run sweeplint on a checkout.\n\n"
		}
		if body != "" {
			fmt.Fprintf(&out, "### %s\n\n%s", title, body)
		}
	}
	section("Waivers used", r.waiverTable())
	section("Fixes", fixes.markdown())
	if r.Plan != nil {
		section("What it starts", r.Plan.Markdown(false)+"\n")
	}
	if changes != nil && len(changes.Configs) > 0 {
		section("What changes", changes.Markdown(false)+"\n")
	}
	var skips strings.Builder
	for _, skip := range r.skips(false) {
		fmt.Fprintf(&skips, "- %s\n", EscapeMarkdown(skip))
	}
	section("Skipped", skips.String())
	return out.String()
}

func (r *Report) waiverTable() string {
	var rows [][]string
	for _, waived := range r.Waived {
		rows = append(rows, []string{waived.Rule.Name, location(waived.At), waived.Message, waiverKind(waived), waived.Reason})
	}
	var out strings.Builder
	writeTable(&out, []string{"Rule", "Where", "Finding", "Waived by", "Reason"}, rows)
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
	if strings.ContainsFunc(patch, func(r rune) bool { return steers(r) && r != '\n' && r != '\t' }) {
		lead, patch = lead+". It makes this change, in which control characters are shown as escapes:", plainLines(patch)
	} else {
		lead += ", or give this to `git apply`:"
	}
	return fmt.Sprintf("%s\n\n%sdiff\n%s%[2]s\n\n", lead, fence, patch)
}

// writeTable writes nothing for no rows, and stops at the size limit.
func writeTable(out *strings.Builder, header []string, rows [][]string) {
	if len(rows) == 0 {
		return
	}
	fmt.Fprintf(out, "| %s |\n|%s\n", strings.Join(header, " | "), strings.Repeat("---|", len(header)))
	for i, row := range rows {
		cells := make([]string, len(row))
		for j, cell := range row {
			cells[j] = EscapeMarkdown(cell)
		}
		line := "| " + strings.Join(cells, " | ") + " |\n"
		if out.Len()+len(line) > summaryLimit {
			fmt.Fprintf(out, "\n%d more rows do not fit on this page; the log has them.\n", len(rows)-i)
			break
		}
		out.WriteString(line)
	}
	out.WriteString("\n")
}
