package validator

import (
	"maps"
	"slices"
)

// Prune removes the steps that cannot lead to a refusal. Most of an engine's validators depend on the GPU or the
// model, and what is left is small enough to cache and to run for every job. Inputs are the variables that a job can set.
func (p *Program) Prune(inputs []string) {
	knowable := map[string]bool{}
	for _, name := range inputs {
		knowable[name] = true
	}
	for before := -1; before != len(knowable); {
		before = len(knowable)
		addKnowable(knowable, p.Steps)
		addKnowable(knowable, p.Hooks)
	}
	steps := folded(p.Steps, knowable, true)
	hooks := folded(p.Hooks, knowable, false)

	needed := neededVariables{}
	for before := -1; before != len(needed); {
		before = len(needed)
		p.Steps = needed.keep(steps, false)
		p.Hooks = needed.keep(hooks, false)
	}
	maps.DeleteFunc(p.Defaults, func(name string, _ Value) bool { return !needed[name] })

	slots := slotNumbers{}
	slots.number(p.Steps)
	slots.number(p.Hooks)
	p.Slots = len(slots)
	p.Inputs = map[string]int{}
	for _, name := range inputs {
		if slot, isUsed := slots[name]; isUsed {
			p.Inputs[name] = slot
		}
	}
}

// slotNumbers gives each variable a number, so that a run looks up no names.
type slotNumbers map[string]int

func (s slotNumbers) of(name string) int {
	if _, isNumbered := s[name]; !isNumbered {
		s[name] = len(s)
	}
	return s[name]
}

func (s slotNumbers) number(steps []Step) {
	for i := range steps {
		step := &steps[i]
		if step.Name != "" {
			step.Slot = s.of(step.Name)
			step.Name = ""
		}
		step.Expr = s.numbered(step.Expr)
		s.number(step.Then)
		s.number(step.Else)
	}
}

func (s slotNumbers) numbered(e Expr) Expr {
	if e.Op == Variable {
		return Expr{Op: Variable, Slot: s.of(e.Name)}
	}
	e.Args = slices.Clone(e.Args)
	for i, arg := range e.Args {
		e.Args[i] = s.numbered(arg)
	}
	return e
}

// addKnowable adds the variables that some step may give a known value.
func addKnowable(knowable map[string]bool, steps []Step) {
	for _, step := range steps {
		isAssignment := step.Action == Set || step.Action == SetLocal
		if isAssignment && !knowable[step.Name] && !step.Expr.folded(knowable).IsUnknown() {
			knowable[step.Name] = true
		}
		addKnowable(knowable, step.Then)
		addKnowable(knowable, step.Else)
	}
}

// folded returns the expression with the unknown constant in place of each part that can never be known.
func (e Expr) folded(knowable map[string]bool) Expr {
	if e.Op == Variable && !knowable[e.Name] {
		return Expr{}
	}
	if len(e.Args) == 0 {
		return e
	}
	args := make([]Expr, len(e.Args))
	unknown := 0
	for i, arg := range e.Args {
		args[i] = arg.folded(knowable)
		if args[i].IsUnknown() {
			unknown++
		}
	}
	isUnknown := unknown > 0
	switch e.Op {
	case "and", "or", MakeList:
		isUnknown = unknown == len(args)
	case Choose, Key:
		isUnknown = args[0].IsUnknown()
	}
	if isUnknown {
		return Expr{}
	}
	e.Args = args
	return e
}

// folded returns steps with folded expressions, and without the refusals that can never be certain.
func folded(steps []Step, knowable map[string]bool, certain bool) []Step {
	var kept []Step
	for _, step := range steps {
		if step.Action == Refuse && !certain {
			continue
		}
		step.Expr = step.Expr.folded(knowable)
		isGuess := step.Action == If && step.Expr.IsUnknown()
		innerCertain := certain && !isGuess && step.Action != Repeat
		step.Then = folded(step.Then, knowable, innerCertain)
		step.Else = folded(step.Else, knowable, innerCertain)
		kept = append(kept, step)
		if step.Action == Return {
			break
		}
		// Below a return that may or may not be reached, nothing is certain.
		if isGuess && endsInReturn(step.Then) {
			certain = false
		}
	}
	return kept
}

// neededVariables are the variables on which a refusal depends.
type neededVariables map[string]bool

// keep returns the steps that can lead to a refusal, and records the variables that they read. A Return is kept only before a kept step.
func (n neededVariables) keep(steps []Step, isFollowed bool) []Step {
	kept := make([]Step, len(steps))
	first := len(steps)
	for i := len(steps) - 1; i >= 0; i-- {
		step := steps[i]
		hasSuccessor := isFollowed || first < len(steps)
		step.Then = n.keep(step.Then, hasSuccessor && step.Action != Call)
		step.Else = n.keep(step.Else, hasSuccessor)
		if n.matters(step, hasSuccessor) {
			n.add(step.Expr)
			first--
			kept[first] = step
		}
	}
	return kept[first:]
}

func (n neededVariables) matters(step Step, hasSuccessor bool) bool {
	switch step.Action {
	case Set, SetLocal:
		return n[step.Name]
	case Return:
		return hasSuccessor
	case Refuse, RunHooks:
		return true
	default:
		return len(step.Then)+len(step.Else) > 0
	}
}

func (n neededVariables) add(e Expr) {
	if e.Op == Variable {
		n[e.Name] = true
	}
	for _, arg := range e.Args {
		n.add(arg)
	}
}
