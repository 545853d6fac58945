// Package unusedignore implements the unused-ignore rule.
package unusedignore

import (
	_ "embed"
	"slices"

	"github.com/sweeplint/sweeplint/internal/support/wording"
	"github.com/sweeplint/sweeplint/lint"
	"github.com/sweeplint/sweeplint/yamldoc"
)

//go:embed doc.md
var doc string

// Rule reports an ignore comment that waives nothing, names an unknown rule, or gives no reason.
var Rule = &lint.Rule{
	Name:     "unused-ignore",
	Severity: lint.Warning,
	Kind:     lint.ChangeRule,
	Doc:      doc,
	Requires: []lint.Requirement{lint.Side, lint.Ignores},
	Run:      run,
}

func run(pass *lint.Pass) {
	view := lint.Side.Of(pass)
	for _, ignore := range lint.Ignores.Of(pass) {
		report := func(message, help string) { pass.Report(lint.Problem{At: ignore.At, Message: message, Help: help}) }
		isNew := !ignore.Old || view.All()
		isIncomplete := len(ignore.Rules) == 0 || ignore.Reason == ""
		if isNew && isIncomplete {
			report("this ignore comment needs a rule and a reason, and waives nothing without them", "write # sweeplint:ignore RULE REASON")
			continue
		}
		if isNew && ignore.Reason == lint.PendingReason {
			report("this ignore comment still has the stand-in for a reason", "say why the rule does not apply here, for the reviewer")
		}
		for _, named := range ignore.Rules {
			switch {
			case named.Rule == nil && isNew:
				report("this ignore comment names "+named.Name+", which is no rule",
					wording.Suggest(named.Name, pass.RuleNames(), "sweeplint rules lists them"))
			case named.Refused && isNew:
				help := "remove it, and mend what the rule reports"
				if pass.Settings().Waivers.AllowsCommit(named.Name) {
					help = "remove it, and add a line `Sweeplint-Ignore: " + named.Name + " REASON` to a commit message"
				}
				report("a comment cannot waive "+named.Name, help)
			case named.Rule == nil, named.Refused, named.Used, !named.Checked:
			case !ignore.Old && view.Change() != nil, isStale(view, ignore, named.Rule):
				report("this ignore comment waives nothing: "+named.Name+" has no finding there",
					"remove it, or put it on or directly above the line that is reported")
			}
		}
	}
}

// isStale reports whether an unused ignore comment from before the change should be removed now.
// A comment in the changelog cannot be removed, and a comment for a change rule applied to an earlier change.
func isStale(view lint.View, ignore *lint.Ignore, rule *lint.Rule) bool {
	if rule.JudgesChange() || ignore.At.File == view.Snapshot.Changelog {
		return false
	}
	return slices.ContainsFunc(view.Blocks(), func(block *yamldoc.Block) bool { return block.Contains(ignore.Covers) })
}
