// Package prlinkpending implements the pr-link-pending rule.
package prlinkpending

import (
	_ "embed"
	"fmt"

	"github.com/sweeplint/sweeplint/checks/internal/links"
	"github.com/sweeplint/sweeplint/lint"
)

//go:embed doc.md
var doc string

// Rule reports a new changelog entry whose link is still the placeholder XXX.
var Rule = &lint.Rule{
	Name:     "pr-link-pending",
	Severity: lint.Warning,
	Kind:     lint.ChangeRule,
	Doc:      doc,
	Requires: append([]lint.Requirement{lint.Change}, links.Requires...),
	Run:      run,
}

func run(pass *lint.Pass) {
	if lint.PR.Of(pass).Landed {
		return // once the change has landed, pr-link reports the placeholder as an error
	}
	expected := links.For(pass)
	for _, entry := range lint.Change.Of(pass).Changelog().Added {
		if !expected.IsPending(entry.Link.Value) {
			continue
		}
		problem := lint.Problem{
			At:      entry.Link.Span(),
			Message: "link is still the stand-in XXX, and is dead unless a merge script fills it in",
			Help:    "once the pull request is open, run sweeplint --fix --pr NUMBER",
		}
		switch right := expected.Instead(entry.Link.Value); {
		case right.Number == "":
		case right.Repository == "":
			problem.Help = "write https://github.com/OWNER/REPO/pull/" + right.Number
		default:
			problem.Help = fmt.Sprintf("this is pull request %s; --fix writes .../pull/%[1]s", right.Number)
			problem.Fix = entry.Relink(right)
		}
		pass.Report(problem)
	}
}
