package diff

import (
	"slices"

	"github.com/sweeplint/sweeplint/sweep"
)

// A Coverage is a list of changelog entries, with methods to find the entries that make a config run.
type Coverage []*sweep.Entry

// Coverage returns the entries that can cover the change's config edits: the added and the inherited entries.
func (c *ChangelogChange) Coverage() Coverage { return slices.Concat(c.Inherited, c.Added) }

// Where returns the entries that pass a test.
func (c Coverage) Where(test func(*sweep.Entry) bool) Coverage {
	return slices.DeleteFunc(slices.Clone(c), func(e *sweep.Entry) bool { return !test(e) })
}

// Naming returns the entries that name a config and do not retire it, whatever scenario types the entries select.
func (c Coverage) Naming(key string) Coverage {
	return c.Where(func(e *sweep.Entry) bool { return !e.Retired && e.Names(key) })
}

// Of returns the entries that make a scenario type of a config run.
func (c Coverage) Of(key, scenarioType string) Coverage {
	return c.Where(func(e *sweep.Entry) bool { return e.Covers(key, scenarioType) })
}

// Runs reports whether an entry makes the row run.
func (c Coverage) Runs(row *sweep.Row) bool { return len(c.Of(row.Config.Key, row.Scenario.Type)) > 0 }

// Missing returns the effects of a config's change that no entry covers.
func (c Coverage) Missing(change *ConfigChange) []Effect {
	isCovered := func(effect Effect) bool { return len(c.Of(change.Key(), effect.ScenarioType)) > 0 }
	return slices.DeleteFunc(slices.Clone(change.Effects), isCovered)
}

// OnlyDrops reports whether there is at least one effect, and every effect only removes points.
func OnlyDrops(effects []Effect) bool {
	return len(effects) > 0 && !slices.ContainsFunc(effects, func(effect Effect) bool { return !effect.OnlyDrops })
}
