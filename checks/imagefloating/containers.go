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

// checkContainers reports recipe containers with a moving tag. The image under identity is exempt, because nothing pulls it.
func checkContainers(pass *lint.Pass) {
	view := lint.Side.Of(pass)
	for _, container := range images.Containers.Of(pass) {
		image, err := container.Image()
		if err != nil || container.Path == srt.IdentityContainer {
			continue
		}
		if image.Digest != "" || view.Snapshot.Lock().Digest(image) != "" {
			continue
		}
		// A container that repeats the config's unpinned image is reported at the config only.
		// In the base, the container is still recorded, so that its fault counts as old.
		isCopy := slices.ContainsFunc(container.Config.Images(), func(use sweep.ImageUse) bool {
			return use.Image.Digest == "" && use.Image.Same(image)
		})
		if isCopy && !view.IsBase() {
			continue
		}
		subject := container.Path + " " + image.String()
		if dropped := droppedDigest(view, container, image); dropped != "" {
			pass.Report(container.Problem(image.Name()+" without "+dropped,
				subject+" keeps its tag and loses its digest, so it now runs whatever the tag points to", "restore "+dropped))
		} else if image.Floats() {
			pass.Report(container.Problem(image.Name(),
				fmt.Sprintf("%s has no digest and the tag %s moves, so jobs of one sweep may run different builds",
					subject, cmp.Or(image.Tag, "latest")),
				"use a release or dated tag, or add the digest that sweeplint resolve prints"))
		}
	}
}

// droppedDigest returns the digest that the base's recipes had for the same field and tag.
// It returns "" if a recipe of the base had that tag without a digest.
func droppedDigest(view lint.View, container images.Container, image imageref.Image) (digest string) {
	before := view.BaseConfig(container.Config)
	if before == nil {
		return ""
	}
	for _, b := range before.Bindings() {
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
