package jobs

import (
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/sweep/imageref"
	"github.com/sweeplint/sweeplint/sweep/srt"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// NamesOtherImage reports whether a value of the recipe is an image, and none of the config's. One without a slash is an alias.
func (j Job) NamesOtherImage(node yamldoc.Node) (imageref.Image, bool) {
	named, err := srt.Container{Node: node}.Image()
	uses := j.Config.Images()
	return named, err == nil && strings.Contains(node.Text(), "/") && len(uses) > 0 &&
		!slices.ContainsFunc(uses, func(use sweep.ImageUse) bool { return use.Err != nil || use.Image.Same(named) })
}

// BaseConfig returns the job's config as the base has it, or nil. It is nil too while the base itself is judged.
func (j Job) BaseConfig() *sweep.Config {
	if j.View.Change() == nil || j.View.IsBase() {
		return nil
	}
	return j.View.Change().Before(j.Config.Key)
}

// CarryNewImage returns the edits that write the config's image over stale in the job's recipe, if that is what
// the base's config and recipe both had. Where the recipe's changed, it is not clear which is meant.
func (j Job) CarryNewImage(stale imageref.Image) []sweep.Edit {
	use, replaced := j.Replacement(stale)
	if !replaced {
		return nil
	}
	edits, _ := j.moves.Carry(use)
	path := j.View.Snapshot.RealPath(j.Ref.Path)
	return slices.DeleteFunc(edits, func(edit sweep.Edit) bool { return edit.At.File.Path != path })
}

// Replacement returns the config's image that stands where the base had old.
func (j Job) Replacement(old imageref.Image) (sweep.ImageUse, bool) {
	if j.BaseConfig() == nil {
		return sweep.ImageUse{}, false
	}
	for _, was := range j.BaseConfig().Images() {
		for _, use := range j.Config.Images() {
			if was.Err == nil && was.Image.Same(old) && use.Err == nil && use.Field == was.Field && !use.Image.SameBuild(old) {
				return use, true
			}
		}
	}
	return sweep.ImageUse{}, false
}

// ReplacesImage reports whether the base's config has an image that the job's config no longer has.
func (j Job) ReplacesImage() bool {
	return j.BaseConfig() != nil && slices.ContainsFunc(j.BaseConfig().Images(), func(was sweep.ImageUse) bool {
		return !slices.ContainsFunc(j.Config.Images(), func(use sweep.ImageUse) bool { return use.Text == was.Text })
	})
}
