package lint

import (
	"slices"
	"sync"

	"github.com/sweeplint/sweeplint/internal/support/wording"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// A View is one side of the change. Its methods return what is worth judging:
// what the change may have affected, or with --all everything. A rule that
// relates configs to each other can reach all of them through Snapshot.
type View struct {
	Snapshot *sweep.Snapshot

	scope *scope
	pass  *Pass
}

// Change returns the change, or nil if there is no base.
func (v View) Change() *sweep.Change { return v.scope.Change }

// All reports whether old faults are wanted too.
func (v View) All() bool { return v.scope.All }

// IsBase reports whether this pass only serves to learn which problems are old.
// A rule may then leave out work on messages and fixes.
func (v View) IsBase() bool { return v.scope.isBase }

// Configs returns the configs to judge. All of them parse.
func (v View) Configs() []*sweep.Config {
	if !v.All() {
		SkipUnknown(v.pass, v.Change())
	}
	return v.scope.configs()
}

// SkipUnknown lists as skipped the configs that cannot be compared with a broken base.
func SkipUnknown(pass *Pass, change *sweep.Change) {
	if unknown := change.Unknown(); len(unknown) > 0 {
		pass.Skip("the base does not parse at %s, so what is new there is unknown", wording.And(wording.Few(unknown, 3)))
	}
}

// NewEntries returns the changelog entries that the change adds. There are none in the base.
func (v View) NewEntries() []*sweep.Entry {
	if v.IsBase() || v.Change() == nil {
		return nil
	}
	return v.Change().Changelog().Added
}

// OldEntries returns the other entries that parse, but only with --all.
func (v View) OldEntries() []*sweep.Entry {
	if !v.All() {
		return nil
	}
	return slices.DeleteFunc(v.Snapshot.Entries(v.Snapshot.EntryBlocks()), func(e *sweep.Entry) bool {
		return e.Block.Broken() || slices.Contains(v.NewEntries(), e)
	})
}

// Blocks returns the YAML to judge, broken or not: blocks of the masters and
// the changelog, and whole runners and recipe files.
func (v View) Blocks() []*sweep.Block { return v.scope.blocks() }

// RunnersChanged reports whether runners.yaml is to be judged.
func (v View) RunnersChanged() bool { return v.scope.runnersChanged() }

// Images returns the image uses to judge: those that are new under their
// config's key, or whose runner, framework or lock entry has changed.
func (v View) Images() []sweep.ImageUse {
	var uses []sweep.ImageUse
	for _, config := range v.Configs() {
		var others []sweep.ImageUse
		if other := v.scope.counterpart(config); other != nil {
			others = other.Images()
		}
		for _, use := range config.Images() {
			if v.wantsImage(use, others) {
				uses = append(uses, use)
			}
		}
	}
	return uses
}

func (v View) wantsImage(use sweep.ImageUse, others []sweep.ImageUse) bool {
	if v.IsBase() {
		// Only an image that the head keeps can excuse one there, and no other is worth a look-up.
		return slices.ContainsFunc(others, func(other sweep.ImageUse) bool { return other.Image.Name() == use.Image.Name() })
	}
	return v.All() || v.scope.hasIgnore(use.Config.Block) || !slices.ContainsFunc(others, func(old sweep.ImageUse) bool {
		return old.Text == use.Text && old.Pinned() == use.Pinned() && old.Config.Framework.Value == use.Config.Framework.Value &&
			old.Config.Runner.Value == use.Config.Runner.Value && v.scope.sameArchitectures(use.Config.Runner.Value)
	})
}

// A scope is the part of a View that rules share.
type scope struct {
	*side
	configs func() []*sweep.Config
	blocks  func() []*sweep.Block
}

func newScope(s *side) *scope {
	sc := &scope{side: s}
	sc.configs, sc.blocks = sync.OnceValue(sc.findConfigs), sync.OnceValue(sc.findBlocks)
	return sc
}

func (s *scope) runnersChanged() bool {
	return s.All || !sweep.SameText(s.Change.Base.RunnersFile, s.Change.Head.RunnersFile)
}

func (s *scope) sameArchitectures(label string) bool {
	if !s.runnersChanged() {
		return true
	}
	before, after := s.Change.Base.Runners(), s.Change.Head.Runners()
	return after == nil || before != nil && slices.Equal(before.Architectures(label), after.Architectures(label))
}

// counterpart returns a config's version on the other side, if it has one.
func (s *scope) counterpart(config *sweep.Config) *sweep.Config {
	switch {
	case s.Change == nil:
		return nil
	case s.isBase:
		return s.Head.Config(s.headKey(config.Key))
	}
	return s.Change.Before(config.Key)
}

func (s *scope) findConfigs() []*sweep.Config {
	keys := s.headKeys()
	if s.isBase {
		kept := slices.DeleteFunc(slices.Clone(keys), func(key string) bool { return !s.snapshot.Has(key) })
		for old := range s.renames() {
			kept = append(kept, old)
		}
		keys = kept
	}
	return slices.DeleteFunc(s.snapshot.Configs(keys), func(c *sweep.Config) bool { return c.Block.Broken() })
}

// headKeys returns the keys of the head's configs whose findings may differ from the base's.
func (s *scope) headKeys() []string {
	if s.All {
		return s.Head.Keys()
	}
	everything := s.runnersChanged() || s.Change.Base.Lock().File.Text != s.Head.Lock().File.Text
	wanted := map[string]bool{}
	for _, change := range s.Change.Configs() {
		wanted[change.Key()] = true
	}
	if len(s.ignores()) > 0 {
		for _, block := range s.Head.ConfigBlocks() {
			wanted[block.Name] = wanted[block.Name] || s.hasIgnore(block)
		}
	}
	return slices.DeleteFunc(slices.Clone(s.Head.Keys()), func(key string) bool {
		return !everything && !wanted[key] || slices.Contains(s.Change.Unknown(), key)
	})
}

// hasIgnore reports whether a block must be judged to learn if an ignore comment in it is of use.
func (s *scope) hasIgnore(block *sweep.Block) bool {
	return slices.ContainsFunc(s.ignores(), func(ignore *Ignore) bool { return block.Contains(ignore.covers) })
}

func (s *scope) findBlocks() []*sweep.Block {
	var blocks []*sweep.Block
	if s.All {
		blocks = slices.Concat(s.Head.ConfigBlocks(), s.Head.EntryBlocks())
	} else {
		blocks = s.Change.Blocks(s.snapshot)
	}
	if file := s.snapshot.RunnersFile; file != nil && s.runnersChanged() {
		blocks = append(blocks, file.Whole())
	}
	for _, name := range s.recipes() {
		if file := s.snapshot.ProjectFile(name); file != nil {
			blocks = append(blocks, file.Whole())
		}
	}
	yamldoc.Load(blocks)
	return blocks
}
