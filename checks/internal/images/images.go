// Package images has the helpers that the rules on images share.
package images

import (
	"cmp"
	"slices"

	"github.com/sweeplint/sweeplint/internal/bump/imagetext"
	"github.com/sweeplint/sweeplint/lint"
	"github.com/sweeplint/sweeplint/sweep"
)

// Valid returns the images to check that parse as references. The image-reference rule reports the images that do not parse.
func Valid(view lint.View) []sweep.ImageUse {
	return slices.DeleteFunc(view.Images(), func(use sweep.ImageUse) bool { return use.Err != nil })
}

// Editable returns the valid images that a fix may edit.
// It leaves out the configs of an append-only entry, whose images must stay exactly as written.
func Editable(view lint.View) []sweep.ImageUse {
	return slices.DeleteFunc(Valid(view), func(use sweep.ImageUse) bool {
		return view.Change() != nil && view.Change().Changelog().AppendsTo(use.Config.Key)
	})
}

// FixApplies reports whether a rule's finding on an image will be shown, so that --fix applies its fix.
// Only then may the fixes of other configs rely on the image's new text.
func FixApplies(view lint.View, rule string, use sweep.ImageUse) bool {
	if view.IsBase() || view.Silences(rule, use.Config, use.At) {
		return false
	}
	if view.All() || view.Change().Before(use.Config.Key) == nil {
		return true
	}
	return !slices.ContainsFunc(view.Change().Before(use.Config.Key).Images(), func(old sweep.ImageUse) bool {
		return old.Field == use.Field && old.Text == use.Text && old.Pinned() == use.Pinned()
	})
}

// ReportUnpinned calls describe for each image without a digest, passing any digest that the change removed from the image.
// It reports the problems for which describe returns true. Online, each problem gets a fix that pins the image.
func ReportUnpinned(pass *lint.Pass, rule string, describe func(use sweep.ImageUse, dropped string) (lint.Problem, bool)) {
	view := lint.Side.Of(pass)
	var uses []sweep.ImageUse
	var problems []lint.Problem
	for _, use := range Editable(view) {
		if use.Pinned() != "" {
			continue
		}
		if problem, ok := describe(use, droppedDigest(view, use)); ok {
			uses = append(uses, use)
			problems = append(problems, problem)
		}
	}
	answers := make([]lint.Resolution, len(uses))
	if lookup := lint.OptionalRegistry.Of(pass); lookup != nil && !view.IsBase() {
		answers = AskTags(lookup, uses)
	}
	pins := NewPins(pass)
	for i, use := range uses {
		if answers[i].Status != lint.Found {
			continue
		}
		if FixApplies(view, rule, use) && mayPin(view, rule, pins, use) {
			pins.Add(use, answers[i].Digest)
		}
	}
	for i, use := range uses {
		problem := problems[i]
		problem.At = use.At
		problem.Key = use.Config.Key
		problem.Help = cmp.Or(problem.Help, "run sweeplint pin, which looks the digest up")
		OfferPin(&problem, pins, use, answers[i].Digest)
		pass.Report(problem)
	}
}

// mayPin reports whether a fix may add a digest to an image.
// Where image-unpinned is off, the runner may be unable to import an image by digest.
func mayPin(view lint.View, rule string, pins *imagetext.Pins, use sweep.ImageUse) bool {
	const unpinned = "image-unpinned"
	if rule == unpinned || pins.InLock(use) || droppedDigest(view, use) != "" {
		return true
	}
	return !view.IsOff(unpinned, use.Config)
}

// OfferPin gives a problem the fix that pins an image, if pins contains the image.
// If other configs share the image's line, the help says why there is no fix.
func OfferPin(problem *lint.Problem, pins *imagetext.Pins, use sweep.ImageUse, digest string) {
	problem.Fix, _ = pins.Edits(use)
	if others := pins.SharedWith(use); len(others) > 0 {
		problem.Help = SharingHelp(use, others)
	} else if len(problem.Fix) > 0 {
		problem.Help = "--online --fix pins it to " + digest
	}
}

// SharingHelp returns the help that says why --fix does not edit an image that other configs read through a YAML alias.
func SharingHelp(use sweep.ImageUse, others []string) string {
	return imagetext.DescribeSharing(use, others) + "; give each its own line"
}

// NewPins returns an empty set of pins that follows the user's settings.
func NewPins(pass *lint.Pass) *imagetext.Pins {
	view := lint.Side.Of(pass)
	pinsInLock := func(config *sweep.Config) bool { return imagetext.Pin.Value(pass, config) == "lock" }
	return imagetext.NewPins(view.Snapshot, view.Change(), pinsInLock)
}

// droppedDigest returns the digest that the base's config had for the same tag.
// It returns "" if the base also had that tag without a digest.
func droppedDigest(view lint.View, use sweep.ImageUse) (digest string) {
	before := view.BaseConfig(use.Config)
	if before == nil {
		return ""
	}
	for _, old := range before.Images() {
		if old.Err == nil && old.Field == use.Field && old.Image.Name() == use.Image.Name() {
			digest = old.Pinned()
			if digest == "" {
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

// Answered reports whether the registry said that an image exists or is absent.
// For any other answer, it lists the image as skipped.
func Answered(pass *lint.Pass, use sweep.ImageUse, answer lint.Resolution) bool {
	answered := answer.Status == lint.Found || answer.Status == lint.Absent
	if !answered {
		pass.SkipAt(use.At, "could not check %s: %s", use.Image.Name(), answer.Reason)
	}
	return answered
}
