package validator

import (
	"maps"
	"slices"
)

// Prune removes the steps that cannot lead to a refusal. Most of an engine's validators depend on the GPU or the
// model, and the remaining steps are few enough to cache and to run for every job. Inputs are the variables that a job can set.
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

	pruning := &pruning{hooks: hooks, needed: map[string]bool{}}
	p.Steps = pruning.keep(steps, false)
	p.Hooks = pruning.keptHooks
	maps.DeleteFunc(p.Defaults, func(name string, _ Value) bool { return !pruning.needed[name] })
	p.numberVariables(inputs)
}

func (p *Program) numberVariables(inputs []string) {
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
		isAssignment := step.Action == Set || step.Action == SetLocal || step.Action == CheckEach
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
	case MakeList:
		isUnknown = false
	case "and", "or":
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
		hasCondition := step.Action == If || step.Action == CheckEach
		isGuess := hasCondition && step.Expr.IsUnknown()
		innerCertain := certain && !isGuess && step.Action != Repeat
		step.Then = folded(step.Then, knowable, innerCertain)
		step.Else = folded(step.Else, knowable, innerCertain)
		if step.Action == CheckEach && !hasRefusal(step.Then) {
			continue
		}
		kept = append(kept, step)
		if step.Action == Return {
			break
		}
		// After a return that may or may not be reached, no step is certain.
		if isGuess && alwaysReturns(step.Then) {
			certain = false
		}
	}
	return kept
}

func hasRefusal(steps []Step) bool {
	return slices.ContainsFunc(steps, func(step Step) bool {
		return step.Action == Refuse || hasRefusal(step.Then) || hasRefusal(step.Else)
	})
}

// A pruning is the state of a pass over a program, from its last step to its first.
type pruning struct {
	hooks, keptHooks []Step
	// needed are the variables that a later step reads on the way to a refusal.
	needed map[string]bool
}

// keep returns the steps that can lead to a refusal, and records the variables that the steps read.
// isFollowed says that the function goes on after the steps, so that a Return matters.
func (p *pruning) keep(steps []Step, isFollowed bool) []Step {
	var kept []Step
	for _, step := range slices.Backward(steps) {
		hasSuccessor := isFollowed || len(kept) > 0
		switch step.Action {
		case Repeat:
			step.Then = p.keepRepeated(step.Then, hasSuccessor)
		case RunHooks:
			p.keptHooks = p.keepRepeated(p.hooks, false)
		case Call, CheckEach:
			step.Then = p.keep(step.Then, false)
		default:
			// Steps are pruned from last to first, and under an unknown condition the Else branch runs after the Then branch.
			step.Else = p.keep(step.Else, hasSuccessor)
			step.Then = p.keep(step.Then, hasSuccessor)
		}
		if !p.matters(step, hasSuccessor) {
			continue
		}
		p.need(step.Expr)
		if step.Action == Call && !mayEndCall(step.Then) {
			slices.Reverse(step.Then)
			kept = append(kept, step.Then...)
		} else {
			kept = append(kept, step)
		}
	}
	slices.Reverse(kept)
	return kept
}

// keepRepeated prunes steps that may run several times, so that a step can read what a later step has assigned.
func (p *pruning) keepRepeated(steps []Step, isFollowed bool) []Step {
	for {
		before := len(p.needed)
		kept := p.keep(steps, isFollowed)
		if len(p.needed) == before {
			return kept
		}
	}
}

func (p *pruning) matters(step Step, hasSuccessor bool) bool {
	switch step.Action {
	case Set, SetLocal:
		return p.needed[step.Name]
	case Return:
		return hasSuccessor
	case RunHooks:
		return len(p.keptHooks) > 0
	case Refuse, GiveUp:
		return true
	default:
		return len(step.Then)+len(step.Else) > 0
	}
}

func (p *pruning) need(e Expr) {
	if e.Op == Variable {
		p.needed[e.Name] = true
	}
	for _, arg := range e.Args {
		p.need(arg)
	}
}

// mayEndCall reports whether steps have a Return that ends the Call around the steps.
func mayEndCall(steps []Step) bool {
	return slices.ContainsFunc(steps, func(step Step) bool {
		if step.Action == Call || step.Action == CheckEach {
			return false
		}
		return step.Action == Return || mayEndCall(step.Then) || mayEndCall(step.Else)
	})
}
