// Package curveincomplete implements the curve-incomplete rule.
package curveincomplete

import (
	_ "embed"
	"fmt"

	"github.com/sweeplint/sweeplint/checks/internal/coverage"
	"github.com/sweeplint/sweeplint/internal/support/wording"
	"github.com/sweeplint/sweeplint/lint"
	"github.com/sweeplint/sweeplint/plan"
)

//go:embed doc.md
var doc string

// Rule reports a sweep that runs only some of the configs of a published curve, and so would remove the other configs'
// points.
var Rule = &lint.Rule{
	Name:     "curve-incomplete",
	Severity: lint.Warning,
	Kind:     lint.ChangeRule,
	Doc:      doc,
	Requires: []lint.Requirement{lint.Change, lint.Plan},
	Run:      run,

	OffersEntry: true,
}

func run(pass *lint.Pass) {
	change := lint.Change.Of(pass)
	curves := plan.IncompleteCurves(change, lint.Plan.Of(pass).Jobs)
	if len(curves) == 0 {
		return
	}
	// A changelog entry that cannot be parsed may list the configs that seem left out.
	if _, known := coverage.Entries(pass, change); !known {
		return
	}
	for _, update := range curves {
		job := update.Jobs[0]
		leftOut := update.LeftOutKeys()
		pronoun := "them"
		if len(leftOut) == 1 {
			pronoun = "it"
		}
		pass.Report(lint.Problem{
			At:          job.Entry.KeyFor(job.Key()).Span(),
			Key:         job.Key(),
			Related:     update.LeftOut[0].Row.Config.KeySpan(),
			RelatedNote: "left out",
			Message: fmt.Sprintf("this sweep replaces the whole published curve %s and leaves out %s, whose %s would vanish",
				update.Curve, wording.And(leftOut), wording.Count(len(update.LeftOut), "point")),
			Help: fmt.Sprintf("list %s in this entry too, which adds %s with %s in all; sweeplint entry does that",
				pronoun, wording.Count(len(update.LeftOut), "job"), wording.Count(plan.Total(update.LeftOut).GPUs, "GPU")),
		})
	}
}
