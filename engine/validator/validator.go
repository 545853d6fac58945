// Package validator works out whether an engine's validators would certainly refuse a job's arguments.
//
// A [Program] is the validators' conditions and assignments, in the order in which they run. Conditions are true, false or
// unknown. Under an unknown condition nothing is refused, and a variable that might have been changed becomes unknown.
// This is no interpreter of Python: every call is either written out in the program, or unknown.
package validator

import (
	"slices"
)

// A Program is what an engine checks at start-up. Call Prune before Run.
type Program struct {
	Steps []Step
	// Hooks are the assignments of functions that the engine may call at any RunHooks step, such as a model's overrides.
	Hooks []Step
	// Defaults are the values of the variables that a job does not set.
	Defaults map[string]Value
	// Inputs are the slots of the variables that a job can set, and Slots is the number of all variables. Prune sets both.
	Inputs map[string]int
	Slots  int
}

// An Action says what a Step does.
type Action uint8

// The actions.
const (
	If       Action = iota // runs Then or Else, by Expr
	Set                    // assigns Expr to the variable Name
	SetLocal               // is Set for a variable that has no value before its first assignment
	Refuse                 // stops the engine with a Reason
	Call                   // runs Then, the body of a function
	Return                 // ends the innermost Call
	Repeat                 // runs Then any number of times, or not at all
	RunHooks               // is Repeat for the program's Hooks
)

// A Step is one statement of a validator.
type Step struct {
	Action Action
	Name   string
	Expr   Expr
	Then   []Step
	Else   []Step
	Reason *Reason
	// Slot takes the place of Name, as in an Expr.
	Slot int
}

// A Reason is why an engine refuses its arguments.
type Reason struct {
	// Message is the engine's own message or, where it has none, the statement that refuses.
	Message string
	// At is where the source refuses, as path:line.
	At string
	// IsRange is set where a field gets a value outside the range that its class declares.
	IsRange bool
}

// A Refusal is a Refuse step that a job certainly reaches.
type Refusal struct {
	Reason
	// Arguments are the job's arguments that lead there, as given to Value.GivenBy. The innermost condition's come first.
	Arguments []int
}

// Run returns the refusals that the given variables lead to. An argument is part of one refusal at most, since the
// engine stops at the first. A refusal that none of the job's arguments leads to is left out: the program must have misread it.
func (p *Program) Run(given map[string]Value) []Refusal {
	r := &run{hooks: p.Hooks, variables: make([]Value, p.Slots), assigned: make([]bool, p.Slots)}
	for name, slot := range p.Inputs {
		value, isGiven := given[name]
		if !isGiven {
			value = p.Defaults[name]
		}
		r.variables[slot] = value
	}
	r.steps(p.Steps, path{})
	return r.refusals
}

type run struct {
	hooks     []Step
	variables []Value
	assigned  []bool
	refusals  []Refusal
	// changes counts the variables that became unknown. A Repeat ends when the count stops growing.
	changes int
}

// A path is how a step is reached.
type path struct {
	uncertain bool
	causes    []int
}

// An outcome says whether steps have ended their function.
type outcome int

const (
	goesOn outcome = iota
	mayReturn
	returns
)

func (r *run) steps(steps []Step, reached path) outcome {
	result := goesOn
	for i := range steps {
		switch step := &steps[i]; step.Action {
		case If:
			result = max(result, r.branch(step, &reached))
		case Set, SetLocal:
			r.set(step, reached)
		case Refuse:
			r.refuse(step, reached)
		case Call:
			r.steps(step.Then, reached)
		case Return:
			return returns
		case Repeat:
			result = max(result, r.repeat(step.Then))
		case RunHooks:
			r.repeat(r.hooks)
		}
		if result == returns {
			return returns
		}
		reached.uncertain = reached.uncertain || result == mayReturn
	}
	return result
}

// branch runs an If. Where the branch not taken would have returned, the steps below depend on the condition too.
func (r *run) branch(step *Step, reached *path) outcome {
	condition := step.Expr.Eval(r.variables)
	if condition.Kind == Unknown {
		first := r.steps(step.Then, path{uncertain: true})
		second := r.steps(step.Else, path{uncertain: true})
		return min(max(first, second), mayReturn)
	}
	inner := path{reached.uncertain, union(condition.causes, reached.causes)}
	if condition.isTrue() {
		return r.steps(step.Then, inner)
	}
	if endsInReturn(step.Then) {
		reached.causes = inner.causes
	}
	return r.steps(step.Else, inner)
}

func endsInReturn(steps []Step) bool { return len(steps) > 0 && steps[len(steps)-1].Action == Return }

func (r *run) set(step *Step, reached path) {
	value := step.Expr.Eval(r.variables)
	old := r.variables[step.Slot]
	isFirst := step.Action == SetLocal && !r.assigned[step.Slot]
	r.assigned[step.Slot] = true
	switch {
	case !reached.uncertain || isFirst:
		r.variables[step.Slot] = value.because(reached.causes)
	case old.Kind != Unknown && !same(old, value):
		r.variables[step.Slot] = Value{}
		r.changes++
	}
}

// repeat runs steps until no further variable becomes unknown.
func (r *run) repeat(steps []Step) outcome {
	for {
		before := r.changes
		result := r.steps(steps, path{uncertain: true})
		if r.changes == before {
			return min(result, mayReturn)
		}
	}
}

func (r *run) refuse(step *Step, reached path) {
	if reached.uncertain || len(reached.causes) == 0 {
		return
	}
	for _, earlier := range r.refusals {
		if slices.ContainsFunc(earlier.Arguments, func(argument int) bool { return slices.Contains(reached.causes, argument) }) {
			return
		}
	}
	r.refusals = append(r.refusals, Refusal{*step.Reason, reached.causes})
}
