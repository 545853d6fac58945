package lint

import (
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/sweeplint/sweeplint/internal/support/parallel"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// A scope is the part of a View that rules share.
type scope struct {
	*side
	configs func() []*sweep.Config
	blocks  func() []*yamldoc.Block
}

// A reach says which configs a rule is given to check.
type reach int

const (
	changedConfigs reach = iota
	sweptConfigs         // the changed ones, and those that a new entry sweeps
	everyConfig          // for a rule that reads a file which has changed
)

func (r *run) reachOf(rule *Rule) reach {
	switch {
	case r.All:
	case len(r.Change.Files(rule.Reads...)) > 0, slices.ContainsFunc(rule.Reads, r.movesSubmodule):
		return everyConfig
	case rule.JudgesSwept && len(r.swept()) > 0:
		return sweptConfigs
	}
	return changedConfigs
}

func (r *run) movesSubmodule(name string) bool {
	pin := func(side *sweep.Snapshot) string { return side.Submodule(path.Join(side.Root, name)) }
	return !strings.Contains(name, "*") && pin(r.Change.Base) != pin(r.Head)
}

// reaches reports whether a config of the head is judged whatever runners.yaml and the lock file say.
func (s *scope) reaches(key string) bool {
	return s.All || s.reach == everyConfig || s.touched()[key] || s.reach == sweptConfigs && s.swept()[key]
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
	return slices.DeleteFunc(slices.Clone(s.Head.Keys()), func(key string) bool {
		return !everything && !s.reaches(key)
	})
}

func (r *run) findTouched() map[string]bool {
	touched := map[string]bool{}
	for _, change := range r.Change.Configs() {
		touched[change.Key()] = true
	}
	for _, key := range r.Change.Unknown() {
		touched[key] = true
	}
	for _, script := range r.Change.Scripts() {
		// An edit leaves a script where it was, so it changes no verdict on the rows that run it.
		if script.Old == nil || script.New == nil {
			for _, row := range script.Rows {
				touched[row.Config.Key] = true
			}
		}
	}
	if len(r.ignores()) > 0 {
		for _, block := range r.Head.ConfigBlocks() {
			touched[block.Name] = touched[block.Name] || r.hasIgnore(block)
		}
	}
	return touched
}

// needsBinding reports whether a config's recipes must be read, which a change to another cluster's record does not call for.
func (s *scope) needsBinding(config *sweep.Config) bool {
	key := config.Key
	if s.isBase {
		key = s.headKey(key)
	}
	return s.reaches(key) || !s.Change.SameRunner(config.Runner.Value)
}

func (s *scope) open(names []string) []*yamldoc.File {
	return slices.DeleteFunc(parallel.Map(names, s.snapshot.ProjectFile), func(file *yamldoc.File) bool { return file == nil })
}

// hasIgnore reports whether a block must be judged to learn if an ignore comment in it is of use.
func (r *run) hasIgnore(block *yamldoc.Block) bool {
	return slices.ContainsFunc(r.ignores(), func(ignore *Ignore) bool { return block.Contains(ignore.covers) })
}

func (s *scope) findBlocks() []*yamldoc.Block {
	var blocks []*yamldoc.Block
	if s.All {
		blocks = slices.Concat(s.Head.ConfigBlocks(), s.Head.EntryBlocks())
	} else {
		blocks = s.Change.Blocks(s.snapshot)
	}
	if file := s.snapshot.RunnersFile; file != nil && s.runnersChanged() {
		blocks = append(blocks, file.Whole())
	}
	for _, file := range s.open(s.recipes()) {
		blocks = append(blocks, file.Whole())
	}
	parallel.Map(blocks, (*yamldoc.Block).Broken)
	return blocks
}
