// Package imagefloating implements the image-floating rule.
package imagefloating

import (
	"cmp"
	_ "embed"
	"fmt"

	"github.com/sweeplint/sweeplint/checks/internal/images"
	"github.com/sweeplint/sweeplint/lint"
	"github.com/sweeplint/sweeplint/sweep"
)

//go:embed doc.md
var doc string

const name = "image-floating"

// Rule reports an image with a moving tag, such as latest, and no digest, and an image that loses its digest.
var Rule = &lint.Rule{
	Name:     name,
	Severity: lint.Error,
	Kind:     lint.StateRule,
	Doc:      doc,
	Requires: []lint.Requirement{lint.Side, images.Containers, lint.OptionalRegistry},
	Run:      run,
}

func run(pass *lint.Pass) {
	images.ReportUnpinned(pass, name, func(use sweep.ImageUse, dropped string) (lint.Problem, bool) {
		if dropped != "" {
			return lint.Problem{
				Value:   use.Image.Name() + " without " + dropped,
				Message: use.Text + " keeps its tag and loses its digest, so it now runs whatever the tag points to",
				Help:    "restore " + dropped + ", or run sweeplint pin to take the tag's current digest",
			}, true
		}
		return lint.Problem{
			Value: use.Image.Name(),
			Message: fmt.Sprintf("%s has no digest and the tag %s moves, so jobs of one sweep may run different builds",
				use.Text, cmp.Or(use.Image.Tag, "latest")),
			Help: "use a release or dated tag, or run sweeplint pin",
		}, use.Image.Floats()
	})
	checkContainers(pass)
}
