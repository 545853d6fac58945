package validator_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/sweeplint/sweeplint/engine/validator"
)

func TestPruneKeepsOnlyWhatLeadsToARefusal(t *testing.T) {
	p := &validator.Program{
		Steps: steps(
			set("b", yes),
			when(variable("gpu"), when(variable("c"), refuse("depends on the GPU"))),
			block(validator.RunHooks),
			block(validator.Call, when(variable("a"), refuse("A"))),
			set("a", no),
		),
		Hooks:    steps(set("b", no)),
		Defaults: map[string]value{"a": no, "b": no, "c": no},
	}
	p.Prune(inputs)
	if len(p.Steps) != 1 || len(p.Hooks) != 0 || len(p.Defaults) != 1 || p.Slots != 1 {
		t.Errorf("got %+v, want only the check of a", p)
	}
	if got := run(p, yes); got != "A[0]" {
		t.Errorf("got %q", got)
	}
}

// A generator makes random programs over a few variables.
type generator struct {
	*rand.Rand
	refusals int
}

func pick[T any](g *generator, options ...T) T { return options[g.IntN(len(options))] }

func (g *generator) value() value {
	return pick(g, unknown, none, yes, no, whole(0), whole(2), text("k"), list(yes, no), dict("k", yes))
}

func (g *generator) name() string { return pick(g, "a", "b", "c", "x", "y") }

func (g *generator) expr(depth int) expr {
	if depth == 0 {
		return pick(g, variable(g.name()), variable(g.name()), variable(g.name()), constant(g.value()), variable("gpu"))
	}
	first := g.expr(g.IntN(depth))
	second := g.expr(g.IntN(depth))
	return pick(g,
		first,
		not(first),
		operation(pick[validator.Op](g, "and", "or", "==", "in", "<", validator.MakeList, validator.Index), first, second),
		operation(validator.Choose, first, second, g.expr(0)),
		operation(validator.Length, operation(validator.MakeList, first)),
		expr{Op: validator.Key, Name: "k", Args: []expr{first, second}},
	)
}

func (g *generator) steps(depth int, inHook bool) []step {
	var all []step
	for range g.IntN(2 + 2*depth) {
		all = append(all, g.step(depth, inHook))
	}
	return all
}

func (g *generator) step(depth int, inHook bool) step {
	choices := []validator.Action{validator.Set, validator.SetLocal, validator.Refuse, validator.Refuse, validator.Return}
	if !inHook {
		choices = append(choices, validator.RunHooks)
	}
	if depth > 0 {
		choices = append(choices, validator.If, validator.If, validator.If, validator.If, validator.Call, validator.Repeat, validator.CheckEach)
	}
	s := step{Action: pick(g, choices...)}
	if g.IntN(100) == 0 {
		s.Action = validator.GiveUp
	}
	switch s.Action {
	case validator.Set:
		s.Name = g.name()
		s.Expr = g.expr(1)
	case validator.SetLocal:
		return setLocal(pick(g, "x", "y"), g.expr(1))
	case validator.Refuse:
		g.refusals++
		return refuse(fmt.Sprint("refusal", g.refusals))
	case validator.If:
		s.Expr = g.expr(2)
		s.Then = g.steps(depth-1, inHook)
		s.Else = g.steps(depth-1, inHook)
	case validator.CheckEach:
		s.Name = "x"
		s.Expr = g.expr(0)
		s.Then = g.steps(depth-1, inHook)
	case validator.Call, validator.Repeat:
		s.Then = g.steps(depth-1, inHook)
	}
	return s
}

func randomProgram(seed uint64) (*validator.Program, *generator) {
	g := &generator{Rand: rand.New(rand.NewPCG(seed, 1))}
	hooks := steps(block(validator.Call, g.steps(1, true)...), block(validator.Call, g.steps(1, true)...))
	return &validator.Program{Steps: g.steps(3, false), Hooks: hooks, Defaults: map[string]value{"c": g.value()}}, g
}

func TestPruningNeverChangesTheRefusals(t *testing.T) {
	refused := 0
	for seed := range uint64(3000) {
		full, g := randomProgram(seed)
		full.NumberVariables(inputs)
		pruned, _ := randomProgram(seed)
		pruned.Prune(inputs)
		for range 4 {
			values := []value{g.value(), g.value()}
			want := run(full, values...)
			if got := run(pruned, values...); got != want {
				t.Fatalf("seed %d with %v: got %q, want %q", seed, values, got, want)
			}
			if want != "" {
				refused++
			}
		}
	}
	if refused < 500 {
		t.Errorf("only %d runs were refused, so the property was hardly tested", refused)
	}
}
