// Package changelogmissing holds the changelog-missing rule.
package changelogmissing

import (
	"cmp"
	_ "embed"
	"fmt"
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/checks/internal/coverage"
	"github.com/sweeplint/sweeplint/internal/support/wording"
	"github.com/sweeplint/sweeplint/lint"
	"github.com/sweeplint/sweeplint/sweep"
)

//go:embed doc.md
var doc string

// Rule is changelog-missing.
var Rule = &lint.Rule{
	Name:     "changelog-missing",
	Severity: lint.Error,
	Kind:     lint.ChangeRule,
	Doc:      doc,
	Requires: []lint.Requirement{lint.Change, lint.PR},
	Run:      run,
}

func run(pass *lint.Pass) {
	change, pr := lint.Change.Of(pass), lint.PR.Of(pass)
	entries, known := coverage.Entries(pass, change)
	if !known {
		return
	}
	for _, config := range change.Configs() {
		if config.New != nil && config.New.Malformed || config.Old != nil && config.Old.Malformed {
			pass.Skip("config %s cannot be read on both sides", config.Key())
		}
		var types, details []string
		var at sweep.Span
		for _, effect := range config.Effects {
			if slices.ContainsFunc(entries, func(e *sweep.Entry) bool { return e.Covers(config.Key(), effect.ScenarioType) }) {
				continue
			}
			at = cmp.Or(at, effect.At)
			types, details = wording.AppendNew(types, effect.ScenarioType), wording.AppendNew(details, effect.Detail)
		}
		if len(types) == 0 {
			continue
		}
		what := fmt.Sprintf("%s changes what runs (%s)", config.Key(), strings.Join(wording.Few(details, 2), "; "))
		if config.Old == nil {
			what = config.Key() + " is a new config"
		}
		problem := lint.Problem{
			At: at, Key: config.Key(), Advisory: pr.Staged || pr.Draft,
			Message: what + ", and no new changelog entry covers it, so it would not be swept",
			Help:    "append an entry that lists it; sweeplint entry drafts one",
		}
		if slices.ContainsFunc(entries, func(e *sweep.Entry) bool { return e.Names(config.Key()) && !e.Retired }) {
			problem.Message = fmt.Sprintf("%s, and its new entry leaves out %s, which would not be swept", what, wording.And(types))
			problem.Help = "add " + wording.And(types) + " to the entry's scenario-type"
		}
		pass.Report(problem)
	}
}
