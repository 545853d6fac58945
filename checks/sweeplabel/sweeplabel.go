// Package sweeplabel implements the sweep-label rule.
package sweeplabel

import (
	_ "embed"
	"fmt"

	"github.com/sweeplint/sweeplint/checks/internal/labels"
	"github.com/sweeplint/sweeplint/internal/support/wording"
	"github.com/sweeplint/sweeplint/lint"
)

//go:embed doc.md
var doc string

// Rule reports a combination of pull request labels that cannot start a sweep.
var Rule = &lint.Rule{
	Name:     "sweep-label",
	Severity: lint.Error,
	Kind:     lint.ChangeRule,
	Doc:      doc,
	Options:  []*lint.Option{labels.Primary, labels.Modifiers, labels.Retired},
	Requires: labels.Requires,
	Run:      run,
}

func run(pass *lint.Pass) {
	view := lint.Side.Of(pass)
	primary := labels.Carried(pass, labels.Primary)
	modifiers := labels.Carried(pass, labels.Modifiers)
	switch {
	case len(primary) > 1:
		pass.Report(lint.Problem{
			At:   labels.Anchor(view),
			Help: "keep one of them",
			Message: fmt.Sprintf("the pull request has %d primary labels, %s, and the sweep refuses to start with more than one",
				len(primary), wording.And(primary)),
		})
	case len(primary) == 0 && len(modifiers) > 0:
		pass.Report(lint.Problem{
			At:      labels.Anchor(view),
			Help:    "add " + wording.Or(labels.Of(pass, labels.Primary)),
			Message: fmt.Sprintf("the pull request has %s and no primary label, so no sweep starts", wording.And(modifiers)),
		})
	}
	for _, label := range modifiers {
		if label != "all-evals" && label != "evals-only" {
			continue
		}
		for _, entry := range view.NewEntries() {
			for _, flag := range []string{"append-only", "no-evals", "retired"} {
				if entry.Node.Get(flag).IsTrue() {
					pass.Report(lint.Problem{
						At: entry.Node.Get(flag).Span(),
						Message: fmt.Sprintf("the label %s cannot be combined with an entry that has %s: true, so the sweep would fail to start",
							label, flag),
						Help: "remove the label or the flag",
					})
				}
			}
		}
	}
}
