package imagefloating

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/sweeplint/sweeplint/checks/internal/images"
	"github.com/sweeplint/sweeplint/lint"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/sweep/imageref"
	"github.com/sweeplint/sweeplint/sweep/srt"
)

// checkContainers reports the images in recipes that move. The identity's image is only a label, and nothing pulls it.
func checkContainers(pass *lint.Pass) {
	view := lint.Side.Of(pass)
	for _, container := range images.Containers(pass) {
		image, err := container.Image()
		if err != nil || image.Digest != "" || container.Path == srt.IdentityContainer || view.Snapshot.Lock().Digest(image) != "" {
			continue
		}
		// A copy of an image that has no digest in the config is reported there. In the base it still counts as an old fault.
		isCopy := slices.ContainsFunc(container.Config.Images(), func(use sweep.ImageUse) bool { return use.Image.Digest == "" && use.Image.Same(image) })
		if isCopy && !view.IsBase() {
			continue
		}
		subject := container.Path + " " + image.String()
		if dropped := droppedDigest(view, container, image); dropped != "" {
			pass.Report(container.Problem(image.Name()+" without "+dropped,
				subject+" keeps its tag and loses its digest, so it now runs whatever the tag points to", "restore "+dropped))
		} else if image.Floats() {
			pass.Report(container.Problem(image.Name(),
				fmt.Sprintf("%s has no digest and the tag %s moves, so jobs of one sweep may run different builds", subject, cmp.Or(image.Tag, "latest")),
				"use a release or dated tag, or add the digest that sweeplint resolve prints"))
		}
	}
}

// droppedDigest returns the digest that the base's recipes had in the same field for the same tag, unless they also had that tag without one.
func droppedDigest(view lint.View, container images.Container, image imageref.Image) (digest string) {
	if view.Change() == nil || view.IsBase() || view.Change().Before(container.Config.Key) == nil {
		return ""
	}
	for _, b := range view.Change().Before(container.Config.Key).Bindings() {
		for _, other := range b.Recipe.Containers() {
			old, err := other.Image()
			if err != nil || other.Path != container.Path || old.Name() != image.Name() {
				continue
			}
			if old.Digest == "" {
				return ""
			}
			digest = old.Digest
		}
	}
	return digest
}
