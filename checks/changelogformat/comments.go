package changelogformat

import (
	"fmt"
	"strings"

	"github.com/sweeplint/sweeplint/internal/changelog/entrylines"
	"github.com/sweeplint/sweeplint/internal/support/wording"
	"github.com/sweeplint/sweeplint/lint"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// checkCutBullets finds an unquoted bullet that goes on with a reference such as #123, which YAML reads as a comment.
func checkCutBullets(pass *lint.Pass, entry *sweep.Entry) {
	for _, bullet := range entry.Description {
		at := bullet.Span()
		if !entry.Block.Contains(at) || strings.ContainsAny(at.Text()[:min(1, len(at.Text()))], `"'|>`) || entry.Node.Get("description").IsFlow() {
			continue
		}
		rest := at.File.Span(at.End, max(at.End, at.File.LineAt(at.End).End))
		comment := strings.TrimSpace(rest.Text())
		if len(comment) < 2 || comment[0] != '#' || comment[1] < '0' || comment[1] > '9' {
			continue
		}
		whole := bullet.Value + strings.TrimRight(rest.Text(), " \t")
		pass.Report(lint.Problem{
			At: at.File.Span(rest.Start+strings.IndexByte(rest.Text(), '#'), rest.End), Help: "put the whole bullet in quotes",
			Message: fmt.Sprintf("YAML reads this as a comment, so the published description would end at %q", wording.Clip(bullet.Value, 60)),
			Fix:     []sweep.Edit{{At: at.File.Span(at.Start, rest.End), Text: yamldoc.Quote(whole)}},
		})
	}
}

// checkCommentAbove offers to move the comment below the entry's last line, where the merge tools take it for a part of the entry.
func checkCommentAbove(pass *lint.Pass, entry *sweep.Entry, comments yamldoc.Span) {
	if comments.Start == comments.End {
		return
	}
	file := comments.File
	problem := lint.Problem{
		At: comments.FirstLine(), Related: entry.Span(), Advisory: true,
		Message: "this comment stands above a new entry" + refused, Help: "indent it below the entry's last line, or make it a bullet",
	}
	// An ignore comment applies to what follows it, so it cannot be moved.
	if end := entrylines.Core(entry.Block).End; !strings.Contains(comments.Text(), "sweeplint:ignore") && strings.HasSuffix(file.Text[:end], "\n") {
		var moved strings.Builder
		for line := range strings.Lines(comments.Text()) {
			moved.WriteString("  " + strings.TrimLeft(line, " "))
		}
		problem.Fix = []sweep.Edit{{At: comments}, sweep.Insert(file, end, moved.String())}
	}
	pass.Report(problem)
}
