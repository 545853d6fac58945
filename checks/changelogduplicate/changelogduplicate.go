// Package changelogduplicate implements the changelog-duplicate rule.
package changelogduplicate

import (
	_ "embed"
	"fmt"
	"slices"

	"github.com/sweeplint/sweeplint/lint"
	"github.com/sweeplint/sweeplint/sweep"
)

//go:embed doc.md
var doc string

// Rule reports two new changelog entries that select the same runs.
var Rule = &lint.Rule{
	Name:     "changelog-duplicate",
	Severity: lint.Warning,
	Kind:     lint.ChangeRule,
	Doc:      doc,
	Requires: []lint.Requirement{lint.Change},
	Run:      run,
}

func run(pass *lint.Pass) {
	first := map[string]*sweep.Entry{}
	for _, entry := range lint.Change.Of(pass).Changelog().Added {
		if entry.Malformed {
			continue
		}
		selects := selection(entry)
		if first[selects] == nil {
			first[selects] = entry
			continue
		}
		pass.Report(lint.Problem{
			At:      entry.Span(),
			Related: first[selects].Span(),
			Message: fmt.Sprintf("this new entry selects the same runs as the new one at line %d", first[selects].Span().Line()),
			Help:    "join their descriptions in one entry",
		})
	}
}

func selection(e *sweep.Entry) string {
	var keys []string
	for _, key := range e.Keys {
		keys = append(keys, key.Value)
	}
	set := func(items []string) []string { return slices.Compact(slices.Sorted(slices.Values(items))) }
	return fmt.Sprint(set(keys), set(e.ScenarioTypes), e.AppendOnly, e.Retired, e.NoEvals, e.EvalsOnly, e.AllEvals, e.Node.Get("eval-min-prefill-ep").Text())
}
