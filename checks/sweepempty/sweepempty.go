// Package sweepempty implements the sweep-empty rule.
package sweepempty

import (
	_ "embed"
	"fmt"
	"slices"

	"github.com/sweeplint/sweeplint/internal/support/memo"
	"github.com/sweeplint/sweeplint/internal/support/wording"
	"github.com/sweeplint/sweeplint/lint"
	"github.com/sweeplint/sweeplint/plan"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/sweep/diff"
	"github.com/sweeplint/sweeplint/yamldoc"
)

//go:embed doc.md
var doc string

// Rule reports a key in a new changelog entry that selects no job.
var Rule = &lint.Rule{
	Name:     "sweep-empty",
	Severity: lint.Error,
	Kind:     lint.ChangeRule,
	Doc:      doc,
	Requires: []lint.Requirement{lint.Change, lint.Plan},
	Run:      run,
}

func run(pass *lint.Pass) {
	change := lint.Change.Of(pass)
	for _, entry := range change.Changelog().Added {
		if !entry.Malformed && !entry.Retired {
			checkKeys(pass, change.Head, entry)
		}
	}
	checkLengths(pass, change.Base, lint.Plan.Of(pass))
	for _, config := range change.Configs() {
		checkSuppressed(pass, change.Changelog(), config)
	}
}

// checkKeys reports an entry's keys that select no job.
// A pattern may match only configs with nothing to run, as long as the entry selects some job.
func checkKeys(pass *lint.Pass, head *sweep.Snapshot, entry *sweep.Entry) {
	selects := func(config *sweep.Config) bool {
		return config.Malformed || slices.ContainsFunc(config.Rows, diff.Coverage{entry}.Runs)
	}
	entrySelectsJobs := slices.ContainsFunc(head.Configs(entry.Selected(head)), selects)
	for _, key := range entry.Keys {
		configs := head.Configs(head.Matching(key.Value))
		isHarmlessPattern := entrySelectsJobs && !head.Has(key.Value)
		if len(configs) == 0 || slices.ContainsFunc(configs, selects) || isHarmlessPattern {
			continue
		}
		var has []string
		for _, config := range configs {
			has = wording.AppendNew(has, config.ScenarioTypes()...)
		}
		problem := lint.Problem{
			At:      key.Span(),
			Related: entry.Node.Get("scenario-type").Span(),
			Key:     key.Value,
			Message: fmt.Sprintf("this entry selects %s, and %s has only %s, so nothing of it would run",
				wording.And(entry.ScenarioTypes), key.Value, wording.And(has)),
			Help: "list " + wording.And(has) + " under scenario-type, or take the key out",
		}
		if len(has) == 0 {
			problem.Message = key.Value + " has no rows, so nothing of it would run"
			problem.Help = "give it a search space, or take the key out"
		}
		pass.Report(problem)
	}
}

func checkLengths(pass *lint.Pass, base *sweep.Snapshot, sweeping *plan.Plan) {
	seen := map[yamldoc.Node]bool{}
	var sweptBefore memo.Map[sweep.Scenario, bool]
	for _, job := range sweeping.Jobs {
		scenario := job.Row.Scenario
		if plan.IsStandard(scenario) || seen[job.Row.Item] {
			continue
		}
		seen[job.Row.Item] = true
		has := func(config *sweep.Config) bool { return slices.Contains(config.Scenarios(), scenario) }
		isInBase := func() bool { return slices.ContainsFunc(base.Configs(base.Keys()), has) }
		if !sweptBefore.Get(scenario, isInBase) {
			pass.Report(lint.Problem{
				At:      job.Row.Item.Get("isl").Span(),
				Related: job.Entry.Span(),
				Key:     job.Key(),
				Message: fmt.Sprintf("%s has isl %d and osl %d, which neither upstream nor any config of the base sweeps, so these rows would not run",
					job.Key(), scenario.ISL, scenario.OSL),
				Help: "use 1024 or 8192 for isl and 1024 for osl; other lengths need a matrix of their own in the workflow first",
			})
		}
	}
}

// checkSuppressed reports a config that changes what runs, and whose entries all run only evals.
func checkSuppressed(pass *lint.Pass, log *diff.ChangelogChange, config *diff.ConfigChange) {
	for _, effect := range config.Effects {
		entries := log.Coverage().Of(config.Key(), effect.ScenarioType)
		withThroughput := entries.Where(func(e *sweep.Entry) bool { return !e.EvalsOnly && !e.AllEvals })
		if effect.OnlyDrops || len(entries) == 0 || len(withThroughput) > 0 {
			continue
		}
		entry := entries[len(entries)-1]
		flag := "evals-only"
		help := "drop the flag, unless the change cannot affect throughput"
		if !entry.EvalsOnly {
			flag = "all-evals"
			help = "drop the flag, and use the label all-evals, which keeps the throughput jobs"
		}
		pass.Report(lint.Problem{
			At:       entry.Node.Get(flag).Span(),
			Related:  effect.At,
			Key:      config.Key(),
			Advisory: true,
			Help:     help,
			Message: fmt.Sprintf("%s changes what runs (%s), and %s: true suppresses its throughput jobs, so no new results would be published",
				config.Key(), effect.Detail, flag),
		})
		return
	}
}
