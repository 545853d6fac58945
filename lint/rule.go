// Package lint is what a rule is written against.
//
// A rule names the inputs that it needs, reads them, and reports problems. It never runs git, parses YAML, prints
// or exits. Configuration, waivers, fixing and output formats are the driver's business.
//
// Start with [Rule]. Most rules require [Side], loop over its configs and call [Pass.Report]. For rows with their
// recipes use [BoundJobs], and for what a job passes to its engine [Launches]. Package linttest tests a rule.
//
// Each rule and each input is a go/analysis analyzer, so only what the enabled rules require is computed, and only once.
package lint

import (
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
)

// A Rule is one check.
type Rule struct {
	// Name is lower-case words joined by hyphens. Users store the name, so it is permanent.
	Name     string
	Severity Severity
	Kind     Kind
	// Doc is Markdown whose first line is a one-sentence summary.
	Doc      string
	Options  []*Option
	Requires []Requirement
	// Reads lists further files on which the rule's verdict on a config depends, as patterns for View.Files or as paths
	// of submodules. Where such a file changes, the rule is given every config, and not only the changed configs.
	Reads []string
	Run   func(*Pass)
	// Prepare, if set, does slow work that needs no input. It runs while the repository is read, and Run does not wait for it.
	Prepare func()

	// The remaining fields say how the driver and the commands treat the rule. Most rules set none.

	// WaivedBy says what may silence a finding.
	WaivedBy Waiver
	// BlocksLoading is set where a finding keeps upstream from loading a master at all.
	// A change that mends a broken config must then mend such a finding too, however old its line.
	BlocksLoading bool
	// JudgesSwept gives the rule the configs that a new entry sweeps, besides the changed configs. See Problem.StopsJob.
	JudgesSwept bool
	// OffersEntry is set where a drafted changelog entry answers a finding, so that editors offer to draft an entry.
	OffersEntry bool
}

// A Waiver is a way to silence a finding.
type Waiver int

const (
	// CommentOrCommit allows an ignore comment, or a line in a commit message.
	CommentOrCommit Waiver = iota
	// CommitOnly is for a rule that judges the change as a whole, which no comment on one value can answer.
	CommitOnly
	// NoWaiver is for a rule on which all other rules depend, such as the rule on YAML's syntax.
	NoWaiver
)

// A Kind says how a rule relates to the base.
type Kind int

const (
	// StateRule judges one side. The driver runs it on both sides, and drops the
	// problems that the base already has, by config key or file and Problem.Value.
	// A rule that requires Change and not Side cannot tell the sides apart, and counts as a ChangeRule.
	StateRule Kind = iota
	// ChangeRule judges the change itself. None of its problems is dropped as old.
	ChangeRule
)

// A Severity says whether a finding fails the check.
type Severity string

// The severities.
const (
	Error   Severity = "error"
	Warning Severity = "warning"
	Off     Severity = "off"
)

// Summary returns the first line of the rule's documentation.
func (r *Rule) Summary() string {
	summary, _, _ := strings.Cut(r.Doc, "\n")
	return summary
}

// Names returns the names of rules.
func Names(rules []*Rule) []string {
	names := make([]string, len(rules))
	for i, rule := range rules {
		names[i] = rule.Name
	}
	return names
}

// Needs reports whether the rule requires an input, directly or through other inputs.
func (r *Rule) Needs(input Requirement) bool { return needs(r.Analyzer(), input.Analyzer()) }

// JudgesChange reports whether the rule's findings are never dropped as old.
func (r *Rule) JudgesChange() bool {
	if r.Kind == ChangeRule {
		return true
	}
	return r.Needs(Change) && !r.Needs(Side)
}

func needs(a, required *analysis.Analyzer) bool {
	return slices.ContainsFunc(a.Requires, func(other *analysis.Analyzer) bool { return other == required || needs(other, required) })
}

// Analyzer returns the rule as a node of the analysis graph. Its result is an *Outcome.
func (r *Rule) Analyzer() *analysis.Analyzer {
	return &analysis.Analyzer{
		Name: "rule_" + strings.ReplaceAll(r.Name, "-", "_"), // an analyzer's name is an identifier
		Doc:  r.Doc,
		Run: func(inner *analysis.Pass) (any, error) {
			pass := newPass(inner)
			r.Run(pass)
			return &pass.outcome, pass.err
		},
		Requires: analyzersOf(r.Requires),
	}
}
