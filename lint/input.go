package lint

import (
	"cmp"
	"fmt"
	"reflect"
	"strings"
	"sync"

	"golang.org/x/tools/go/analysis"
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
		Requires: analyzersOf(nil),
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

// NewInput defines an input that is computed from others, which compute reads with Of as a rule does.
// It runs at most once for each side, when a rule first asks. What it skips or fails on counts for every rule that reads it.
// Its value is shared by rules that run at the same time, so they must not change it.
func NewInput[T any](name string, compute func(*Pass) T, requires ...Requirement) Input[T] {
	return Input[T]{&analysis.Analyzer{
		Name: strings.ReplaceAll(name, "-", "_"), Doc: "sweeplint input " + name, ResultType: reflect.TypeFor[func(*Pass) T](),
		Requires: analyzersOf(requires),
		Run: func(inner *analysis.Pass) (any, error) {
			own := newPass(inner)
			value := sync.OnceValue(func() T {
				computed := compute(own)
				if len(own.problems) > 0 {
					panic(fmt.Sprintf("its input %q reports a problem, which only a rule can", name))
				}
				return computed
			})
			return func(reader *Pass) T {
				computed := value()
				for _, skipped := range own.skips {
					reader.skip(skipped)
				}
				reader.err = cmp.Or(reader.err, own.err)
				return computed
			}, nil
		},
	}}
}
