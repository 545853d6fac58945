// Package configkey implements the config-key rule.
package configkey

import (
	_ "embed"

	"github.com/sweeplint/sweeplint/internal/support/wording"
	"github.com/sweeplint/sweeplint/lint"
)

//go:embed doc.md
var doc string

// Rule reports a key or pattern in a new changelog entry that matches no config.
var Rule = &lint.Rule{
	Name:     "config-key",
	Severity: lint.Error,
	Kind:     lint.ChangeRule,
	Doc:      doc,
	Requires: []lint.Requirement{lint.Change},
	Run:      run,
}

// maxSuggestions limits how many findings get a "did you mean", because the search for similar keys is slow.
const maxSuggestions = 20

func run(pass *lint.Pass) {
	change := lint.Change.Of(pass)
	suggestions := 0
	for _, entry := range change.Changelog().Added {
		side := change.Head
		if entry.Retired {
			side = change.Base
		}
		for _, key := range entry.Keys {
			problem := lint.Problem{At: key.Span(), Key: key.Value}
			switch exists := side.Matches(key.Value); {
			case exists && entry.Retired && change.Head.Matches(key.Value):
				problem.Message = key.Value + " is marked as retired, but such a config still exists"
				problem.Help = "delete the config, or take it out of this entry"
			case exists:
				continue
			case change.MayHide(side, key.Value):
				pass.Skip("a master does not parse, and may hold %s", key.Value)
				continue
			case entry.Retired:
				problem.Message = key.Value + " is marked as retired, but the base has no such config"
			case change.Base.Matches(key.Value):
				problem.Message = key.Value + " names a config that this change removes or renames, so the sweep would fail to start"
			default:
				problem.Message = key.Value + " matches no config, so the sweep would fail to start"
			}
			if problem.Help == "" {
				problem.Help = "write a key of a master file, or take it out of this entry"
				suggestions++
				if suggestions <= maxSuggestions {
					problem.Help = wording.Suggest(key.Value, side.Keys(), problem.Help)
				}
			}
			pass.Report(problem)
		}
	}
}
