package lint

import (
	"cmp"
	"errors"
	"reflect"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/sweeplint/sweeplint/plan"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// A Context is what the driver knows of one side of a check. Rules read its parts through inputs.
type Context struct {
	View        View
	PullRequest PullRequest
	Settings    Settings
	// Rules are all rules in this binary.
	Rules []*Rule
	// Lookup is nil when offline.
	Lookup    Lookup
	Knowledge Knowledge
	// Ignores returns the head's ignore comments.
	Ignores func() []*Ignore
	// Plan returns what the change starts. It must not be called without a base.
	Plan func() *plan.Plan
	// UnmergedChangelog is nil unless a merge in progress has left the changelog unmerged.
	UnmergedChangelog *UnmergedFile
}

// Root is the analyzer that all others require. The driver supplies its result, a *Context.
var Root = &analysis.Analyzer{
	Name: "root", Doc: "the side being judged", ResultType: reflect.TypeFor[*Context](),
	Run: func(*analysis.Pass) (any, error) {
		return nil, errors.New("only sweeplint's driver can run this analyzer")
	},
}

func contextOf(pass *analysis.Pass) *Context {
	context, _ := pass.ResultOf[Root].(*Context)
	return context
}

// An Outcome is what one run of a rule gives the driver.
type Outcome struct {
	Problems []Problem
	Skipped  []Skipped
}

// Skip records something that was not checked. Each reason is recorded once, with the first place that is given for it.
func (o *Outcome) Skip(skipped Skipped) {
	i := slices.IndexFunc(o.Skipped, func(other Skipped) bool { return other.Reason == skipped.Reason })
	if i < 0 {
		o.Skipped = append(o.Skipped, skipped)
		return
	}
	o.Skipped[i].At = cmp.Or(o.Skipped[i].At, skipped.At)
}

// Skipped says what a rule could not check.
type Skipped struct {
	Rule, Reason string
	// At is the place of the value that went unchecked, or zero.
	At yamldoc.Span
	// Failed is set where the check of that value was tried, and failed.
	Failed bool
	// Unasked is set where the rule needs --online or labels, and was not asked for by name.
	Unasked bool
}

// A MissingInputError says that a check does not have an input, so that the rules which require it are skipped.
type MissingInputError struct{ Skipped }

func (e *MissingInputError) Error() string { return e.Reason }
