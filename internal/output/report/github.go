package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/internal/support/wording"
	"github.com/sweeplint/sweeplint/lint"
)

// maxAnnotations is how many of each severity GitHub shows for one step. The rest stay in the log.
const maxAnnotations = 10

var (
	commandData     = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	commandProperty = strings.NewReplacer("%", "%25", ":", "%3A", ",", "%2C")
)

// errorsFirst returns the findings in the order of their importance.
func (r *Report) errorsFirst() []lint.Finding {
	findings := slices.Clone(r.Findings)
	slices.SortStableFunc(findings, func(a, b lint.Finding) int { return cmp.Compare(a.Severity, b.Severity) })
	return findings
}

func (r *Report) annotations() string {
	var out strings.Builder
	for _, f := range r.errorsFirst() {
		flat := flatten(f)
		place := fmt.Sprintf("file=%s,line=%d,endLine=%d", commandProperty.Replace(Plain(flat.Path)), flat.Line, flat.EndLine)
		if flat.Line == flat.EndLine {
			place += fmt.Sprintf(",col=%d,endColumn=%d", flat.Column, flat.EndColumn)
		}
		// The log shows the message alone, so it repeats the place and the rule.
		message := fmt.Sprintf("%s: [%s] %s", Plain(location(f)), flat.Rule, flat.Message)
		if flat.Help != "" {
			message += "\nhelp: " + flat.Help
		}
		fmt.Fprintf(&out, "::%s %s,title=%s::%s\n", f.Severity, place, flat.Rule, commandData.Replace(message))
	}
	for _, note := range r.allNotes() {
		fmt.Fprintf(&out, "::notice title=sweeplint::%s\n", commandData.Replace(Plain(note)))
	}
	for _, skip := range r.skips() {
		fmt.Fprintln(&out, "skipped", Plain(skip))
	}
	fmt.Fprintln(&out, Plain(r.tally()))
	return out.String()
}

func (r *Report) allNotes() []string {
	var excess []string
	for _, severity := range []lint.Severity{lint.Error, lint.Warning} {
		if n := r.Count(severity) - maxAnnotations; n > 0 {
			excess = append(excess, wording.Count(n, string(severity)))
		}
	}
	if len(excess) == 0 {
		return r.Notes
	}
	note := fmt.Sprintf("GitHub annotates at most %d errors and %[1]d warnings; that leaves %s, which the log and the step summary list", maxAnnotations, wording.And(excess))
	return append([]string{note}, r.Notes...)
}
