// Package enginedeprecated is the engine-deprecated rule.
package enginedeprecated

import (
	_ "embed"

	"github.com/sweeplint/sweeplint/checks/internal/engines"
	"github.com/sweeplint/sweeplint/engine"
	"github.com/sweeplint/sweeplint/lint"
)

//go:embed doc.md
var doc string

// Rule is engine-deprecated.
var Rule = &lint.Rule{
	Name:     "engine-deprecated",
	Severity: lint.Warning,
	Kind:     lint.StateRule,
	Doc:      doc,
	Requires: []lint.Requirement{lint.Side, lint.Learnt, engines.Faults},
	Run:      run,
}

func run(pass *lint.Pass) {
	renamer := renamer{snapshot: lint.Side.Of(pass).Snapshot, learnt: lint.Learnt.Of(pass)}
	for _, fault := range engines.Faults.Of(pass) {
		isAccepted := fault.Status == engine.Deprecated || fault.Status == engine.NoEffect
		if !isAccepted || fault.Unknown {
			continue
		}
		problem := fault.Problem("")
		finish := problem.Finish
		problem.Finish = func(shown *lint.Problem) bool {
			isShown := finish(shown)
			if isShown && fault.Alias {
				shown.Fix = renamer.fix(fault)
			}
			return isShown
		}
		pass.Report(problem)
	}
}
