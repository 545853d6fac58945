package learn

import (
	"cmp"
	"slices"

	"github.com/sweeplint/sweeplint/engine/launch"
	"github.com/sweeplint/sweeplint/internal/learn/source"
	"github.com/sweeplint/sweeplint/internal/support/parallel"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/sweep/diff"
	"github.com/sweeplint/sweeplint/sweep/imageref"
	"github.com/sweeplint/sweeplint/sweep/srt"
)

// ChangedKeys returns the keys of the head's configs that a change touches or sweeps.
func ChangedKeys(change *diff.Change) []string {
	keys := map[string]bool{}
	for _, config := range change.Configs() {
		keys[config.Key()] = true
	}
	for _, key := range change.Unknown() {
		keys[key] = true
	}
	for _, script := range change.Scripts() {
		for _, row := range script.Rows {
			keys[row.Config.Key] = true
		}
	}
	for _, entry := range change.Changelog().Added {
		for _, key := range change.Head.KeysOf(entry) {
			keys[key] = true
		}
	}
	isUnchanged := func(key string) bool { return !keys[key] }
	return slices.DeleteFunc(slices.Clone(change.Head.Keys()), isUnchanged)
}

// Targets returns what a check of the given head configs needs: the images and the versions of Dynamo that the
// configs run on both sides, and the pinned srt-slurm. The change may be nil.
func Targets(head *sweep.Snapshot, change *diff.Change, keys []string) []Target {
	targetsOfKey := func(key string) []Target {
		targets := TargetsOf(head, head.Config(key))
		if change != nil && change.Before(key) != nil {
			targets = append(targets, TargetsOf(change.Base, change.Before(key))...)
		}
		return targets
	}
	targets := slices.Concat(parallel.Map(keys, targetsOfKey)...)
	sides := []*sweep.Snapshot{head}
	if change != nil {
		sides = append(sides, change.Base)
	}
	for _, side := range sides {
		if pin, ok := pinnedSrtSlurm(side); ok {
			targets = append(targets, pin)
		}
	}
	return distinct(targets)
}

// TargetsOf returns the images and the versions of Dynamo that a config's jobs run.
func TargetsOf(snapshot *sweep.Snapshot, config *sweep.Config) []Target {
	targets := launchTargets(snapshot, config)
	// A config whose recipe is missing or broken has no launch, but will need its image once the recipe is repaired.
	if image, err := imageref.Parse(config.Image.Value); err == nil && len(targets) == 0 {
		engineName := cmp.Or(srt.EngineOf(config.Framework.Value), EngineOf(image))
		targets = append(targets, Target{Source: engineName, Image: image})
	}
	return distinct(targets)
}

// launchTargets returns the image and the version of Dynamo for each of a config's launches, with repeats.
func launchTargets(snapshot *sweep.Snapshot, config *sweep.Config) []Target {
	var targets []Target
	for _, l := range launch.Of(snapshot, config) {
		targets = append(targets, Target{Source: l.Engine, Image: l.Image})
		if l.Dynamo && l.DynamoVersion != "" {
			targets = append(targets, Target{Source: source.Dynamo, Version: l.DynamoVersion})
		}
	}
	return targets
}

// distinct removes repeated targets. Two spellings of one image count as the same target.
func distinct(targets []Target) []Target {
	type identity struct{ source, version, image, digest string }
	seen := map[identity]bool{}
	return slices.DeleteFunc(targets, func(t Target) bool {
		key := identity{t.Source, t.Version, t.Image.Name(), t.Image.Digest}
		isRepeated := seen[key]
		seen[key] = true
		return isRepeated
	})
}
