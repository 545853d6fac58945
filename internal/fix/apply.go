// Package fix applies byte edits until nothing fixable is left, and writes the result safely.
package fix

import (
	"cmp"
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// A Batch is a set of edits that do not overlap, and so can be applied together.
type Batch struct {
	edits map[*yamldoc.File][]sweep.Edit // each file's edits, sorted by position
}

// Add adds all edits of a fix to the batch and returns true. If any edit overlaps an earlier edit, it adds none.
func (b *Batch) Add(edits []sweep.Edit) bool {
	if b.edits == nil {
		b.edits = map[*yamldoc.File][]sweep.Edit{}
	}
	for _, edit := range edits {
		taken := b.edits[edit.At.File]
		i, same := slices.BinarySearchFunc(taken, edit, compareEdits)
		clashesWithPrevious := i > 0 && clash(taken[i-1], edit)
		clashesWithNext := i < len(taken) && clash(edit, taken[i])
		clashes := clashesWithPrevious || clashesWithNext
		if clashes && !same {
			return false
		}
	}
	for _, edit := range edits {
		taken := b.edits[edit.At.File]
		if i, same := slices.BinarySearchFunc(taken, edit, compareEdits); !same {
			b.edits[edit.At.File] = slices.Insert(taken, i, edit)
		}
	}
	return true
}

func compareEdits(a, b sweep.Edit) int {
	return cmp.Or(a.At.Start-b.At.Start, a.At.End-b.At.End, strings.Compare(a.Text, b.Text))
}

// clash reports whether two edits, given in order, overlap or touch.
// Insertions of whole lines at the same offset do not clash: they are applied in sorted order, as the lock file needs.
func clash(a, b sweep.Edit) bool {
	bothInsertLines := a.At == b.At && insertsLines(a) && insertsLines(b)
	return a.At.End >= b.At.Start && !bothInsertLines
}

func insertsLines(edit sweep.Edit) bool {
	at := edit.At
	atLineStart := at.Start == 0 || at.File.Text[at.Start-1] == '\n'
	return at.Start == at.End && atLineStart && strings.HasSuffix(edit.Text, "\n")
}

// Apply returns the new text of each edited file, by path.
func (b *Batch) Apply() map[string]string {
	texts := map[string]string{}
	for file, edits := range b.edits {
		var out strings.Builder
		out.Grow(len(file.Text) + len(file.Text)/16)
		at := 0
		for _, edit := range edits {
			out.WriteString(file.Text[at:max(at, edit.At.Start)])
			out.WriteString(edit.Text)
			at = max(at, edit.At.End)
		}
		out.WriteString(file.Text[at:])
		texts[file.Path] = out.String()
	}
	return texts
}
