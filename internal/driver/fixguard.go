package driver

import (
	"io/fs"

	"github.com/sweeplint/sweeplint/lint"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// StrayFix starts the reason under which a fix for the base's text is listed as skipped.
const StrayFix = "a fix edits a text that is not the head's "

// A fixGuard keeps one rule's fixes to the head's files. A fix is applied to the text that its
// spans lie in, so a fix in the base would write the base's text over the user's work.
type fixGuard struct {
	head    *sweep.Snapshot
	outcome *lint.Outcome
	// The last fix and its checked form are remembered, because many problems may share one large fix.
	last, checked []sweep.Edit
}

// atHead returns the fix with its edits in the head's files. It returns no edits if any is meant for another text.
func (g *fixGuard) atHead(fix []sweep.Edit) []sweep.Edit {
	if len(fix) == 0 {
		return nil
	}
	if len(fix) != len(g.last) || &fix[0] != &g.last[0] {
		g.last = fix
		g.checked = g.check(fix)
	}
	return g.checked
}

func (g *fixGuard) check(fix []sweep.Edit) []sweep.Edit {
	checked := make([]sweep.Edit, len(fix))
	for i, edit := range fix {
		checkRange(edit.At)
		file := g.headVersion(edit.At.File)
		if file == nil {
			g.outcome.Skip(lint.Skipped{Reason: StrayFix + edit.At.File.Path + ", so it is not offered; report this to the rule's authors"})
			return nil
		}
		checked[i] = sweep.Edit{At: file.Span(edit.At.Start, edit.At.End), Text: edit.Text}
	}
	return checked
}

// headVersion returns the head's file with the same path and text as the given file, or nil.
func (g *fixGuard) headVersion(file *yamldoc.File) *yamldoc.File {
	switch {
	case !fs.ValidPath(file.Path):
	case g.head.Holds(file):
		return file
	case sweep.SameText(g.head.File(file.Path), file):
		return g.head.File(file.Path)
	}
	return nil
}
