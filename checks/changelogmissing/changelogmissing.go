// Package changelogmissing implements the changelog-missing rule.
package changelogmissing

import (
	_ "embed"
	"fmt"
	"strings"

	"github.com/sweeplint/sweeplint/checks/internal/coverage"
	"github.com/sweeplint/sweeplint/internal/support/wording"
	"github.com/sweeplint/sweeplint/lint"
	"github.com/sweeplint/sweeplint/sweep/diff"
)

//go:embed doc.md
var doc string

// Rule reports a config that is added or changes what runs, and that no new changelog entry covers.
var Rule = &lint.Rule{
	Name:     "changelog-missing",
	Severity: lint.Error,
	Kind:     lint.ChangeRule,
	Doc:      doc,
	Requires: []lint.Requirement{lint.Change, lint.PR},
	Run:      run,

	WaivedBy:    lint.CommitOnly,
	OffersEntry: true,
}

func run(pass *lint.Pass) {
	change := lint.Change.Of(pass)
	pr := lint.PR.Of(pass)
	entries, known := coverage.Entries(pass, change)
	if !known {
		return
	}
	for _, config := range change.Configs() {
		newIsMalformed := config.New != nil && config.New.Malformed
		oldIsMalformed := config.Old != nil && config.Old.Malformed
		if newIsMalformed || oldIsMalformed {
			pass.Skip("config %s cannot be read on both sides", config.Key())
		}
		if effects := entries.Missing(config); len(effects) > 0 {
			problem := describe(config, effects, len(entries.Naming(config.Key())) > 0)
			problem.Advisory = problem.Advisory || pr.Staged || pr.Draft
			pass.Report(problem)
			continue
		}
		corrections := &diff.ConfigChange{New: config.New, Old: config.Old, Effects: config.Corrections}
		if labels := entries.Missing(corrections); len(labels) > 0 {
			pass.Report(describeCorrection(config, labels))
		}
	}
}

// describeCorrection returns the warning for corrected labels that no sweep will publish.
// The published results are right, so only their labels need correcting.
func describeCorrection(config *diff.ConfigChange, labels []diff.Effect) lint.Problem {
	var details []string
	for _, label := range labels {
		details = wording.AppendNew(details, label.Detail)
	}
	return lint.Problem{
		At:       labels[0].At,
		Key:      config.Key(),
		Advisory: true,
		Message: fmt.Sprintf("%s corrects a label to what its unchanged recipe does (%s), and its published points keep the old label",
			config.Key(), strings.Join(wording.Few(details, 2), "; ")),
		Help: "an entry would only measure the same again; relabel those points with a backfill in the dashboard's repository (BENCHMARK_POINT_BACKFILLS in InferenceX-app)",
	}
}

func describe(config *diff.ConfigChange, effects []diff.Effect, named bool) lint.Problem {
	var types, details []string
	for _, effect := range effects {
		types = wording.AppendNew(types, effect.ScenarioType)
		details = wording.AppendNew(details, effect.Detail)
	}
	listed := strings.Join(wording.Few(details, 2), "; ")
	what := fmt.Sprintf("%s changes what runs (%s)", config.Key(), listed)
	if config.Old == nil {
		what = config.Key() + " is a new config"
	}
	problem := lint.Problem{
		At:       effects[0].At,
		Key:      config.Key(),
		Advisory: diff.OnlyDrops(effects),
		Message:  what + ", and no new changelog entry covers it, so it would not be swept",
		Help:     "append an entry that lists it; sweeplint entry drafts one",
	}
	switch {
	case problem.Advisory:
		problem.Message = fmt.Sprintf("%s drops points (%s), and no new changelog entry covers it, so their old results stay published",
			config.Key(), listed)
		problem.Help = "that may be what you want, since an entry would sweep all of its other points again"
	case named:
		problem.Message = fmt.Sprintf("%s, and its new entry leaves out %s, which would not be swept", what, wording.And(types))
		problem.Help = "add " + wording.And(types) + " to the entry's scenario-type"
	}
	return problem
}
