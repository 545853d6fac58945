// Package scriptsyntax holds the script-syntax rule.
package scriptsyntax

import (
	_ "embed"

	"github.com/sweeplint/sweeplint/lint"
)

//go:embed doc.md
var doc string

// Rule is script-syntax.
var Rule = &lint.Rule{
	Name:     "script-syntax",
	Severity: lint.Error,
	Kind:     lint.StateRule,
	Doc:      doc,
	Requires: []lint.Requirement{lint.Scripts},
	Run:      run,
}

func run(pass *lint.Pass) {
	for _, script := range lint.Scripts.Of(pass) {
		for _, fault := range script.Faults {
			pass.Report(fault)
		}
	}
}
