// Package enginevariable is the engine-variable rule.
package enginevariable

import (
	_ "embed"

	"github.com/sweeplint/sweeplint/checks/internal/engines"
	"github.com/sweeplint/sweeplint/engine"
	"github.com/sweeplint/sweeplint/lint"
)

//go:embed doc.md
var doc string

// Rule is engine-variable.
var Rule = &lint.Rule{
	Name:     "engine-variable",
	Severity: lint.Warning,
	Kind:     lint.StateRule,
	Doc:      doc,
	Requires: []lint.Requirement{engines.Faults},
	Run:      run,
}

func run(pass *lint.Pass) {
	for _, fault := range engines.Faults.Of(pass) {
		if fault.Argument.Kind == engine.VariableArgument && fault.Unknown {
			pass.Report(fault.Problem(", so the job runs without what it is meant to set"))
		}
	}
}
