// Package labels defines the sets of pull request labels that sweep-label and sweep-label-missing share.
package labels

import (
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/internal/support/wording"
	"github.com/sweeplint/sweeplint/lint"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// The sets of pull request labels, which users configure as options of sweep-label.
var (
	Primary = lint.List("primary", "Labels that start a sweep, the recommended one first.",
		"full-sweep-fail-fast", "full-sweep-enabled", "non-canary-full-sweep-enabled")
	Modifiers = lint.List("modifiers", "Labels that alter a sweep.", "all-evals", "evals-only", "agentx-fast")
	Retired   = lint.List("retired", "Labels that no longer do anything. One that the base's run-sweep.yml still reads counts as primary.",
		"sweep-enabled", "full-sweep-fail-fast-no-canary")
)

// Requires lists the inputs of the two rules on pull request labels.
var Requires = []lint.Requirement{lint.Labels, lint.Side, lint.PR}

// Of returns the labels of a set. A retired label that the repository's workflow still reads counts as primary.
func Of(pass *lint.Pass, set *lint.Option) []string {
	var stillRead, unread []string
	for _, label := range Retired.Values(pass, nil) {
		if lint.Side.Of(pass).Base().ReadsLabel(label) {
			stillRead = append(stillRead, label)
		} else {
			unread = append(unread, label)
		}
	}
	switch set {
	case Primary:
		return wording.AppendNew(slices.Clone(set.Values(pass, nil)), stillRead...)
	case Retired:
		return unread
	}
	return set.Values(pass, nil)
}

// Carried returns the labels of a set that the pull request has. As on GitHub, case does not matter.
func Carried(pass *lint.Pass, set *lint.Option) []string {
	return slices.DeleteFunc(slices.Clone(Of(pass, set)), func(name string) bool {
		return !slices.ContainsFunc(lint.Labels.Of(pass), func(label string) bool { return strings.EqualFold(label, name) })
	})
}

// Anchor returns the position for a finding about labels: the first new entry, or else the changelog's first line.
func Anchor(view lint.View) yamldoc.Span {
	if entries := view.NewEntries(); len(entries) > 0 {
		return entries[0].Span()
	}
	return view.Snapshot.Changelog.Span(0, 0)
}
