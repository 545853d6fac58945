// Package lint is what a rule is written against, and the driver that runs rules.
//
// A rule names the inputs that it needs, reads them, and reports problems. It
// never runs git, parses YAML, prints or exits. Configuration, waivers, fixing
// and output formats are the driver's business.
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
	Run      func(*Pass)
	// Prepare, if set, does slow work that needs no input. It runs beside
	// the reading of the repository, and Run does not wait for it.
	Prepare func()
}

// A Kind says how a rule relates to the base.
type Kind int

const (
	// StateRule judges one side. The driver runs it on both, and drops the
	// problems that the base already has, by config key and Problem.Value.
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

// analyzer returns the rule as a node of the analysis graph.
func (r *Rule) analyzer() *analysis.Analyzer {
	a := &analysis.Analyzer{
		Name: "rule_" + strings.ReplaceAll(r.Name, "-", "_"), // an analyzer's name is an identifier
		Doc:  r.Doc,
		Run: func(inner *analysis.Pass) (any, error) {
			pass := &Pass{rule: r, inner: inner, side: sideOf(inner)}
			r.Run(pass)
			return pass, pass.err
		},
		Requires: []*analysis.Analyzer{sideAnalyzer},
	}
	for _, input := range r.Requires {
		a.Requires = append(a.Requires, input.Analyzer())
	}
	return a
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
		}
		analyzers = append(analyzers, rule.analyzer())
	}
	return analysis.Validate(analyzers)
}
