package findings

import (
	"fmt"
	"strings"

	"github.com/sweeplint/sweeplint/internal/report"
	"github.com/sweeplint/sweeplint/internal/support/wording"
	"github.com/sweeplint/sweeplint/lint"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// maxAnnotations is how many annotations of each severity GitHub shows for one step. Further annotations appear only in the log.
const maxAnnotations = 10

// GitHub's escapes for the message and for the properties of a workflow command.
var (
	commandData     = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	commandProperty = strings.NewReplacer("%", "%25", ":", "%3A", ",", "%2C")
)

func (r *Report) annotations() string {
	var out strings.Builder
	groups := r.groupsForGitHub()
	for _, g := range inTurns(groups) {
		f := g[0]
		message := "[" + f.Rule.Name + "] " + report.Plain(f.Message)
		if ShowsRelated(f) {
			message += "\n" + report.Plain(f.RelatedNote+": "+location(f.Related))
		}
		if f.Help != "" {
			message += "\nhelp: " + report.Plain(f.Help)
		}
		if others := g.describeOthers(); others != "" {
			message += "\n" + report.Plain(others)
		}
		annotate(&out, string(f.Severity), f.At, f.Rule.Name, message)
	}
	for _, waived := range r.Waived {
		if waived.Severity == lint.Error {
			message := "[" + waived.Rule.Name + "] " + report.Plain(waived.Message)
			message += "\nwaived by a " + waiverKind(waived) + ": " + report.Plain(waived.Reason)
			annotate(&out, "notice", waived.At, waived.Rule.Name+" (waived)", message)
		}
	}
	for _, note := range r.notesForGitHub(groups) {
		fmt.Fprintf(&out, "::notice title=sweeplint::%s\n", commandData.Replace(report.Plain(note)))
	}
	r.annotateSkips(&out)
	for _, skip := range skipLines(r.requestedSkips()) {
		fmt.Fprintln(&out, "skipped", report.Plain(skip))
	}
	fmt.Fprintln(&out, report.Plain(r.Summary()))
	return out.String()
}

// groupsForGitHub groups the findings for annotations and the step summary, errors first.
// Errors are grouped only by their Fact, since the author must find each place that blocks the merge.
func (r *Report) groupsForGitHub() []group {
	sorted := r.ErrorsFirst()
	errorCount := r.Count(lint.Error)
	return append(groupFacts(sorted[:errorCount]), groupRepeats(sorted[errorCount:])...)
}

// annotateSkips annotates each place that went unchecked, once, however many rules have skipped the place.
func (r *Report) annotateSkips(out *strings.Builder) {
	annotated := map[yamldoc.Span]bool{}
	for _, skipped := range r.Skipped {
		if skipped.At.File == nil || annotated[skipped.At] {
			continue
		}
		annotated[skipped.At] = true
		level := "notice"
		if skipped.Failed {
			level = "warning"
		}
		annotate(out, level, skipped.At, "not checked", report.Plain(skipped.Reason))
	}
}

// annotate writes the workflow command for one annotation. GitHub's log shows only the message, so the message repeats the location.
func annotate(out *strings.Builder, level string, at yamldoc.Span, title, message string) {
	start := at.File.Position(at.Start)
	end := at.File.Position(at.End)
	place := fmt.Sprintf("file=%s,line=%d,endLine=%d", commandProperty.Replace(report.Plain(at.File.Path)), start.Line, end.Line)
	if start.Line == end.Line {
		place += fmt.Sprintf(",col=%d,endColumn=%d", start.Column, end.Column)
	}
	fmt.Fprintf(out, "::%s %s,title=%s::%s\n", level, place, title, commandData.Replace(report.Plain(location(at))+": "+message))
}

// notesForGitHub returns the report's notes, after a note on the findings that exceed GitHub's limit on annotations.
func (r *Report) notesForGitHub(groups []group) []string {
	annotations := map[lint.Severity]int{}
	for _, g := range groups {
		annotations[g[0].Severity]++
	}
	var excess []string
	for _, severity := range []lint.Severity{lint.Error, lint.Warning} {
		if n := annotations[severity] - maxAnnotations; n > 0 {
			excess = append(excess, wording.Count(n, string(severity)))
		}
	}
	if len(excess) == 0 {
		return r.Notes
	}
	note := fmt.Sprintf("GitHub annotates at most %d errors and %[1]d warnings; that leaves %s, which the log and the step summary list",
		maxAnnotations, wording.And(excess))
	return append([]string{note}, r.Notes...)
}
