package validator

import (
	"maps"
	"slices"
)

// Run returns the refusals that the given variables lead to. An argument is part of one refusal at most, since the engine
// stops at the first refusal. A refusal that involves none of the job's arguments must be a misreading, and is left out.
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

// A run is the state of a program that is being run.
type run struct {
	hooks     []Step
	variables []Value
	assigned  []bool
	refusals  []Refusal
	// changes counts the variables that became unknown. A Repeat ends when the count stops growing.
	changes int
	gaveUp  bool
}

// A path describes the conditions under which a step is reached.
type path struct {
	// uncertain says that one of the conditions is unknown.
	uncertain bool
	// causes are the job's arguments that the conditions read.
	causes []int
}

// An outcome says whether a list of steps has returned from its function.
type outcome int

const (
	continues outcome = iota
	mayReturn
	returns
)

func (r *run) steps(steps []Step, reached path) outcome {
	result := continues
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
		case CheckEach:
			r.checkEach(step, reached)
		case GiveUp:
			r.gaveUp = true
		}
		if result == returns {
			return returns
		}
		reached.uncertain = reached.uncertain || result == mayReturn
	}
	return result
}

// branch runs an If. Where the branch not taken would have returned, the later steps depend on the condition too.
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
	if alwaysReturns(step.Then) {
		reached.causes = inner.causes
	}
	return r.steps(step.Else, inner)
}

// alwaysReturns reports whether steps have a Return that is under no further condition.
func alwaysReturns(steps []Step) bool {
	for i := range steps {
		if steps[i].Action == Return {
			return true
		}
	}
	return false
}

func (r *run) set(step *Step, reached path) {
	value := step.Expr.Eval(r.variables)
	old := &r.variables[step.Slot]
	// Python would fail on reading a local variable whose first assignment did not run.
	isFirst := step.Action == SetLocal && !r.assigned[step.Slot]
	r.assigned[step.Slot] = true
	switch {
	case !reached.uncertain || isFirst:
		*old = value.because(reached.causes)
	case old.Kind != Unknown && !same(*old, value):
		*old = Value{}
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

func (r *run) checkEach(step *Step, reached path) {
	if reached.uncertain {
		return
	}
	collection := step.Expr.Eval(r.variables)
	items := collection.Items
	if collection.Kind == Dict {
		for _, key := range slices.Sorted(maps.Keys(collection.Fields)) {
			items = append(items, Value{Kind: Text, Text: key})
		}
	}
	reached.causes = union(collection.causes, reached.causes)
	for _, item := range items {
		trial := *r
		trial.variables = slices.Clone(r.variables)
		trial.assigned = slices.Clone(r.assigned)
		trial.variables[step.Slot] = item.because(collection.causes)
		trial.assigned[step.Slot] = true
		trial.steps(step.Then, reached)
		r.refusals = trial.refusals
	}
}

func (r *run) refuse(step *Step, reached path) {
	if reached.uncertain || r.gaveUp || len(reached.causes) == 0 {
		return
	}
	isCause := func(argument int) bool { return slices.Contains(reached.causes, argument) }
	for _, earlier := range r.refusals {
		if slices.ContainsFunc(earlier.Arguments, isCause) {
			return
		}
	}
	r.refusals = append(r.refusals, Refusal{*step.Reason, reached.causes})
}
