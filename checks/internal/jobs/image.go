package jobs

import (
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/sweep"
)

// NamesOtherImage reports whether a value of the recipe is an image, and none of the config's. One without a slash is an alias.
func (j Job) NamesOtherImage(node sweep.Node) (sweep.Image, bool) {
	named, err := sweep.ParseImage(node.Text())
	uses := j.Config.Images()
	return named, err == nil && strings.Contains(node.Text(), "/") && len(uses) > 0 &&
		!slices.ContainsFunc(uses, func(use sweep.ImageUse) bool { return use.Err != nil || use.Image.Same(named) })
}

// CarryNewImage returns the edits that write the config's image over stale, if that is what
// the base's config and recipe both had. Where the recipe's changed, it is not clear which is meant.
func (j Job) CarryNewImage(stale sweep.Image) []sweep.Edit {
	change := j.View.Change()
	if change == nil || j.View.IsBase() || change.Before(j.Config.Key) == nil {
		return nil
	}
	if old, err := sweep.ParseImage(change.Before(j.Config.Key).Image.Value); err != nil || !old.Same(stale) {
		return nil
	}
	use, moves := j.Config.Images()[0], sweep.ImageMoves{}
	use.Image = stale
	moves.Add(use, use.Text)
	edits, _ := moves.Carry(use)
	file := j.View.Snapshot.File(j.Ref.Path)
	return slices.DeleteFunc(edits, func(edit sweep.Edit) bool { return edit.At.File != file })
}
