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

// An Input is something that rules read. It is computed once, and only if an enabled rule requires it.
// Where a check does not have the input, the rules that require it are listed as skipped.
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

func analyzersOf(inputs []Requirement) []*analysis.Analyzer {
	analyzers := []*analysis.Analyzer{Root}
	for _, input := range inputs {
		analyzers = append(analyzers, input.Analyzer())
	}
	return analyzers
}

func inputOf[T any](name string, requires []Requirement, run func(*analysis.Pass) (func(*Pass) T, error)) Input[T] {
	return Input[T]{&analysis.Analyzer{
		Name: strings.ReplaceAll(name, "-", "_"), Doc: "sweeplint input " + name, ResultType: reflect.TypeFor[func(*Pass) T](),
		Requires: analyzersOf(requires),
		Run:      func(pass *analysis.Pass) (any, error) { return run(pass) },
	}}
}

// plainInput is an input that every check has.
func plainInput[T any](name string, get func(*Context) T) Input[T] {
	return optionalInput(name, Skipped{}, func(c *Context) (T, bool) { return get(c), true })
}

// optionalInput is an input that a check may lack. The rules that require the input are then skipped, for the reason in missing.
func optionalInput[T any](name string, missing Skipped, get func(*Context) (T, bool)) Input[T] {
	return inputOf(name, nil, func(pass *analysis.Pass) (func(*Pass) T, error) {
		value, ok := get(contextOf(pass))
		if !ok {
			return nil, &MissingInputError{missing}
		}
		return func(*Pass) T { return value }, nil
	})
}

// NewInput defines an input that is computed from other inputs, which compute reads with Of as a rule does.
// compute runs at most once for each side, when a rule first asks. What it skips or fails on counts for every rule that reads the input.
// The value is shared by rules that run at the same time, so they must not change it.
func NewInput[T any](name string, compute func(*Pass) T, requires ...Requirement) Input[T] {
	return inputOf(name, requires, func(inner *analysis.Pass) (func(*Pass) T, error) {
		own := newPass(inner)
		value := sync.OnceValue(func() T {
			computed := compute(own)
			if len(own.outcome.Problems) > 0 {
				panic(fmt.Sprintf("its input %q reports a problem, which only a rule can", name))
			}
			return computed
		})
		return func(reader *Pass) T {
			computed := value()
			for _, skipped := range own.outcome.Skipped {
				reader.outcome.Skip(skipped)
			}
			reader.err = cmp.Or(reader.err, own.err)
			return computed
		}, nil
	})
}
