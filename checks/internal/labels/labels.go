// Package labels holds the label sets that the two rules on sweep labels share.
package labels

import (
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/lint"
	"github.com/sweeplint/sweeplint/sweep"
)

// The label sets, which users set under sweep-label.
var (
	Primary   = lint.List("primary", "Labels that start a sweep, the recommended one first.", "full-sweep-fail-fast", "full-sweep-enabled", "non-canary-full-sweep-enabled")
	Modifiers = lint.List("modifiers", "Labels that alter a sweep.", "all-evals", "evals-only", "agentx-fast")
	Retired   = lint.List("retired", "Labels that no longer do anything.", "sweep-enabled", "full-sweep-fail-fast-no-canary")
)

// Requires are the inputs of both rules.
var Requires = []lint.Requirement{lint.Labels, lint.Side, lint.PR}

// Carried returns the labels of a set that the pull request has. As on GitHub, case does not matter.
func Carried(pass *lint.Pass, set *lint.Option) []string {
	return slices.DeleteFunc(slices.Clone(set.Values(pass, nil)), func(name string) bool {
		return !slices.ContainsFunc(lint.Labels.Of(pass), func(label string) bool { return strings.EqualFold(label, name) })
	})
}

// Anchor returns a place for a finding about labels: the first new entry, or else the changelog's first line.
func Anchor(view lint.View) sweep.Span {
	if entries := view.NewEntries(); len(entries) > 0 {
		return entries[0].Span()
	}
	return view.Snapshot.Changelog.Span(0, 0)
}
