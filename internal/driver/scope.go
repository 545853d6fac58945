package driver

import (
	"maps"
	"slices"
	"sync"

	"github.com/sweeplint/sweeplint/internal/support/parallel"
	"github.com/sweeplint/sweeplint/lint"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/sweep/diff"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// A scope chooses what the rules with one reach judge on one side. It is a lint.Scope, which documents its methods.
type scope struct {
	sideKey
	run      *run
	snapshot *sweep.Snapshot
	configs  func() []*sweep.Config
	blocks   func() []*yamldoc.Block
}

func newScope(r *run, key sideKey) *scope {
	s := &scope{sideKey: key, run: r, snapshot: r.Head}
	if key.isBase {
		s.snapshot = r.Change.Base
	}
	s.configs = sync.OnceValue(s.findConfigs)
	s.blocks = sync.OnceValue(s.findBlocks)
	return s
}

func (s *scope) Change() *diff.Change { return s.run.Change }

func (s *scope) All() bool { return s.run.All }

func (s *scope) IsBase() bool { return s.isBase }

func (s *scope) Configs() []*sweep.Config { return s.configs() }

func (s *scope) Blocks() []*yamldoc.Block { return s.blocks() }

func (s *scope) Affects(key string) bool {
	if s.Change() == nil {
		return false
	}
	return s.run.swept()[key] || s.Change().Reaches(key)
}

func (s *scope) RunnersChanged() bool {
	return s.All() || !sweep.SameText(s.Change().Base.RunnersFile, s.Change().Head.RunnersFile)
}

// reaches reports whether a config of the head is judged, whatever runners.yaml and the lock file say.
func (s *scope) reaches(key string) bool {
	if s.All() || s.reach == everyConfig || s.run.touched()[key] {
		return true
	}
	return s.reach == sweptConfigs && s.run.swept()[key]
}

func (s *scope) findConfigs() []*sweep.Config {
	keys := s.headKeys()
	if s.isBase {
		keys = slices.DeleteFunc(slices.Clone(keys), func(key string) bool { return !s.snapshot.Has(key) })
		keys = slices.AppendSeq(keys, maps.Keys(s.run.renames()))
	}
	return slices.DeleteFunc(s.snapshot.Configs(keys), func(c *sweep.Config) bool { return c.Block.Broken() })
}

// headKeys returns the keys of the head's configs whose findings may differ from the base's.
func (s *scope) headKeys() []string {
	head := s.run.Head
	if s.RunnersChanged() || s.Change().Base.Lock().File.Text != head.Lock().File.Text {
		return head.Keys()
	}
	return slices.DeleteFunc(slices.Clone(head.Keys()), func(key string) bool { return !s.reaches(key) })
}

func (s *scope) BoundConfigs() []*sweep.Config {
	return slices.DeleteFunc(slices.Clone(s.Configs()), func(config *sweep.Config) bool {
		key := config.Key
		if s.isBase {
			key = s.run.headKey(key)
		}
		return !s.reaches(key) && s.Change().SameRunner(config.Runner.Value)
	})
}

func (s *scope) findBlocks() []*yamldoc.Block {
	var blocks []*yamldoc.Block
	if s.All() {
		blocks = slices.Concat(s.run.Head.ConfigBlocks(), s.run.Head.EntryBlocks())
	} else {
		blocks = s.Change().Blocks(s.snapshot)
	}
	if file := s.snapshot.RunnersFile; file != nil && s.RunnersChanged() {
		blocks = append(blocks, file.Whole())
	}
	for _, file := range s.open(s.run.recipes()) {
		blocks = append(blocks, file.Whole())
	}
	yamldoc.Load(blocks)
	return blocks
}

func (s *scope) Files(patterns ...string) []*yamldoc.File {
	if s.All() {
		return s.open(s.snapshot.ProjectPaths(patterns...))
	}
	return s.open(s.Change().Files(patterns...))
}

func (s *scope) open(names []string) []*yamldoc.File {
	return slices.DeleteFunc(parallel.Map(names, s.snapshot.ProjectFile), func(file *yamldoc.File) bool { return file == nil })
}

func (s *scope) Images() []sweep.ImageUse {
	var uses []sweep.ImageUse
	for _, config := range s.Configs() {
		var others []sweep.ImageUse
		if other := s.counterpart(config); other != nil {
			others = other.Images()
		}
		for _, use := range config.Images() {
			if s.wantsImage(use, others) {
				uses = append(uses, use)
			}
		}
	}
	return uses
}

// counterpart returns a config's version on the other side, or nil.
func (s *scope) counterpart(config *sweep.Config) *sweep.Config {
	switch {
	case s.Change() == nil:
		return nil
	case s.isBase:
		return s.run.Head.Config(s.run.headKey(config.Key))
	}
	return s.Change().Before(config.Key)
}

// wantsImage reports whether an image use is judged, given the uses of the config's counterpart.
func (s *scope) wantsImage(use sweep.ImageUse, others []sweep.ImageUse) bool {
	if s.isBase {
		// Only an image that the head keeps can excuse a finding there, so no other image is worth a look-up.
		return slices.ContainsFunc(others, func(other sweep.ImageUse) bool { return other.Image.Name() == use.Image.Name() })
	}
	isUnchanged := func(old sweep.ImageUse) bool {
		sameImage := old.Text == use.Text && old.Pinned() == use.Pinned()
		sameJob := old.Config.Framework.Value == use.Config.Framework.Value && old.Config.Runner.Value == use.Config.Runner.Value
		return sameImage && sameJob && s.sameArchitectures(use.Config.Runner.Value)
	}
	return s.All() || s.run.hasIgnore(use.Config.Block) || !slices.ContainsFunc(others, isUnchanged)
}

func (s *scope) sameArchitectures(label string) bool {
	if !s.RunnersChanged() {
		return true
	}
	before := s.Change().Base.Runners()
	after := s.Change().Head.Runners()
	if after == nil {
		return true
	}
	return before != nil && slices.Equal(before.Architectures(label), after.Architectures(label))
}

func (s *scope) IsOff(rule string, config *sweep.Config) bool {
	found := s.run.ruleNamed(rule)
	return found != nil && s.severity(found, lint.Problem{Key: config.Key}) == lint.Off
}

func (s *scope) Silences(rule string, config *sweep.Config, at yamldoc.Span) bool {
	return s.IsOff(rule, config) || slices.ContainsFunc(s.run.ignores(), func(ignore *lint.Ignore) bool { return ignore.Waives(rule, at) })
}

func (r *run) ruleNamed(name string) *lint.Rule {
	isNamed := func(rule *lint.Rule) bool { return rule.Name == name }
	if i := slices.IndexFunc(r.Rules, isNamed); i >= 0 {
		return r.Rules[i]
	}
	return nil
}
