package findings

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/internal/driver"
	"github.com/sweeplint/sweeplint/internal/report"
	"github.com/sweeplint/sweeplint/internal/support/wording"
	"github.com/sweeplint/sweeplint/lint"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// maxAnnotations is how many of each severity GitHub shows for one step. The rest stay in the log.
const maxAnnotations = 10

var (
	commandData     = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	commandProperty = strings.NewReplacer("%", "%25", ":", "%3A", ",", "%2C")
)

// errorsFirst returns the findings in the order of their importance.
func (r *Report) errorsFirst() []driver.Finding {
	findings := slices.Clone(r.Findings)
	slices.SortStableFunc(findings, func(a, b driver.Finding) int { return cmp.Compare(a.Severity, b.Severity) })
	return findings
}

func (r *Report) annotations() string {
	var out strings.Builder
	for _, f := range r.errorsFirst() {
		message := "[" + f.Rule.Name + "] " + report.Plain(f.Message)
		if ShowsRelated(f) {
			message += "\n" + report.Plain(f.RelatedNote+": "+location(f.Related))
		}
		if f.Help != "" {
			message += "\nhelp: " + report.Plain(f.Help)
		}
		annotate(&out, string(f.Severity), f.At, f.Rule.Name, message)
	}
	for _, waived := range r.Waived {
		if waived.Severity == lint.Error {
			annotate(&out, "notice", waived.At, waived.Rule.Name+" (waived)",
				fmt.Sprintf("[%s] %s\nwaived by a %s: %s", waived.Rule.Name, report.Plain(waived.Message), waiverKind(waived), report.Plain(waived.Reason)))
		}
	}
	annotated := map[yamldoc.Span]bool{}
	for _, skipped := range r.Skipped {
		if skipped.At.File != nil && !annotated[skipped.At] {
			annotated[skipped.At] = true
			annotate(&out, "warning", skipped.At, "not checked", report.Plain(skipped.Reason))
		}
	}
	for _, note := range r.allNotes() {
		fmt.Fprintf(&out, "::notice title=sweeplint::%s\n", commandData.Replace(report.Plain(note)))
	}
	for _, skip := range r.skips(false) {
		fmt.Fprintln(&out, "skipped", report.Plain(skip))
	}
	fmt.Fprintln(&out, report.Plain(r.Tally()))
	return out.String()
}

// annotate writes a workflow command. The log shows its message alone, so that repeats the place.
func annotate(out *strings.Builder, level string, at yamldoc.Span, title, message string) {
	start := at.File.Position(at.Start)
	end := at.File.Position(at.End)
	place := fmt.Sprintf("file=%s,line=%d,endLine=%d", commandProperty.Replace(report.Plain(at.File.Path)), start.Line, end.Line)
	if start.Line == end.Line {
		place += fmt.Sprintf(",col=%d,endColumn=%d", start.Column, end.Column)
	}
	fmt.Fprintf(out, "::%s %s,title=%s::%s\n", level, place, title, commandData.Replace(report.Plain(location(at))+": "+message))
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
