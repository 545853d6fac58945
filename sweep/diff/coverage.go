package diff

import (
	"slices"

	"github.com/sweeplint/sweeplint/sweep"
)

// A Coverage is a set of changelog entries, and answers which of them make which configs run.
type Coverage []*sweep.Entry

// Coverage returns the entries that can account for the change's config edits.
func (c *ChangelogChange) Coverage() Coverage { return slices.Concat(c.Inherited, c.Added) }

// Where returns the entries for which test holds.
func (c Coverage) Where(test func(*sweep.Entry) bool) Coverage {
	return slices.DeleteFunc(slices.Clone(c), func(e *sweep.Entry) bool { return !test(e) })
}

// Naming returns the entries that name a config to sweep it, whatever scenario types they select.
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
	return slices.DeleteFunc(slices.Clone(change.Effects), func(effect Effect) bool { return len(c.Of(change.Key(), effect.ScenarioType)) > 0 })
}

// OnlyDrops reports whether there are effects, and all of them just take points away.
func OnlyDrops(effects []Effect) bool {
	return len(effects) > 0 && !slices.ContainsFunc(effects, func(effect Effect) bool { return !effect.OnlyDrops })
}
