package config

import (
	"fmt"

	"github.com/sweeplint/sweeplint/internal/learn/source"
	"github.com/sweeplint/sweeplint/sweep/imageref"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// EngineCommits is the setting engine-commits, in which the user states the engine commit that each image was built from.
type EngineCommits []engineCommit

type engineCommit struct {
	image imageref.Image
	ref   source.Ref
}

// Of returns the engine commit stated for an image, in any spelling of the image. An entry with the image's digest is preferred to an entry for its tag.
func (all EngineCommits) Of(image imageref.Image) (ref source.Ref, found bool) {
	for _, stated := range all {
		if image.Digest != "" && stated.image.Digest == image.Digest {
			return stated.ref, true
		}
		if stated.image.Name() != image.Name() {
			continue
		}
		// An entry with a digest also serves the same tag without a digest, unless another entry matches.
		isFallback := image.Digest == "" && !found
		if stated.image.Digest == "" || isFallback {
			ref = stated.ref
			found = true
		}
	}
	return ref, found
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
