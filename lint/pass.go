package lint

import (
	"cmp"
	"fmt"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/sweeplint/sweeplint/sweep"
)

// A Pass is one run of one rule on one side.
type Pass struct {
	rule  *Rule
	inner *analysis.Pass
	side  *side

	problems []Problem // in step with the diagnostics that were reported
	skips    []string
	err      error
}

// A Problem is what a rule reports.
type Problem struct {
	At sweep.Span
	// Related is a second place that is involved. An ignore comment works at either.
	Related sweep.Span
	// Key is the config that the problem concerns, if any. Overrides go by it.
	Key string
	// Value tells a state rule's problem from others under the same key: one
	// that the base has with the same value is old. It defaults to Message.
	Value string
	// Message says what is wrong, with the actual values, and why it matters.
	Message string
	// Help says what to do instead.
	Help string
	// Fix is a set of edits that stand or fall together.
	Fix []sweep.Edit
	// Advisory lowers an error to a warning.
	Advisory bool
}

// Report records a problem.
func (p *Pass) Report(problem Problem) {
	if problem.At.File == nil {
		// A field that is absent has no place of its own.
		problem.At = p.side.snapshot.Changelog.Span(0, 0)
		if config := p.side.snapshot.Config(problem.Key); config != nil {
			problem.At = config.KeySpan()
		}
	}
	places := p.side.places
	diagnostic := analysis.Diagnostic{Category: p.rule.Name, Message: problem.Message}
	diagnostic.Pos, diagnostic.End = places.encode(problem.At)
	if len(problem.Fix) > 0 {
		diagnostic.SuggestedFixes = []analysis.SuggestedFix{{Message: problem.Help, TextEdits: places.encodeFix(problem.Fix)}}
	}
	p.problems = append(p.problems, problem)
	p.inner.Report(diagnostic)
}

// Skip records that something could not be checked, so that the pass is not a silent one.
func (p *Pass) Skip(format string, args ...any) {
	if reason := fmt.Sprintf(format, args...); !slices.Contains(p.skips, reason) {
		p.skips = append(p.skips, reason)
	}
}

// Fail makes the whole check end with exit status 2 and this error.
func (p *Pass) Fail(err error) { p.err = cmp.Or(p.err, err) }

// Settings returns the user's configuration.
func (p *Pass) Settings() Settings { return p.side.Settings }

// RuleNames returns the names of all rules in this binary.
func (p *Pass) RuleNames() []string { return Names(p.side.Rules) }
