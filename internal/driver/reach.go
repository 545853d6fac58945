package driver

import (
	"path"
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/lint"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// A reach says which configs a rule is given to check.
type reach int

const (
	changedConfigs reach = iota
	sweptConfigs         // the changed configs, and the configs that a new entry sweeps
	everyConfig          // all configs, for a rule that reads a file which has changed
)

func (r *run) reachOf(rule *lint.Rule) reach {
	switch {
	case r.All:
	case len(r.Change.Files(rule.Reads...)) > 0, slices.ContainsFunc(rule.Reads, r.movesSubmodule):
		return everyConfig
	case rule.JudgesSwept && r.sweepsUntouched():
		return sweptConfigs
	}
	return changedConfigs
}

func (r *run) movesSubmodule(name string) bool {
	pin := func(side *sweep.Snapshot) string { return side.Submodule(path.Join(side.Root, name)) }
	return !strings.Contains(name, "*") && pin(r.Change.Base) != pin(r.Head)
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
		// An edited script stays where it was, so the edit changes no verdict on the rows that run the script.
		if script.Old != nil && script.New != nil {
			continue
		}
		for _, row := range script.Rows {
			touched[row.Config.Key] = true
		}
	}
	if len(r.ignores()) > 0 {
		for _, block := range r.Head.ConfigBlocks() {
			touched[block.Name] = touched[block.Name] || r.hasIgnore(block)
		}
	}
	return touched
}

// hasIgnore reports whether a block has an ignore comment. Such a block is judged, to learn whether the comment is of use.
func (r *run) hasIgnore(block *yamldoc.Block) bool {
	return slices.ContainsFunc(r.ignores(), func(ignore *lint.Ignore) bool { return block.Contains(ignore.Covers) })
}

// recipes returns the files of recipes and shared defaults to judge.
func (r *run) recipes() []string {
	if r.All {
		return slices.Concat(r.Head.RecipePaths(), r.Head.DefaultsPaths())
	}
	return slices.Concat(r.Change.Recipes(), r.Change.Defaults())
}
