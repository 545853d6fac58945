package config

import (
	"fmt"

	"github.com/sweeplint/sweeplint/internal/learn/source"
	"github.com/sweeplint/sweeplint/sweep/imageref"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// EngineCommits are the commits that the user has stated for images.
type EngineCommits []engineCommit

type engineCommit struct {
	image imageref.Image
	ref   source.Ref
}

// Of returns an image's commit, in whichever spelling it was stated. A statement with the image's digest beats one for its tag.
func (all EngineCommits) Of(image imageref.Image) (ref source.Ref, ok bool) {
	for _, stated := range all {
		switch {
		case image.Digest != "" && stated.image.Digest == image.Digest:
			return stated.ref, true
		case stated.image.Name() == image.Name() && (stated.image.Digest == "" || image.Digest == "" && !ok):
			ref = stated.ref
			ok = true
		}
	}
	return ref, ok
}

func (d *decoder) engineCommits(node yamldoc.Node) (all EngineCommits) {
	for key, value := range d.mapping(node).Fields() {
		image, err := imageref.Parse(key.Text())
		if err != nil {
			d.fail(key, fmt.Sprintf("%q is no image reference: %v", key.Text(), err), "write the image as a config does")
			continue
		}
		ref, ok := source.ParseRef(d.text(value))
		if !ok {
			d.fail(value, fmt.Sprintf("%q is not a commit", value.Text()), "write at least 7 hex digits of its ID, or a release's tag such as v0.1.5")
			continue
		}
		all = append(all, engineCommit{image, ref})
	}
	return all
}
