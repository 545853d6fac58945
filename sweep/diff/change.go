package diff

import (
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/sweeplint/sweeplint/internal/support/memo"
	"github.com/sweeplint/sweeplint/internal/support/wording"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// A Change is what differs in meaning between two snapshots. Each part is
// computed once, on first use. A Change is safe for concurrent use.
type Change struct {
	Base, Head *sweep.Snapshot

	changelog  func() *ChangelogChange
	configs    func() pairedConfigs
	scripts    func() []ScriptChange
	blocks     func() changedBlocks
	broken     func() changedBlocks
	files      *sweep.FileDiff
	sameRunner memo.Map[string, bool] // whether a runner's record is unchanged, by runner label
	baseFiles  memo.Map[*yamldoc.File, *yamldoc.File]
	deleted    memo.Map[string, *deletedFiles] // the files that the change deletes, by the path pattern that was asked for
	// benchmarkYAML returns the changed YAML files under benchmarks/, sorted.
	benchmarkYAML func() []string
}

// changedBlocks are the blocks of the masters that only one side has.
type changedBlocks struct{ before, after []*yamldoc.Block }

// Compare returns the change from base to head. The function tip, which may be nil or return nil, loads the target branch's latest commit.
// An entry that the target branch has gained since base does not count as added by the change.
func Compare(base, head *sweep.Snapshot, tip func() *sweep.Snapshot) *Change {
	c := &Change{Base: base, Head: head, files: sweep.CompareFiles(base, head)}
	c.changelog = sync.OnceValue(func() *ChangelogChange { return compareChangelogs(base, head, tip) })
	c.configs = sync.OnceValue(c.pairConfigs)
	c.benchmarkYAML = sync.OnceValue(func() []string { return c.Files(benchmarkYAMLPatterns...) })
	c.scripts = sync.OnceValue(c.findScriptChanges)
	c.blocks = sync.OnceValue(func() changedBlocks {
		before := base.ConfigBlocks()
		after := head.ConfigBlocks()
		return changedBlocks{without(before, after), without(after, before)}
	})
	c.broken = sync.OnceValue(func() changedBlocks {
		return changedBlocks{brokenBlocks(c.blocks().before, base), brokenBlocks(c.blocks().after, head)}
	})
	return c
}

// Changelog returns how the changelog's entries changed.
func (c *Change) Changelog() *ChangelogChange { return c.changelog() }

// Configs returns the configs whose text or recipe changed, in the head's order, followed by the removed configs.
func (c *Change) Configs() []*ConfigChange { return c.configs().changes }

// Config returns how the config with a key at the head changed, or nil if the config is untouched.
func (c *Change) Config(key string) *ConfigChange { return c.configs().byKey[key] }

// Reaches reports whether the change alters, or may alter, a config of the head: through the config's own text, its recipes or its scripts.
func (c *Change) Reaches(key string) bool {
	if own := c.Config(key); own != nil && own.Differs() {
		return true
	}
	isOfConfig := func(row *sweep.Row) bool { return row.Config.Key == key }
	altersConfig := func(script ScriptChange) bool { return slices.ContainsFunc(script.Rows, isOfConfig) && script.Alters() }
	return slices.Contains(c.Unknown(), key) || slices.ContainsFunc(c.Scripts(), altersConfig)
}

// Unknown returns the keys of the head's configs that cannot be compared, because their part of the base does not parse.
func (c *Change) Unknown() []string { return c.configs().unknown }

// Blocks returns the blocks of the masters and the changelog that only the given side has. The side is c.Base or c.Head.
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

// without returns the blocks that have no equal among others. Each of the others cancels one block.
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

// MayHide reports whether a config key or pattern may be in a part of a side's masters that does not parse. The side is c.Base or c.Head.
func (c *Change) MayHide(side *sweep.Snapshot, key string) bool {
	blocks := c.broken().before
	if side == c.Head {
		// An emptied master is reported as one fault, and not as the removal of each config.
		blocks = c.broken().after
		if slices.ContainsFunc(blocks, func(block *yamldoc.Block) bool { return block.File.IsBlank() }) {
			return true
		}
	}
	if strings.Contains(key, "*") {
		return len(blocks) > 0
	}
	return mayContain(blocks, key)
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

// brokenBlocks returns the changed blocks that do not parse, and any master that could not be divided into blocks.
func brokenBlocks(changed []*yamldoc.Block, side *sweep.Snapshot) []*yamldoc.Block {
	yamldoc.Load(changed)
	undivided := slices.DeleteFunc(side.ConfigBlocks(), func(block *yamldoc.Block) bool { return block.Name != "" })
	return slices.DeleteFunc(slices.Concat(changed, undivided), func(block *yamldoc.Block) bool { return !block.Broken() })
}

// mayContain reports whether a word, such as a config key or a link, may be in blocks that do not parse.
func mayContain(broken []*yamldoc.Block, word string) bool {
	return slices.ContainsFunc(broken, func(block *yamldoc.Block) bool {
		text := block.Text()
		// A file beyond a size limit is too costly to search, and a search in UTF-16 text finds nothing. Assume that the word is there.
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

// SameRunner reports whether runners.yaml describes the machines of a runner label in the same way on both sides.
func (c *Change) SameRunner(label string) bool {
	if sweep.SameText(c.Base.RunnersFile, c.Head.RunnersFile) {
		return true
	}
	describe := func(r *sweep.Runners) (text string) {
		for _, cluster := range r.Clusters(label) {
			text += cluster.Value.Canonical()
		}
		return text + strconv.Itoa(r.GPUsPerNode(label))
	}
	return c.sameRunner.Get(label, func() bool { return describe(c.Base.Runners()) == describe(c.Head.Runners()) })
}
