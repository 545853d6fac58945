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
	return slices.DeleteFunc(slices.Clone(change.Head.Keys()), func(key string) bool { return !keys[key] })
}

// Targets returns what a check needs to know for some of the head's configs: what they run on both sides, and the
// pinned srt-slurm. The change may be nil.
func Targets(head *sweep.Snapshot, change *diff.Change, keys []string) []Target {
	targets := slices.Concat(parallel.Map(keys, func(key string) []Target {
		own := TargetsOf(head, head.Config(key))
		if change != nil && change.Before(key) != nil {
			own = append(own, TargetsOf(change.Base, change.Before(key))...)
		}
		return own
	})...)
	sides := []*sweep.Snapshot{head}
	if change != nil {
		sides = append(sides, change.Base)
	}
	for _, side := range sides {
		if pin, ok := pinOf(side); ok {
			targets = append(targets, pin)
		}
	}
	return distinct(targets)
}

// TargetsOf returns the images that a config's jobs run, and the versions of Dynamo.
func TargetsOf(snapshot *sweep.Snapshot, config *sweep.Config) (targets []Target) {
	for _, launch := range launch.Of(snapshot, config) {
		targets = append(targets, Target{Source: launch.Engine, Image: launch.Image})
		if launch.Dynamo && launch.DynamoVersion != "" {
			targets = append(targets, Target{Source: source.Dynamo, Version: launch.DynamoVersion})
		}
	}
	// A config whose recipe is missing or broken needs its image once that is mended.
	if image, err := imageref.Parse(config.Image.Value); err == nil && len(targets) == 0 {
		targets = append(targets, Target{Source: cmp.Or(srt.EngineOf(config.Framework.Value), EngineOf(image)), Image: image})
	}
	return distinct(targets)
}

// distinct keeps the first of the targets that differ only in an image's spelling.
func distinct(targets []Target) []Target {
	seen := map[[3]string]bool{}
	return slices.DeleteFunc(targets, func(t Target) bool {
		key := [3]string{t.Source, t.Version, t.Image.Name() + t.Image.Digest}
		repeated := seen[key]
		seen[key] = true
		return repeated
	})
}
