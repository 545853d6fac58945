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
	for _, f := range r.ErrorsFirst() {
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
			message := "[" + waived.Rule.Name + "] " + report.Plain(waived.Message)
			message += "\nwaived by a " + waiverKind(waived) + ": " + report.Plain(waived.Reason)
			annotate(&out, "notice", waived.At, waived.Rule.Name+" (waived)", message)
		}
	}
	annotated := map[yamldoc.Span]bool{}
	for _, skipped := range r.Skipped {
		if skipped.At.File != nil && !annotated[skipped.At] {
			annotated[skipped.At] = true
			annotate(&out, "warning", skipped.At, "not checked", report.Plain(skipped.Reason))
		}
	}
	for _, note := range r.notesForGitHub() {
		fmt.Fprintf(&out, "::notice title=sweeplint::%s\n", commandData.Replace(report.Plain(note)))
	}
	for _, skip := range skipLines(r.requestedSkips()) {
		fmt.Fprintln(&out, "skipped", report.Plain(skip))
	}
	fmt.Fprintln(&out, report.Plain(r.Summary()))
	return out.String()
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
func (r *Report) notesForGitHub() []string {
	var excess []string
	for _, severity := range []lint.Severity{lint.Error, lint.Warning} {
		if n := r.Count(severity) - maxAnnotations; n > 0 {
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
