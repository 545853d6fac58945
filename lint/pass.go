package lint

import (
	"cmp"
	"fmt"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/sweeplint/sweeplint/internal/support/wording"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// A Pass is one run of one rule, or of one input's function, on one side.
type Pass struct {
	inner *analysis.Pass
	side  *side

	problems []Problem
	skips    []Skipped
	err      error
}

func newPass(inner *analysis.Pass) *Pass { return &Pass{inner: inner, side: sideOf(inner)} }

// A Problem is what a rule reports.
type Problem struct {
	At yamldoc.Span
	// Related is a second place that is involved. An ignore comment works at either.
	Related yamldoc.Span
	// RelatedNote says in a few words what stands there, such as "the row". With it, reports show both places.
	RelatedNote string
	// Key is the config that the problem concerns, if any. Overrides go by it.
	Key string
	// Value tells a state rule's problem from others under the same key, or without one in the same file: one
	// that the base has with the same value is old. It defaults to Message.
	Value string
	// Message says what is wrong, with the actual values, and why it matters.
	Message string
	// Help says what to do instead.
	Help string
	// Fix is a set of edits to the head's files that stand or fall together.
	Fix []sweep.Edit
	// Advisory lowers an error to a warning.
	Advisory bool
	// StopsJob says that the config's job cannot start. If the base has the problem too, it is then
	// still a warning in a change that starts the job. The rule should set JudgesSwept.
	StopsJob bool
	// Uncounted makes the problem old if the base has its value under that key at all, however often.
	Uncounted bool
	// Shared is set where several configs can have the very same problem at one place. It is then shown once.
	Shared bool
	// Unless, if set, is asked about a problem that is about to be shown, and withdraws it by returning true.
	// It suits an excuse that is slow to look for, and it may call Skip.
	Unless func() bool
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
	checkRange(problem.At)
	if problem.Related.File != nil {
		checkRange(problem.Related)
	}
	p.problems = append(p.problems, problem)
}

func checkRange(span yamldoc.Span) {
	if span.File == nil {
		panic("an edit has no place; the field that it is for may be absent")
	}
	if span.Start < 0 || span.End < span.Start || span.End > len(span.File.Text) {
		panic(fmt.Sprintf("bytes %d to %d are not a range of %s", span.Start, span.End, span.File.Path))
	}
}

// Skip records that something could not be checked, so that the pass is not a silent one.
func (p *Pass) Skip(format string, args ...any) { p.SkipAt(yamldoc.Span{}, format, args...) }

// SkipAt is Skip for a value that the author should know went unchecked. Where findings are annotated, so is its place.
func (p *Pass) SkipAt(at yamldoc.Span, format string, args ...any) {
	p.skip(Skipped{Reason: fmt.Sprintf(format, args...), At: at})
}

// SkipOffline records that a part of the rule's work needs --online.
func (p *Pass) SkipOffline() { p.skip(Skipped{Reason: offline}) }

func (p *Pass) skip(skipped Skipped) {
	if !slices.ContainsFunc(p.skips, func(other Skipped) bool { return other.Reason == skipped.Reason }) {
		p.skips = append(p.skips, skipped)
	}
}

// Fail makes the whole check end with exit status 2 and this error.
func (p *Pass) Fail(err error) { p.err = cmp.Or(p.err, err) }

// Settings returns the user's configuration.
func (p *Pass) Settings() Settings { return p.side.Settings }

// RuleNames returns the names of all rules in this binary.
func (p *Pass) RuleNames() []string { return Names(p.side.Rules) }

// Suggest returns "did you mean x?" if a candidate is near enough to be what name misspells, and else otherwise.
func Suggest(name string, candidates []string, otherwise string) string {
	return wording.Suggest(name, candidates, otherwise)
}
