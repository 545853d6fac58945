// Package coverage matches a change's new changelog entries with the configs that they name.
package coverage

import (
	"slices"

	"github.com/sweeplint/sweeplint/internal/changelog/entrytext"
	"github.com/sweeplint/sweeplint/lint"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/sweep/diff"
)

// Entries returns the changelog entries that may cover the change's config edits.
// If the changelog is missing or unreadable, it lists the rule as skipped and returns false.
func Entries(pass *lint.Pass, change *diff.Change) (diff.Coverage, bool) {
	lint.SkipUnknown(pass, change)
	switch {
	case !change.Head.HasChangelog:
		pass.Skip("there is no %s", change.Head.Changelog.Path)
	case change.Changelog().Unreadable():
		pass.Skip("a new changelog entry cannot be read")
	default:
		return change.Changelog().Coverage(), true
	}
	return nil, false
}

// A Pair is one config in the base and in the head. Old is nil for an added config.
type Pair struct{ Old, New *sweep.Config }

// Configs returns the configs that an entry names.
// It returns nil if a config is unreadable or a key is unknown, since the entry's description may be about that config.
func Configs(pass *lint.Pass, entry *sweep.Entry) []Pair {
	change := lint.Change.Of(pass)
	if entry.Malformed || entry.Retired {
		return nil
	}
	for _, key := range entry.Keys {
		if !change.Head.Matches(key.Value) {
			return nil
		}
	}
	var pairs []Pair
	for _, config := range change.Head.Configs(change.Head.KeysOf(entry)) {
		old := change.Before(config.Key)
		oldIsMalformed := old != nil && old.Malformed
		if config.Malformed || oldIsMalformed || slices.Contains(change.Unknown(), config.Key) {
			pass.Skip("config %s cannot be read on both sides", config.Key)
			return nil
		}
		pairs = append(pairs, Pair{old, config})
	}
	return pairs
}

// Meant returns the configs that a bullet describes:
// the keys that a drafted bullet names, or all configs for any other bullet.
func Meant(pairs []Pair, bullet string) []Pair {
	keys := entrytext.Subjects(bullet)
	if keys == nil {
		return pairs
	}
	var meant []Pair
	for _, pair := range pairs {
		if slices.Contains(keys, pair.New.Key) {
			meant = append(meant, pair)
		}
	}
	return meant
}
