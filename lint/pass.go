package lint

import (
	"cmp"
	"fmt"

	"golang.org/x/tools/go/analysis"

	"github.com/sweeplint/sweeplint/internal/support/wording"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// A Pass is one run of one rule, or of one input's function, on one side.
type Pass struct {
	inner   *analysis.Pass
	context *Context
	outcome Outcome
	err     error
}

func newPass(inner *analysis.Pass) *Pass { return &Pass{inner: inner, context: contextOf(inner)} }

// A Problem is what a rule reports.
type Problem struct {
	At yamldoc.Span
	// Related is a second place that is involved. An ignore comment works at either place.
	Related yamldoc.Span
	// RelatedNote says in a few words what is at Related, such as "the row". With a note, reports show both places.
	RelatedNote string
	// Key is the config that the problem concerns, if any. The configuration's overrides go by this key.
	Key string
	// Value identifies a state rule's problem among the problems of one config or, without a Key, of one file.
	// A problem is old if the base has a problem with the same value. Value defaults to Message.
	Value string
	// Message says what is wrong, with the actual values, and why it matters.
	Message string
	// Help says what to do instead.
	Help string
	// Fix is a set of edits to the head's files, which are applied together or not at all.
	Fix []sweep.Edit
	// Advisory lowers an error to a warning.
	Advisory bool
	// StopsJob says that the config's job cannot start. If the base has the problem too, the problem is
	// still a warning in a change that starts the job. The rule should set JudgesSwept.
	StopsJob bool
	// Shared is set where several configs or rows can have the very same problem. It is then shown once
	// for a place, and is old if the base has its value under that key at all, however often.
	Shared bool
	// Fact is set where many places can have one cause, such as a flag that an image lacks. Text, annotations
	// and the summary show a rule's problems with the same Fact as one finding, with the number of other places.
	Fact string
	// Finish, if set, is called only for a problem that is about to be shown, and so suits slow work.
	// It may set the problem's Help and Fix, or withdraw the problem by returning false.
	Finish func(*Problem) bool
}

// Report records a problem.
func (p *Pass) Report(problem Problem) {
	if problem.At.File == nil {
		// A field that is absent has no place of its own.
		snapshot := p.context.View.Snapshot
		problem.At = snapshot.Changelog.Span(0, 0)
		if config := snapshot.Config(problem.Key); config != nil {
			problem.At = config.KeySpan()
		}
	}
	p.outcome.Problems = append(p.outcome.Problems, problem)
}

// Skip records that something could not be checked, so that the pass is not silent about it.
func (p *Pass) Skip(format string, args ...any) { p.SkipAt(yamldoc.Span{}, format, args...) }

// SkipAt is Skip for a value whose check has failed, such as by a registry's outage. On GitHub, the value gets a warning.
func (p *Pass) SkipAt(at yamldoc.Span, format string, args ...any) {
	p.outcome.Skip(Skipped{Reason: fmt.Sprintf(format, args...), At: at, Failed: at.File != nil})
}

// SkipUnknownAt is Skip for a value of which too little is known. On GitHub, the value gets a notice.
func (p *Pass) SkipUnknownAt(at yamldoc.Span, reason string) {
	p.outcome.Skip(Skipped{Reason: reason, At: at})
}

// SkipOffline records that a part of the rule's work needs --online.
func (p *Pass) SkipOffline() { p.outcome.Skip(offline) }

// Fail makes the whole check end with exit status 2 and this error.
func (p *Pass) Fail(err error) { p.err = cmp.Or(p.err, err) }

// Settings returns the user's configuration.
func (p *Pass) Settings() Settings { return p.context.Settings }

// RuleNames returns the names of all rules in this binary.
func (p *Pass) RuleNames() []string { return Names(p.context.Rules) }

// Suggest returns "did you mean x?" if name looks like a misspelling of a candidate. If not, it returns otherwise.
func Suggest(name string, candidates []string, otherwise string) string {
	return wording.Suggest(name, candidates, otherwise)
}
