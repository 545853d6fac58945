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

// checkCutBullets reports an unquoted bullet that contains a reference such as #123, which YAML reads as a comment.
func checkCutBullets(pass *lint.Pass, entry *sweep.Entry) {
	for _, bullet := range entry.Description {
		at := bullet.Span()
		firstByte := at.Text()[:min(1, len(at.Text()))]
		isPlainScalar := !strings.ContainsAny(firstByte, `"'|>`)
		if !entry.Block.Contains(at) || !isPlainScalar || entry.Node.Get("description").IsFlow() {
			continue
		}
		rest := at.File.Span(at.End, max(at.End, at.File.LineAt(at.End).End))
		comment := strings.TrimSpace(rest.Text())
		if len(comment) < 2 || comment[0] != '#' || comment[1] < '0' || comment[1] > '9' {
			continue
		}
		whole := bullet.Value + strings.TrimRight(rest.Text(), " \t")
		pass.Report(lint.Problem{
			At:   at.File.Span(rest.Start+strings.IndexByte(rest.Text(), '#'), rest.End),
			Help: "put the whole bullet in quotes",
			Message: fmt.Sprintf("YAML reads this as a comment, so the published description would end at %q",
				wording.Clip(bullet.Value, 60)),
			Fix: []sweep.Edit{{At: at.File.Span(at.Start, rest.End), Text: yamldoc.Quote(whole)}},
		})
	}
}

// checkCommentAbove reports a comment above a new entry.
// The fix moves the comment below the entry's last line, where the merge tools treat the comment as part of the entry.
func checkCommentAbove(pass *lint.Pass, entry *sweep.Entry, comments yamldoc.Span) {
	if comments.Start == comments.End {
		return
	}
	file := comments.File
	problem := lint.Problem{
		At:       comments.FirstLine(),
		Related:  entry.Span(),
		Advisory: true,
		Message:  "this comment stands above a new entry" + refused,
		Help:     "indent it below the entry's last line, or make it a bullet",
	}
	// An ignore comment applies to the YAML below it, so moving the comment would change its meaning.
	isIgnore := strings.Contains(comments.Text(), "sweeplint:ignore")
	end := entrylines.Core(entry.Block).End
	if !isIgnore && strings.HasSuffix(file.Text[:end], "\n") {
		var moved strings.Builder
		for line := range strings.Lines(comments.Text()) {
			moved.WriteString("  " + strings.TrimLeft(line, " "))
		}
		problem.Fix = []sweep.Edit{{At: comments}, sweep.Insert(file, end, moved.String())}
	}
	pass.Report(problem)
}
