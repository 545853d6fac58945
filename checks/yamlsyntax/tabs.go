package yamlsyntax

import (
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/lint"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// A tabFixer makes a finding's fix mend all stray tabs of its file, old ones
// too, since the file cannot be loaded while one is left.
type tabFixer struct {
	view  lint.View
	files map[*yamldoc.File]*fileFix
}

type fileFix struct {
	edits   []sweep.Edit
	offered int
}

// maxOffers keeps the output from growing with the square of the tabs. Later findings mend only their own block.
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
		whole.edits, t.files[block.File] = slices.Compact(whole.edits), whole
	}
	whole.offered++
	if whole.offered > maxOffers {
		return own
	}
	return whole.edits
}

// editsBeside returns the edits for the other blocks of a master or the changelog.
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
