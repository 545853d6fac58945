// Package imageunpinned implements the image-unpinned rule.
package imageunpinned

import (
	_ "embed"

	"github.com/sweeplint/sweeplint/checks/internal/images"
	"github.com/sweeplint/sweeplint/internal/bump/imagetext"
	"github.com/sweeplint/sweeplint/lint"
	"github.com/sweeplint/sweeplint/sweep"
)

//go:embed doc.md
var doc string

const name = "image-unpinned"

// Rule reports an image that has no digest, inline or in the lock file.
var Rule = &lint.Rule{
	Name:     name,
	Severity: lint.Warning,
	Kind:     lint.StateRule,
	Doc:      doc,
	Options:  []*lint.Option{imagetext.Pin},
	Requires: []lint.Requirement{lint.Side, lint.OptionalRegistry},
	Run:      run,
}

func run(pass *lint.Pass) {
	images.ReportUnpinned(pass, name, func(use sweep.ImageUse, dropped string) (lint.Problem, bool) {
		problem := lint.Problem{
			Value:   use.Image.Name(),
			Message: use.Text + " has no digest, so its tag can be pushed again and the results would not reproduce",
		}
		// image-floating reports moving tags and dropped digests instead.
		return problem, !use.Image.Floats() && dropped == ""
	})
}
