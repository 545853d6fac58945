package lint

import (
	"fmt"
	"reflect"

	"golang.org/x/tools/go/analysis"

	"github.com/sweeplint/sweeplint/sweep"
)

// A Requirement is an Input of any type.
type Requirement interface {
	Analyzer() *analysis.Analyzer
}

// An Input is something that rules read. It is computed once, and only if an
// enabled rule requires it. Where it is not to be had, those rules are listed as skipped.
type Input[T any] struct {
	analyzer *analysis.Analyzer
}

// Analyzer returns the input as a node of the analysis graph.
func (in Input[T]) Analyzer() *analysis.Analyzer { return in.analyzer }

// Of returns the input's value. The pass's rule must list the input under Requires.
func (in Input[T]) Of(pass *Pass) T {
	value, ok := pass.inner.ResultOf[in.analyzer].(func(*Pass) T)
	if !ok {
		panic(fmt.Sprintf("it reads the input %q without listing it under Requires", in.analyzer.Name))
	}
	return value(pass)
}

// unavailable is the error of an input that this run does not have.
type unavailable string

func (u unavailable) Error() string { return string(u) }

func newInput[T any](name string, compute func(*side) (func(*Pass) T, error)) Input[T] {
	return Input[T]{&analysis.Analyzer{
		Name: name, Doc: "sweeplint input " + name, ResultType: reflect.TypeFor[func(*Pass) T](),
		Requires: []*analysis.Analyzer{sideAnalyzer},
		Run:      func(pass *analysis.Pass) (any, error) { return compute(sideOf(pass)) },
	}}
}

// plainInput is an input whose value is the same for every rule. It is unavailable where get gives a reason.
func plainInput[T any](name string, get func(*side) (value T, reason string)) Input[T] {
	return newInput(name, func(s *side) (func(*Pass) T, error) {
		value, reason := get(s)
		if reason != "" {
			return nil, unavailable(reason)
		}
		return func(*Pass) T { return value }, nil
	})
}

func unless(available bool, reason string) string {
	if available {
		return ""
	}
	return reason
}

// The inputs.
var (
	// Side is the side being judged, narrowed to what the change may have affected.
	Side = newInput("side", func(s *side) (func(*Pass) View, error) {
		shared := newScope(s)
		return func(pass *Pass) View { return View{s.snapshot, shared, pass} }, nil
	})

	// Change is both sides and their difference. It needs a base.
	Change = plainInput("change", func(s *side) (*sweep.Change, string) {
		return s.Change, unless(s.Change != nil, "there is no base to compare with; pass --base")
	})

	// PR is what is known of the pull request, which may be nothing.
	PR = plainInput("pr", func(s *side) (PullRequest, string) { return s.PullRequest, "" })

	// Labels are the pull request's labels. They must be known.
	Labels = plainInput("labels", func(s *side) ([]string, string) {
		return s.PullRequest.Labels, unless(s.PullRequest.Labels != nil, "the pull request's labels are unknown; pass --labels")
	})

	// Registry looks images up. It needs --online.
	Registry = plainInput("registry", func(s *side) (Lookup, string) {
		return s.lookup(), unless(s.Resolver != nil, "registries are asked only with --online")
	})

	// OptionalRegistry is Registry for a rule that also works offline, where it is nil.
	OptionalRegistry = plainInput("optional_registry", func(s *side) (Lookup, string) { return s.lookup(), "" })

	// Ignores are the head's ignore comments, once all other rules have run.
	Ignores = plainInput("ignores", func(s *side) ([]*Ignore, string) { return s.ignores(), "" })
)

// A PullRequest is the context in which a change is proposed.
type PullRequest struct {
	Number int // 0 if unknown
	// Repository is the owner/name that the check runs for, if known.
	Repository string
	// Labels is nil if they are unknown, and empty if there are none.
	Labels []string
	Draft  bool
	Fork   bool
	// Staged is set when the change is about to be committed.
	Staged bool
	// Landed is set when the change is being merged or has been.
	Landed bool
}
