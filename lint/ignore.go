package lint

import (
	"slices"

	"github.com/sweeplint/sweeplint/yamldoc"
)

// PendingReason is the reason in an ignore comment that an editor has written, until the author gives a reason.
const PendingReason = "TODO: say why"

// AllowsCommit reports whether a line in a commit message can waive a rule.
func (w Waivers) AllowsCommit(rule string) bool {
	return w.Commit == nil || slices.Contains(w.Commit, rule)
}

// AllowsComment reports whether an ignore comment can waive a rule.
func (w Waivers) AllowsComment(rule string) bool {
	return w.Comment == nil || slices.Contains(w.Comment, rule)
}

// For narrows the waivers to what the rules' WaivedBy permits. A pass's settings are narrowed already.
func (w Waivers) For(rules ...*Rule) Waivers {
	narrowed := Waivers{Commit: []string{}, Comment: []string{}}
	for _, rule := range rules {
		if rule.WaivedBy != NoWaiver && w.AllowsCommit(rule.Name) {
			narrowed.Commit = append(narrowed.Commit, rule.Name)
		}
		if rule.WaivedBy == CommentOrCommit && w.AllowsComment(rule.Name) {
			narrowed.Comment = append(narrowed.Comment, rule.Name)
		}
	}
	return narrowed
}

// An Ignore is a comment of the form "# sweeplint:ignore RULE[,RULE] reason".
type Ignore struct {
	At     yamldoc.Span
	Rules  []IgnoredRule
	Reason string
	// Old is set when the base has the same comment in a file of that name.
	Old bool
	// Covers is the node that the comment applies to.
	Covers yamldoc.Span
}

// An IgnoredRule is a name in an ignore comment, with what the check found out about that rule.
type IgnoredRule struct {
	Name string
	Rule *Rule // the rule with the name that the comment gives, or nil if there is no such rule
	// Refused is set for a rule that no comment can waive.
	Refused bool
	// Checked is set if the rule ran and skipped nothing, and Used if the rule then reported on the covered node.
	Checked, Used bool
}

// Waives reports whether the comment silences a rule at any of the places.
func (i *Ignore) Waives(rule string, places ...yamldoc.Span) bool {
	isNamed := slices.ContainsFunc(i.Rules, func(named IgnoredRule) bool { return named.Name == rule && !named.Refused })
	return isNamed && i.Reason != "" && slices.ContainsFunc(places, i.Covers.Contains)
}
