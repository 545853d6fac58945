// Package lint is what a rule is written against, and the driver that runs rules.
//
// A rule names the inputs that it needs, reads them, and reports problems. It
// never runs git, parses YAML, prints or exits. Configuration, waivers, fixing
// and output formats are the driver's business.
//
// Start with [Rule]. Most rules require [Side], loop over its [View.Configs] and call [Pass.Report]. For rows with their
// recipes use [BoundJobs], and for what a job passes to its engine [Launches]. Package linttest tests a rule.
// [Request] and [Run] are only for a program that drives rules itself.
package lint

import (
	"fmt"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
)

// A Rule is one check.
type Rule struct {
	// Name is lower-case words joined by hyphens. Users store it, so it is permanent.
	Name     string
	Severity Severity
	Kind     Kind
	// Doc is Markdown whose first line is a one-sentence summary.
	Doc      string
	Options  []*Option
	Requires []Requirement
	// Reads lists further files on which the rule's verdict on a config depends, as patterns for View.Files,
	// or the paths of submodules.
	// Where one of them changes, the rule is given every config, and not only the changed ones.
	Reads []string
	Run   func(*Pass)
	// Prepare, if set, does slow work that needs no input. It runs beside
	// the reading of the repository, and Run does not wait for it.
	Prepare func()

	// The remaining fields say how the driver and the commands treat the rule. Most rules set none.

	// WaivedBy says what may silence a finding.
	WaivedBy Waiver
	// BlocksLoading is set where a finding keeps upstream from loading a master at all.
	// A change that mends a broken config must then mend such a finding too, however old its line.
	BlocksLoading bool
	// JudgesSwept has the rule given the configs that a new entry sweeps, besides the changed ones. See Problem.StopsJob.
	JudgesSwept bool
	// OffersEntry is set where a drafted changelog entry answers a finding, so that editors offer to draft one.
	OffersEntry bool
	// DecidesAppendOnly is set where a finding means that a drafted entry cannot be append-only.
	DecidesAppendOnly bool
}

// A Waiver is a way to silence a finding.
type Waiver int

const (
	// CommentOrCommit allows an ignore comment, or a line in a commit message.
	CommentOrCommit Waiver = iota
	// CommitOnly is for a rule that judges the change as a whole, so that no comment on one value can answer it.
	CommitOnly
	// NoWaiver is for a rule without which no other can be trusted to have run.
	NoWaiver
)

// Needs reports whether the rule requires an input, directly or through others.
func (r *Rule) Needs(input Requirement) bool { return needs(r.analyzer(), input.Analyzer()) }

// A Kind says how a rule relates to the base.
type Kind int

const (
	// StateRule judges one side. The driver runs it on both, and drops the
	// problems that the base already has, by config key or file and Problem.Value.
	// A rule that requires Change and not Side cannot tell the sides apart, and is taken for a ChangeRule.
	StateRule Kind = iota
	// ChangeRule judges the change itself, and is never filtered.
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

// JudgesChange reports whether the rule's findings are never dropped as old.
func (r *Rule) JudgesChange() bool {
	a := r.analyzer()
	return r.Kind == ChangeRule || needs(a, Change.analyzer) && !needs(a, Side.analyzer)
}

// needs reports whether an analyzer requires another, directly or through others.
func needs(a, required *analysis.Analyzer) bool {
	return slices.ContainsFunc(a.Requires, func(other *analysis.Analyzer) bool { return other == required || needs(other, required) })
}

// analyzer returns the rule as a node of the analysis graph.
func (r *Rule) analyzer() *analysis.Analyzer {
	return &analysis.Analyzer{
		Name: "rule_" + strings.ReplaceAll(r.Name, "-", "_"), // an analyzer's name is an identifier
		Doc:  r.Doc,
		Run: func(inner *analysis.Pass) (any, error) {
			pass := newPass(inner)
			r.Run(pass)
			return pass, pass.err
		},
		Requires: analyzersOf(r.Requires),
	}
}

// Validate checks that rules are complete and have distinct names.
func Validate(rules []*Rule) error {
	var analyzers []*analysis.Analyzer
	for i, rule := range rules {
		switch {
		case rule == nil:
			return fmt.Errorf("rule %d of the list is nil", i+1)
		case rule.Name == "" || strings.Trim(rule.Name, "abcdefghijklmnopqrstuvwxyz0123456789-") != "":
			return fmt.Errorf("rule name %q is not lower-case words joined by hyphens", rule.Name)
		case slices.ContainsFunc(rules[:i], func(other *Rule) bool { return other.Name == rule.Name }):
			return fmt.Errorf("two rules are named %s; rename one", rule.Name)
		case rule.Run == nil || rule.Doc == "" || !slices.Contains([]Severity{Error, Warning, Off}, rule.Severity):
			return fmt.Errorf("rule %s needs a Severity, a Doc and a Run function", rule.Name)
		case slices.ContainsFunc(rule.Requires, func(input Requirement) bool { return input == nil || input.Analyzer() == nil }):
			return fmt.Errorf("rule %s requires an input that is not made yet; define it with lint.NewInput before the rule", rule.Name)
		}
		analyzers = append(analyzers, rule.analyzer())
	}
	return analysis.Validate(analyzers)
}
