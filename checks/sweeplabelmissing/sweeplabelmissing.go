// Package sweeplabelmissing implements the sweep-label-missing rule.
package sweeplabelmissing

import (
	_ "embed"
	"fmt"
	"slices"

	"github.com/sweeplint/sweeplint/checks/internal/labels"
	"github.com/sweeplint/sweeplint/internal/support/wording"
	"github.com/sweeplint/sweeplint/lint"
	"github.com/sweeplint/sweeplint/sweep"
)

//go:embed doc.md
var doc string

// Rule reports a pull request that seems meant to start a sweep, and lacks the label or the changelog entry for it.
var Rule = &lint.Rule{
	Name:     "sweep-label-missing",
	Severity: lint.Warning,
	Kind:     lint.ChangeRule,
	Doc:      doc,
	Requires: append([]lint.Requirement{lint.Change}, labels.Requires...),
	Run:      run,
}

func run(pass *lint.Pass) {
	pr := lint.PR.Of(pass)
	log := lint.Change.Of(pass).Changelog()
	choices := labels.Of(pass, labels.Primary)
	primary := labels.Carried(pass, labels.Primary)
	if pr.Draft || len(choices) == 0 {
		return
	}
	needsSweep := slices.ContainsFunc(log.Added, func(e *sweep.Entry) bool { return !e.Retired })
	problem := lint.Problem{At: labels.Anchor(lint.Side.Of(pass))}
	label := choices[0]
	retired := labels.Carried(pass, labels.Retired)
	mayNeedSweep := needsSweep || log.HeadBroken
	switch wrong, meant := misspelt(pass, choices); {
	case len(primary) > 0 && mayNeedSweep:
		return
	case len(primary) > 0:
		problem.Message = fmt.Sprintf("the pull request has the label %s and no new changelog entry to sweep, so none will run", primary[0])
		problem.Help = "append an entry, which sweeplint entry drafts, or remove the label"
		pass.Report(problem)
		return
	case len(retired) > 0:
		problem.Message = fmt.Sprintf("the label %s is retired and ignored, so no sweep will run", retired[0])
	case wrong != "":
		problem.Message = fmt.Sprintf("the label %s is not %s, so no sweep will run", wrong, meant)
		label = meant
	case needsSweep:
		problem.Message = "the pull request has a new entry and no primary label, so no sweep will run"
	default:
		return
	}
	problem.Help = "add the label " + label
	if pr.Fork {
		problem.Help = "on a fork's pull request, a maintainer applies the label " + label
	}
	pass.Report(problem)
}

// misspelt returns a label of the pull request that looks like a misspelt primary label, and that primary label.
func misspelt(pass *lint.Pass, choices []string) (wrong, meant string) {
	for _, label := range lint.Labels.Of(pass) {
		if near := wording.Near(label, choices); len(near) > 0 && !slices.Contains(labels.Modifiers.Values(pass, nil), label) {
			return label, near[0]
		}
	}
	return "", ""
}
