// Package fix applies byte edits until nothing fixable is left, and writes the result safely.
package fix

import (
	"cmp"
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// A Batch is a set of edits that do not get in each other's way.
type Batch struct {
	edits map[*yamldoc.File][]sweep.Edit // sorted
}

// Add takes all of a fix's edits or, if one clashes with those taken so far, none.
func (b *Batch) Add(edits []sweep.Edit) bool {
	if b.edits == nil {
		b.edits = map[*yamldoc.File][]sweep.Edit{}
	}
	for _, edit := range edits {
		taken := b.edits[edit.At.File]
		i, same := slices.BinarySearchFunc(taken, edit, compareEdits)
		if !same && (i > 0 && clash(taken[i-1], edit) || i < len(taken) && clash(edit, taken[i])) {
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

// clash reports whether two edits, in order, overlap or touch. Whole lines may
// be inserted at one place, where they go in sorted, as the lock file needs.
func clash(a, b sweep.Edit) bool {
	return a.At.End >= b.At.Start && (a.At != b.At || !insertsLines(a) || !insertsLines(b))
}

func insertsLines(edit sweep.Edit) bool {
	at := edit.At
	return at.Start == at.End && strings.HasSuffix(edit.Text, "\n") && (at.Start == 0 || at.File.Text[at.Start-1] == '\n')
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
