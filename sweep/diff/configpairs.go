package diff

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/sweeplint/sweeplint/internal/support/parallel"
	"github.com/sweeplint/sweeplint/internal/support/sets"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/sweep/imageref"
)

// pairedConfigs is the result of matching the head's configs with the base's configs.
type pairedConfigs struct {
	changes []*ConfigChange
	unknown []string                 // the keys of the configs whose base version does not parse
	renamed map[string]*sweep.Config // the base's version of each renamed config, by the new key
	byKey   map[string]*ConfigChange // the changes, by the config's key at the head
}

// A configPair is a config's two versions. The old version is nil for an added config, and the new version for a removed config.
type configPair struct{ before, after *sweep.Config }

func (c *Change) pairConfigs() pairedConfigs {
	touched := c.touchedKeys()
	// Parse the touched configs of the base on all cores, before they are used one by one.
	c.Base.Configs(slices.DeleteFunc(slices.Clone(touched), func(key string) bool { return !c.Base.Has(key) }))
	configs := c.Head.Configs(touched)
	removed := c.Base.Configs(c.removedKeys())

	paired := pairedConfigs{renamed: c.findRenames(removed, configs), byKey: map[string]*ConfigChange{}}
	var pairs []configPair
	hasPair := map[*sweep.Config]bool{}
	for _, config := range configs {
		old := cmp.Or(c.Base.Config(config.Key), paired.renamed[config.Key])
		hasPair[old] = true
		mayBeHidden := old == nil && c.MayHide(c.Base, config.Key)
		wasBroken := old != nil && old.Block.Broken()
		if mayBeHidden || wasBroken {
			paired.unknown = append(paired.unknown, config.Key)
		} else {
			pairs = append(pairs, configPair{old, config})
		}
	}
	for _, config := range removed {
		if !hasPair[config] {
			pairs = append(pairs, configPair{before: config})
		}
	}
	paired.changes = parallel.Map(pairs, func(pair configPair) *ConfigChange { return c.compareConfigs(pair.before, pair.after) })
	for _, change := range paired.changes {
		if change.New != nil {
			paired.byKey[change.New.Key] = change
		}
	}
	return paired
}

// touchedKeys returns the keys of the head's configs that are new, or whose text or recipes changed.
func (c *Change) touchedKeys() (keys []string) {
	recipeChanged := c.keysWithChangedRecipes()
	for _, key := range c.Head.Keys() {
		old := c.Base.ConfigBlock(key)
		if old == nil || old.Fingerprint() != c.Head.ConfigBlock(key).Fingerprint() || recipeChanged[key] {
			keys = append(keys, key)
		}
	}
	return keys
}

// removedKeys returns the keys of the base's configs that the head certainly lacks.
func (c *Change) removedKeys() (keys []string) {
	for _, key := range c.Base.Keys() {
		if !c.Head.Has(key) && !c.MayHide(c.Head, key) {
			keys = append(keys, key)
		}
	}
	return keys
}

// findRenames maps the key of each new config to a removed config that ran the same jobs, if there is such a config.
func (c *Change) findRenames(removed, configs []*sweep.Config) map[string]*sweep.Config {
	if len(removed) == 0 {
		return nil
	}
	candidates := map[string][]*sweep.Config{}
	for _, config := range removed {
		key := renameKey(config)
		candidates[key] = append(candidates[key], config)
	}
	renamed := map[string]*sweep.Config{}
	taken := map[*sweep.Config]bool{}
	for _, config := range configs {
		if c.Base.Has(config.Key) {
			continue
		}
		for _, old := range candidates[renameKey(config)] {
			if !taken[old] && c.isRename(old, config) {
				renamed[config.Key] = old
				taken[old] = true
				break
			}
		}
	}
	return renamed
}

// renameKey returns a summary of a config that a rename does not change. Only configs with equal summaries are compared in full.
func renameKey(c *sweep.Config) string {
	var points []string
	for _, point := range c.Points() {
		points = append(points, point.String())
	}
	image, _ := imageref.Parse(c.Image.Value)
	return fmt.Sprintln(c.Model.Value, c.Precision.Value, c.Framework.Value, image.Name(), sets.Sorted(points))
}

func (c *Change) isRename(old, config *sweep.Config) bool {
	if len(old.Rows) == 0 || old.Malformed || config.Malformed {
		return false
	}
	return len(c.compareConfigs(old, config).Effects) == 0
}
