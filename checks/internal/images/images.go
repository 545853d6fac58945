// Package images holds what the rules on images share.
package images

import (
	"cmp"
	"slices"

	"github.com/sweeplint/sweeplint/internal/describe/imagetext"
	"github.com/sweeplint/sweeplint/lint"
	"github.com/sweeplint/sweeplint/sweep"
)

// Valid returns the image uses to judge that are references. The others are image-reference's.
func Valid(view lint.View) []sweep.ImageUse {
	return slices.DeleteFunc(view.Images(), func(use sweep.ImageUse) bool { return use.Err != nil })
}

// Editable is Valid without the configs of an append-only entry, whose images must stay to the letter.
func Editable(view lint.View) []sweep.ImageUse {
	return slices.DeleteFunc(Valid(view), func(use sweep.ImageUse) bool {
		return view.Change() != nil && view.Change().Changelog().AppendsTo(use.Config.Key)
	})
}

// ReportUnpinned offers each image without a digest to describe, together with
// the digest that the change dropped from it, if any. It reports the problems
// that describe accepts, with the fix that pins them where a registry can be asked.
func ReportUnpinned(pass *lint.Pass, describe func(use sweep.ImageUse, dropped string) (lint.Problem, bool)) {
	view := lint.Side.Of(pass)
	var uses []sweep.ImageUse
	var problems []lint.Problem
	for _, use := range Editable(view) {
		if use.Pinned() != "" {
			continue
		}
		if problem, ok := describe(use, droppedDigest(view, use)); ok {
			uses, problems = append(uses, use), append(problems, problem)
		}
	}
	var answers []lint.Resolution
	if lookup := lint.OptionalRegistry.Of(pass); lookup != nil && !view.IsBase() {
		answers = AskTags(lookup, uses)
	}
	pins := NewPins(pass)
	for i, answer := range answers {
		if answer.Status == lint.Found {
			pins.Add(uses[i], answer.Digest)
		}
	}
	for i, use := range uses {
		problem := problems[i]
		problem.At, problem.Key = use.At, use.Config.Key
		problem.Help = cmp.Or(problem.Help, "run sweeplint pin, which looks the digest up")
		if answers != nil && answers[i].Status == lint.Found {
			problem.Fix, _ = pins.Edits(use)
			problem.Help = "--online --fix pins it to " + answers[i].Digest
		}
		pass.Report(problem)
	}
}

// NewPins returns an empty set of pins that follows the user's settings.
func NewPins(pass *lint.Pass) *imagetext.Pins {
	return imagetext.NewPins(func(config *sweep.Config) bool { return imagetext.Pin.Value(pass, config) == "lock" })
}

// droppedDigest returns the digest that the base had for the same tag, unless it also had that tag without one.
func droppedDigest(view lint.View, use sweep.ImageUse) (digest string) {
	if view.Change() == nil || view.IsBase() || view.Change().Before(use.Config.Key) == nil {
		return ""
	}
	for _, old := range view.Change().Before(use.Config.Key).Images() {
		if old.Err == nil && old.Field == use.Field && old.Image.Name() == use.Image.Name() {
			if digest = old.Pinned(); digest == "" {
				break
			}
		}
	}
	return digest
}

// AskTags looks up where each image's tag points now.
func AskTags(lookup lint.Lookup, uses []sweep.ImageUse) []lint.Resolution {
	queries := make([]lint.Query, len(uses))
	for i, use := range uses {
		queries[i] = lint.TagQuery(use.Image)
	}
	return lookup(queries...)
}

// Answered reports whether the registry said found or absent, and lists the image as skipped if not.
func Answered(pass *lint.Pass, use sweep.ImageUse, answer lint.Resolution) bool {
	answered := answer.Status == lint.Found || answer.Status == lint.Absent
	if !answered {
		pass.SkipAt(use.At, "could not check %s: %s", use.Image.Name(), answer.Reason)
	}
	return answered
}
