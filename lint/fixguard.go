package lint

import (
	"io/fs"

	"github.com/sweeplint/sweeplint/sweep"
)

// A fixGuard keeps one pass's fixes to the head's files. A fix is applied to the text that its
// spans lie in, so one in the base would write the base's text over the user's work.
type fixGuard struct {
	pass *Pass
	// last is remembered because many problems may share one large fix.
	last, checked []sweep.Edit
}

// atHead returns the fix with its edits in the head's files, or none if one of them is meant for another text.
func (g *fixGuard) atHead(fix []sweep.Edit) []sweep.Edit {
	if len(fix) == 0 || g.pass.side.isBase {
		return nil
	}
	if len(fix) != len(g.last) || &fix[0] != &g.last[0] {
		g.last, g.checked = fix, g.check(fix)
	}
	return g.checked
}

func (g *fixGuard) check(fix []sweep.Edit) []sweep.Edit {
	head := g.pass.side.Head
	checked := make([]sweep.Edit, len(fix))
	for i, edit := range fix {
		checkRange(edit.At)
		file := edit.At.File
		switch {
		case !fs.ValidPath(file.Path):
		case head.Holds(file):
			checked[i] = edit
			continue
		case sweep.SameText(head.File(file.Path), file):
			checked[i] = sweep.Edit{At: head.File(file.Path).Span(edit.At.Start, edit.At.End), Text: edit.Text}
			continue
		}
		g.pass.Skip("%s%s, so it is not offered; report this to the rule's authors", StrayFix, file.Path)
		return nil
	}
	return checked
}

// StrayFix starts the reason under which a fix for the base's text is listed as skipped.
const StrayFix = "a fix edits a text that is not the head's "
