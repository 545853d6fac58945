package yamlsyntax

import (
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/lint"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// A tabFixer builds fixes that remove all stray tabs of a file, old tabs too, since upstream cannot load the file while any
// stray tab remains.
type tabFixer struct {
	view  lint.View
	files map[*yamldoc.File]*fileFix
}

type fileFix struct {
	edits   []sweep.Edit
	offered int
}

// maxOffers limits how many findings carry the fix for the whole file, so that the output does not grow with the square of
// the tabs. Later findings fix only their own block.
const maxOffers = 20

func (t tabFixer) fix(block *yamldoc.Block) []sweep.Edit {
	own := editsOf(block)
	if len(own) == 0 || t.view.IsBase() {
		return nil
	}
	whole := t.files[block.File]
	if whole == nil {
		whole = &fileFix{edits: slices.Concat(own, t.editsBeside(block))}
		slices.SortFunc(whole.edits, func(a, b sweep.Edit) int { return a.At.Start - b.At.Start })
		whole.edits = slices.Compact(whole.edits)
		t.files[block.File] = whole
	}
	whole.offered++
	if whole.offered > maxOffers {
		return own
	}
	return whole.edits
}

// editsBeside returns the tab fixes for the other blocks of the same master or changelog.
func (t tabFixer) editsBeside(block *yamldoc.Block) (edits []sweep.Edit) {
	for _, other := range slices.Concat(t.view.Snapshot.ConfigBlocks(), t.view.Snapshot.EntryBlocks()) {
		if other.File == block.File && other != block && strings.Contains(other.Text(), "\t") {
			edits = append(edits, editsOf(other)...)
		}
	}
	return edits
}

func editsOf(block *yamldoc.Block) (edits []sweep.Edit) {
	if err := block.Err(); err != nil {
		for at, text := range err.Fix() {
			edits = append(edits, sweep.Edit{At: at, Text: text})
		}
	}
	return edits
}
