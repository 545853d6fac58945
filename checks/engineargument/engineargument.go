// Package engineargument holds the engine-argument rule.
package engineargument

import (
	_ "embed"

	"github.com/sweeplint/sweeplint/checks/internal/engines"
	"github.com/sweeplint/sweeplint/engine"
	"github.com/sweeplint/sweeplint/lint"
)

//go:embed doc.md
var doc string

// Rule is engine-argument.
var Rule = &lint.Rule{
	Name:     "engine-argument",
	Severity: lint.Error,
	Kind:     lint.StateRule,
	Doc:      doc,
	Requires: []lint.Requirement{lint.Side, lint.Learnt, engines.Faults},
	Run:      run,

	JudgesSwept: true,
}

func run(pass *lint.Pass) {
	for _, fault := range engines.Faults.Of(pass) {
		if fault.Status != engine.Refused {
			continue
		}
		consequence := ", so the server would stop at start-up"
		if fault.Doubtful {
			consequence = ", so the server may stop at start-up"
		}
		problem := fault.Problem(pass, consequence)
		problem.Help = fault.HadIt(pass) + problem.Help
		problem.Advisory = fault.Doubtful
		problem.StopsJob = !fault.Doubtful
		pass.Report(problem)
	}
}
