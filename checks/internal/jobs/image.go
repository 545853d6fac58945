package jobs

import (
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/sweep/imageref"
	"github.com/sweeplint/sweeplint/sweep/srt"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// NamesOtherImage reports whether a value of the recipe names an image that the config does not have.
// A value without a slash is an alias that a launcher resolves, and is not compared.
func (j Job) NamesOtherImage(node yamldoc.Node) (imageref.Image, bool) {
	named, err := srt.Container{Node: node}.Image()
	if err != nil || !strings.Contains(node.Text(), "/") {
		return named, false
	}
	uses := j.Config.Images()
	mayBeSame := func(use sweep.ImageUse) bool { return use.Err != nil || use.Image.Same(named) }
	return named, len(uses) > 0 && !slices.ContainsFunc(uses, mayBeSame)
}

// BaseConfig returns the base's version of the job's config.
// It returns nil for a new config, and while the base itself is checked.
func (j Job) BaseConfig() *sweep.Config { return j.View.BaseConfig(j.Config) }

// CarryNewImage returns the edits that replace a stale image in the job's recipe with the config's new image.
// There are edits only if the base's config and recipe both had the stale image; otherwise the intended image is unclear.
func (j Job) CarryNewImage(stale imageref.Image) []sweep.Edit {
	use, replaced := j.Replacement(stale)
	if !replaced {
		return nil
	}
	edits, _ := j.moves.Carry(use)
	path := j.View.Snapshot.RealPath(j.Ref.Path)
	return slices.DeleteFunc(edits, func(edit sweep.Edit) bool { return edit.At.File.Path != path })
}

// Replacement returns the image that the config now has in the field where the base had the old image.
func (j Job) Replacement(old imageref.Image) (sweep.ImageUse, bool) {
	if j.BaseConfig() == nil {
		return sweep.ImageUse{}, false
	}
	for _, was := range j.BaseConfig().Images() {
		if was.Err != nil || !was.Image.Same(old) {
			continue
		}
		for _, use := range j.Config.Images() {
			if use.Err == nil && use.Field == was.Field && !use.Image.SameBuild(old) {
				return use, true
			}
		}
	}
	return sweep.ImageUse{}, false
}

// ReplacesImage reports whether the base's config has an image that the job's config no longer has.
func (j Job) ReplacesImage() bool {
	if j.BaseConfig() == nil {
		return false
	}
	for _, was := range j.BaseConfig().Images() {
		if !slices.ContainsFunc(j.Config.Images(), func(use sweep.ImageUse) bool { return use.Text == was.Text }) {
			return true
		}
	}
	return false
}
