// Package engineargument is the engine-argument rule.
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
	Requires: []lint.Requirement{engines.Faults},
	Run:      run,

	JudgesSwept: true,
}

func run(pass *lint.Pass) {
	for _, fault := range engines.Faults.Of(pass) {
		switch {
		case fault.IsError():
			pass.Report(fault.Problem(", so the server would stop at start-up"))
		case fault.Status == engine.Refused:
			pass.Report(fault.Problem(", so the server may stop at start-up"))
		case fault.Status == engine.StaysOn:
			pass.Report(fault.Problem(", so the switch stays on"))
		}
	}
}
