package plan

import (
	"fmt"
	"slices"

	"github.com/sweeplint/sweeplint/internal/support/parallel"
	"github.com/sweeplint/sweeplint/internal/support/sets"
	"github.com/sweeplint/sweeplint/internal/support/wording"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/sweep/diff"
)

func (p *planner) note(format string, args ...any) {
	p.notes = wording.AppendNew(p.notes, fmt.Sprintf(format, args...))
}

// startsJobs reports whether an entry names configs to sweep. It adds a note for an entry without config keys.
func (p *planner) startsJobs(entry *sweep.Entry) bool {
	if len(entry.Keys) == 0 && !entry.Retired {
		p.note("the entry at line %d names no config, so the sweep would fail to start", entry.Span().Line())
	}
	return len(entry.Keys) > 0 && !entry.Retired
}

// configsOf returns an entry's readable configs in the order of its keys. It adds a note for each fault that would stop the sweep.
func (p *planner) configsOf(entry *sweep.Entry) []*sweep.Config {
	for _, key := range entry.Keys {
		if !p.Head.Matches(key.Value) {
			p.note("%s matches no config, so the sweep would fail to start", key.Value)
		}
	}
	configs := slices.DeleteFunc(p.Head.Configs(entry.Selected(p.Head)), func(config *sweep.Config) bool {
		if config.Malformed {
			p.note("%s cannot be read, so its jobs are left out; run sweeplint check", config.Key)
		}
		return config.Malformed
	})
	selectsRows := false
	for _, config := range configs {
		p.usesRecipeDir = p.usesRecipeDir || config.RecipeDir.Value != ""
		selectsRows = selectsRows || slices.ContainsFunc(config.Rows, diff.Coverage{entry}.Runs)
	}
	if len(configs) > 0 && !selectsRows {
		p.note("the entry for %s selects %s, which its configs do not have", entry.Keys[0].Value, wording.And(entry.ScenarioTypes))
	}
	if entry.AppendOnly && len(p.Entries.Where(func(e *sweep.Entry) bool { return !e.AppendOnly })) > 0 {
		p.note("only some of the new entries are append-only, so the sweep would fail to start")
	}
	forbidsEvals := entry.AppendOnly || entry.NoEvals
	if forbidsEvals && slices.ContainsFunc(p.Labels, IsEvalLabel) {
		p.note("an eval label cannot be combined with an append-only or no-evals entry, so the sweep would fail to start")
	}
	return configs
}

// IsStandard reports whether upstream's workflow has a matrix for a scenario.
func IsStandard(s sweep.Scenario) bool {
	if s.Type != sweep.FixedSeqLen {
		return true
	}
	hasStandardInput := s.ISL == 1024 || s.ISL == 8192
	return hasStandardInput && s.OSL == 1024
}

// noteUncertainties adds a note wherever the real sweep may differ from the planned jobs.
func (p *planner) noteUncertainties(jobs []Job) {
	rows := sets.Distinct(jobs, func(job Job) *sweep.Row { return job.Row })
	// Only a recipe under srt-recipe-dir can keep a job from starting, so other recipes are not read.
	bindings := parallel.Map(rows, func(row *sweep.Row) []sweep.Binding {
		if row.Config.RecipeDir.Value == "" {
			return nil
		}
		return row.Bindings()
	})
	for i, row := range rows {
		if !IsStandard(row.Scenario) {
			p.note("%s has %s, for which upstream's workflow has no matrix", row.Config.Key, row.Scenario)
		}
		if row.Config.RecipeDir.Value != "" && len(row.Recipes) == 0 {
			p.note("%s %s of %s names no recipe", row.Scenario, row.Topology, row.Config.Key)
		}
		for _, b := range bindings[i] {
			if b.Err != nil {
				p.note("%s %s of %s cannot be bound to %s at concurrency %s: %v",
					row.Scenario, row.Topology, row.Config.Key, b.Ref.Text, sweep.FormatConcurrencies(b.Concurrencies), b.Err)
			}
		}
	}
	if p.usesRecipeDir {
		p.note("upstream adds evals for particular models, so there may be more evals")
	}
}
