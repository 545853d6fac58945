// Package concurrencyundocumented implements the concurrency-undocumented rule.
package concurrencyundocumented

import (
	_ "embed"
	"fmt"
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/checks/internal/coverage"
	"github.com/sweeplint/sweeplint/internal/changelog/description"
	"github.com/sweeplint/sweeplint/internal/changelog/entrytext"
	"github.com/sweeplint/sweeplint/internal/support/wording"
	"github.com/sweeplint/sweeplint/lint"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/sweep/diff"
)

//go:embed doc.md
var doc string

// Rule reports a change to a config's concurrencies that the changelog entry does not mention.
var Rule = &lint.Rule{
	Name:     "concurrency-undocumented",
	Severity: lint.Error,
	Kind:     lint.ChangeRule,
	Doc:      doc,
	Requires: []lint.Requirement{lint.Change},
	Run:      run,
}

func run(pass *lint.Pass) {
	change := lint.Change.Of(pass)
	entries, known := coverage.Entries(pass, change)
	if !known {
		return
	}
	problems := map[*sweep.Entry][]lint.Problem{}
	bullets := map[*sweep.Entry][]string{}
	for _, config := range change.Configs() {
		if config.Old == nil || config.New == nil {
			continue
		}
		changes, covering := covered(config, entries)
		// Only an entry that this change adds can get a bullet: an inherited entry is merged already.
		own := slices.IndexFunc(covering, func(e *sweep.Entry) bool { return slices.Contains(change.Changelog().Added, e) })
		if own < 0 || slices.ContainsFunc(covering, func(e *sweep.Entry) bool { return mentions(e, changes) }) {
			continue
		}
		entry := covering[own]
		problems[entry] = append(problems[entry], describe(entry, config, changes))
		bullets[entry] = append(bullets[entry], entrytext.ConcurrencyBullet(config.Key(), changes))
	}
	for entry, found := range problems {
		// One fix adds the bullets for all of an entry's configs, since after the first bullet every config would count as
		// mentioned.
		key, description := entry.Node.Field("description")
		fix := entrytext.AppendItems(key, description, bullets[entry])
		for _, problem := range found {
			problem.Fix = fix
			pass.Report(problem)
		}
	}
}

// covered returns a config's concurrency changes that a changelog entry covers, and the covering entries.
func covered(config *diff.ConfigChange, entries diff.Coverage) (changes []diff.ConcurrencyChange, covering []*sweep.Entry) {
	scenarios := config.New.Scenarios()
	for _, change := range config.Concurrencies {
		if !slices.Contains(scenarios, change.Scenario) {
			continue // nothing runs for a removed scenario
		}
		if onlySwitchesMode(config, change) {
			continue
		}
		of := entries.Of(config.Key(), change.Scenario.Type)
		if len(of) > 0 {
			changes = append(changes, change)
		}
		covering = append(covering, of.Where(func(e *sweep.Entry) bool { return !slices.Contains(covering, e) })...)
	}
	return changes, covering
}

// onlySwitchesMode reports whether a layout keeps its concurrencies, and only switches speculative decoding or offloading.
func onlySwitchesMode(config *diff.ConfigChange, change diff.ConcurrencyChange) bool {
	var added, dropped []int
	for _, other := range config.Concurrencies {
		if other.Scenario == change.Scenario && other.Layout == change.Layout {
			added = append(added, other.Added()...)
			dropped = append(dropped, other.Dropped()...)
		}
	}
	slices.Sort(added)
	slices.Sort(dropped)
	return slices.Equal(added, dropped)
}

func mentions(entry *sweep.Entry, changes []diff.ConcurrencyChange) bool {
	if entry.Malformed {
		return true // an unreadable description may mention anything, and the schema rule reports it
	}
	return slices.ContainsFunc(entry.Description, func(bullet sweep.Text) bool {
		return description.MentionsConcurrency(bullet.Value, changes)
	})
}

func describe(entry *sweep.Entry, config *diff.ConfigChange, changes []diff.ConcurrencyChange) lint.Problem {
	details := make([]string, len(changes))
	for i, change := range changes {
		details[i] = change.String()
	}
	related := config.SpanOf(changes[0])
	return lint.Problem{
		At:      entry.KeyFor(config.Key()).Span(),
		Related: related,
		Key:     config.Key(),
		Message: fmt.Sprintf("the concurrencies of %s change (%s), and the description does not say so",
			config.Key(), strings.Join(wording.Few(details, 6), "; ")),
		Help: fmt.Sprintf("add a bullet that states it, since an entry cannot be edited once merged; the change is at %s:%d",
			related.File.Path, related.Line()),
	}
}
