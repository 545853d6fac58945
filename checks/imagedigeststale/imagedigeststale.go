// Package imagedigeststale implements the image-digest-stale rule.
package imagedigeststale

import (
	_ "embed"
	"fmt"

	"github.com/sweeplint/sweeplint/checks/internal/images"
	"github.com/sweeplint/sweeplint/internal/bump/imagetext"
	"github.com/sweeplint/sweeplint/lint"
	"github.com/sweeplint/sweeplint/sweep"
)

//go:embed doc.md
var doc string

const name = "image-digest-stale"

// Rule reports an image whose tag changes while its digest stays.
var Rule = &lint.Rule{
	Name:     name,
	Severity: lint.Error,
	Kind:     lint.ChangeRule,
	Doc:      doc,
	Requires: []lint.Requirement{lint.Change, lint.Side, lint.OptionalRegistry},
	Run:      run,
}

func run(pass *lint.Pass) {
	view := lint.Side.Of(pass)
	var uses, olds []sweep.ImageUse
	for _, use := range images.Valid(view) {
		if old, stale := imagetext.StaleDigest(view.Change().Before(use.Config.Key), use); stale {
			uses = append(uses, use)
			olds = append(olds, old)
		}
	}
	answers := make([]lint.Resolution, len(uses))
	if lookup := lint.OptionalRegistry.Of(pass); lookup != nil {
		answers = images.AskTags(lookup, uses)
	}
	pins := images.NewPins(pass)
	for i, answer := range answers {
		if answer.Status == lint.Found && answer.Digest != uses[i].Image.Digest && !view.Silences(name, uses[i].Config, uses[i].At) {
			pins.Add(uses[i], answer.Digest)
		}
	}
	for i, use := range uses {
		problem := lint.Problem{
			At:  use.At,
			Key: use.Config.Key,
			Message: fmt.Sprintf("the tag changes from %s to %s and the digest stays, so the old image would run under the new name",
				olds[i].Image.Tag, use.Image.Tag),
			Help: "run sweeplint pin; if both tags are one build, --online confirms it",
		}
		switch answer := answers[i]; {
		case answer.Status != lint.Found:
		case answer.Digest == use.Image.Digest:
			continue
		default:
			images.OfferPin(&problem, pins, use, answer.Digest)
		}
		pass.Report(problem)
	}
}
