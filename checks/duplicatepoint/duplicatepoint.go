// Package duplicatepoint implements the duplicate-point rule.
package duplicatepoint

import (
	"cmp"
	_ "embed"
	"fmt"

	"github.com/sweeplint/sweeplint/lint"
	"github.com/sweeplint/sweeplint/sweep"
)

//go:embed doc.md
var doc string

// Rule reports two rows of a scenario that benchmark the same point.
var Rule = &lint.Rule{
	Name:     "duplicate-point",
	Severity: lint.Warning,
	Kind:     lint.StateRule,
	Doc:      doc,
	Requires: []lint.Requirement{lint.Side},
	Run:      run,
}

func run(pass *lint.Pass) {
	for _, config := range lint.Side.Of(pass).Configs() {
		if !config.Malformed {
			check(pass, config)
		}
	}
}

func check(pass *lint.Pass, config *sweep.Config) {
	type point struct {
		identity    string
		concurrency int
	}
	first := map[point]*sweep.Row{}
	for _, row := range config.Rows {
		identity := row.Identity()
		var shared []int
		var other *sweep.Row
		for _, concurrency := range row.Concurrencies {
			if earlier := first[point{identity, concurrency}]; earlier != nil {
				shared = append(shared, concurrency)
				other = cmp.Or(other, earlier)
			} else {
				first[point{identity, concurrency}] = row
			}
		}
		if other != nil {
			pass.Report(lint.Problem{
				At:      row.ConcurrencySpan,
				Related: other.ConcurrencySpan,
				Key:     config.Key,
				Value:   fmt.Sprint(row.Scenario, row.Topology, shared),
				Message: fmt.Sprintf("%s %s runs concurrency %s here and at line %d with the same settings, so it is benchmarked twice",
					row.Scenario, row.Topology, sweep.FormatConcurrencies(shared), other.ConcurrencySpan.Line()),
				Help: "drop it from one of the two rows",
			})
		}
	}
}
