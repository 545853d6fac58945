package diff

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/sweeplint/sweeplint/internal/support/memo"
	"github.com/sweeplint/sweeplint/internal/support/parallel"
	"github.com/sweeplint/sweeplint/internal/support/sets"
	"github.com/sweeplint/sweeplint/internal/support/wording"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/sweep/imageref"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// A Change is what differs in meaning between two snapshots. Each part is
// worked out once, when first asked for. It is safe for concurrent use.
type Change struct {
	Base, Head *sweep.Snapshot

	changelog func() *ChangelogChange
	configs   func() pairedConfigs
	scripts   func() []ScriptChange
	blocks    func() changedBlocks
	broken    func() changedBlocks
	files     memo.Map[string, []string] // by pattern
	runners   memo.Map[string, bool]     // by label
	baseFiles memo.Map[*yamldoc.File, *yamldoc.File]
	deleted   memo.Map[string, *deletedFiles] // by pattern
	// benchmarkYAML returns the changed YAML files under benchmarks/, sorted.
	benchmarkYAML func() []string
}

// changedBlocks are the blocks of the masters that only one side has.
type changedBlocks struct{ before, after []*yamldoc.Block }

// Compare pairs two snapshots. If not nil, tip returns the target branch as it
// is now, or nil: an entry that it has gained since base is not the change's own.
func Compare(base, head *sweep.Snapshot, tip func() *sweep.Snapshot) *Change {
	c := &Change{Base: base, Head: head}
	c.changelog = sync.OnceValue(func() *ChangelogChange { return compareChangelogs(base, head, tip) })
	c.configs = sync.OnceValue(c.pairConfigs)
	c.benchmarkYAML = sync.OnceValue(func() []string { return c.Files(sweep.YamlFilesIn("benchmarks")...) })
	c.scripts = sync.OnceValue(c.findScriptChanges)
	c.blocks = sync.OnceValue(func() changedBlocks {
		before := base.ConfigBlocks()
		after := head.ConfigBlocks()
		return changedBlocks{without(before, after), without(after, before)}
	})
	c.broken = sync.OnceValue(func() changedBlocks {
		return changedBlocks{broken(c.blocks().before, base), broken(c.blocks().after, head)}
	})
	return c
}

// Changelog returns what happened to the entries.
func (c *Change) Changelog() *ChangelogChange { return c.changelog() }

// Configs returns the configs whose text or recipe changed, in the head's order, and then the removed ones.
func (c *Change) Configs() []*ConfigChange { return c.configs().changes }

// Config returns what happened to the config that has a key at the head, or nil if it is untouched.
func (c *Change) Config(key string) *ConfigChange { return c.configs().byKey[key] }

// Reaches reports whether a config of the head runs something else than it did, in its own text, its recipes or its scripts, or may.
func (c *Change) Reaches(key string) bool {
	runs := func(script ScriptChange) bool {
		return slices.ContainsFunc(script.Rows, func(row *sweep.Row) bool { return row.Config.Key == key }) && script.Alters()
	}
	own := c.Config(key)
	return own != nil && own.Differs() || slices.Contains(c.Unknown(), key) || slices.ContainsFunc(c.Scripts(), runs)
}

// Unknown returns the keys of head configs that cannot be compared, because the base does not parse there.
func (c *Change) Unknown() []string { return c.configs().unknown }

// Blocks returns the blocks of the masters and the changelog that only one side, Base or Head, has.
func (c *Change) Blocks(side *sweep.Snapshot) []*yamldoc.Block {
	if side == c.Head {
		return slices.Concat(c.blocks().after, without(c.Head.EntryBlocks(), c.Base.EntryBlocks()))
	}
	return slices.Concat(c.blocks().before, without(c.Base.EntryBlocks(), c.Head.EntryBlocks()))
}

// Before returns the base's version of a head config, following a rename. It is nil for an added config.
func (c *Change) Before(key string) *sweep.Config {
	if old := c.configs().renamed[key]; old != nil {
		return old
	}
	return c.Base.Config(key)
}

// without returns the blocks that have no equal among others, by count.
func without(blocks, others []*yamldoc.Block) []*yamldoc.Block {
	counts := make(map[string]int, len(others))
	for _, block := range others {
		counts[block.Fingerprint()]++
	}
	var rest []*yamldoc.Block
	for _, block := range blocks {
		counts[block.Fingerprint()]--
		if counts[block.Fingerprint()] < 0 {
			rest = append(rest, block)
		}
	}
	return rest
}

type pairedConfigs struct {
	changes []*ConfigChange
	unknown []string
	renamed map[string]*sweep.Config // by the new key
	byKey   map[string]*ConfigChange // by the head's key
}

func (c *Change) pairConfigs() pairedConfigs {
	paired := pairedConfigs{renamed: map[string]*sweep.Config{}, byKey: map[string]*ConfigChange{}}
	var touched, left []string
	recipeChanged := c.keysWithChangedRecipes()
	for _, key := range c.Head.Keys() {
		if old, block := c.Base.ConfigBlock(key), c.Head.ConfigBlock(key); old == nil || old.Fingerprint() != block.Fingerprint() || recipeChanged[key] {
			touched = append(touched, key)
		}
	}
	c.Base.Configs(slices.DeleteFunc(slices.Clone(touched), func(key string) bool { return !c.Base.Has(key) }))
	configs := c.Head.Configs(touched)
	for _, key := range c.Base.Keys() {
		if !c.Head.Has(key) && !c.MayHide(c.Head, key) {
			left = append(left, key)
		}
	}
	removed := c.Base.Configs(left)
	candidates := map[string][]*sweep.Config{}
	renamed := map[*sweep.Config]bool{}
	for _, config := range removed {
		outline := outlineOf(config)
		candidates[outline] = append(candidates[outline], config)
	}
	var pairs [][2]*sweep.Config
	for _, config := range configs {
		old := c.Base.Config(config.Key)
		if old == nil && len(removed) > 0 {
			alike := candidates[outlineOf(config)]
			if i := slices.IndexFunc(alike, func(gone *sweep.Config) bool { return !renamed[gone] && c.isRename(gone, config) }); i >= 0 {
				old = alike[i]
				paired.renamed[config.Key] = alike[i]
				renamed[alike[i]] = true
			}
		}
		if old == nil && c.MayHide(c.Base, config.Key) || old != nil && old.Block.Broken() {
			paired.unknown = append(paired.unknown, config.Key)
		} else {
			pairs = append(pairs, [2]*sweep.Config{old, config})
		}
	}
	for _, config := range removed {
		if !renamed[config] {
			pairs = append(pairs, [2]*sweep.Config{config, nil})
		}
	}
	paired.changes = parallel.Map(pairs, func(pair [2]*sweep.Config) *ConfigChange { return c.compareConfigs(pair[0], pair[1]) })
	for _, change := range paired.changes {
		if change.New != nil {
			paired.byKey[change.New.Key] = change
		}
	}
	return paired
}

// outlineOf is equal for a config and its renamed self, so that only such pairs are compared in full.
func outlineOf(c *sweep.Config) string {
	var points []string
	for _, point := range c.Points() {
		points = append(points, point.String())
	}
	image, _ := imageref.Parse(c.Image.Value)
	return fmt.Sprintln(c.Model.Value, c.Precision.Value, c.Framework.Value, image.Name(), sets.Sorted(points))
}

func (c *Change) isRename(old, config *sweep.Config) bool {
	return len(old.Rows) > 0 && !old.Malformed && !config.Malformed && len(c.compareConfigs(old, config).Effects) == 0
}

// MayHide reports whether a config key or pattern may stand where the masters of a side, Base or Head, do not parse.
func (c *Change) MayHide(side *sweep.Snapshot, key string) bool {
	blocks := c.broken().before
	if side == c.Head {
		// An emptied master is one fault, and not the removal of each of its configs.
		blocks = c.broken().after
		if slices.ContainsFunc(blocks, func(block *yamldoc.Block) bool { return block.File.IsBlank() }) {
			return true
		}
	}
	return mayHold(blocks, key) || strings.Contains(key, "*") && len(blocks) > 0
}

// Unparsed returns a syntax error that keeps the head's configs from being compared, if any.
func (c *Change) Unparsed() error {
	for _, block := range c.broken().after {
		if err := block.Err(); err != nil {
			return err
		}
	}
	return nil
}

// broken returns the changed blocks that do not parse, and any master that could not even be divided.
func broken(changed []*yamldoc.Block, side *sweep.Snapshot) []*yamldoc.Block {
	yamldoc.Load(changed)
	undivided := slices.DeleteFunc(side.ConfigBlocks(), func(block *yamldoc.Block) bool { return block.Name != "" })
	return slices.DeleteFunc(slices.Concat(changed, undivided), func(block *yamldoc.Block) bool { return !block.Broken() })
}

// mayHold reports whether a word, such as a config key or a link, may stand in blocks that do not parse.
func mayHold(broken []*yamldoc.Block, word string) bool {
	return slices.ContainsFunc(broken, func(block *yamldoc.Block) bool {
		text := block.Text()
		// A file beyond a limit is too costly to search for every word, and UTF-16 spells them otherwise.
		if block.File.Refusal() != nil || strings.Contains(text, "\x00") {
			return true
		}
		for word != "" {
			_, after, found := strings.Cut(text, word)
			if !found || after == "" || !strings.ContainsAny(after[:1], wording.Alphanumeric+"-") {
				return found
			}
			text = after
		}
		return false
	})
}

// SameRunner reports whether runners.yaml says the same of a label's machines on both sides.
func (c *Change) SameRunner(label string) bool {
	describe := func(r *sweep.Runners) (text string) {
		for _, cluster := range r.ClustersOf(label) {
			text += cluster.Canonical()
		}
		return text + strconv.Itoa(r.GPUsPerNode(label))
	}
	return sweep.SameText(c.Base.RunnersFile, c.Head.RunnersFile) || c.runners.Get(label, func() bool { return describe(c.Base.Runners()) == describe(c.Head.Runners()) })
}
