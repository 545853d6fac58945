package sweep

import (
	"fmt"
	"slices"

	"github.com/sweeplint/sweeplint/sweep/srt"
)

// A Binding is the recipe that a row runs at some of its concurrencies, by one of its recipe references, or why it has none.
type Binding struct {
	Row           *Row
	Ref           RecipeRef
	Concurrencies []int
	// Recipe is what runs. With a *FitError it is the nearest variant, and with any other error it is zero.
	Recipe srt.Recipe
	Err    error
	// Doubts are the values of a single-node recipe that upstream is not known to take. It may have come to take them, so the row is bound.
	Doubts []srt.Difference
}

// A CountError says that a recipe reference picks no variant or several, where it must pick one.
type CountError struct{ Variants []srt.Recipe }

func (e *CountError) Error() string { return fmt.Sprintf("it picks %d variants", len(e.Variants)) }

// Bindings returns the recipes of the row's points, those for evals included.
// Each recipe reference has one binding for each variant that it uses, and one for each way in which it fails.
func (r *Row) Bindings() []Binding { return r.bindings() }

// Bindings returns the bindings of all rows.
func (c *Config) Bindings() []Binding {
	var all []Binding
	for _, row := range c.Rows {
		all = append(all, row.Bindings()...)
	}
	return all
}

// Binding returns what a point runs, for an eval or for the benchmark. It fails if the row has no recipe reference.
// An eval uses the benchmark's recipe unless it has its own.
func (p Point) Binding(eval bool) (Binding, bool) {
	for _, own := range []bool{eval, false} {
		// Of a repeated setting, the last one counts.
		for _, b := range slices.Backward(p.Row.Bindings()) {
			if b.Ref.IsEval() == own && slices.Contains(b.Concurrencies, p.Concurrency) {
				return b, true
			}
		}
	}
	return Binding{}, false
}

// String names the recipe as PATH:VARIANT, or is empty if there is none.
func (b Binding) String() string {
	switch {
	case b.Err != nil || b.Row == nil:
		return ""
	case b.Recipe.Name == "":
		return b.Ref.Path
	}
	return b.Ref.Path + ":" + b.Recipe.Name
}

// Variants returns the recipes that one of the row's recipe references picks, with their shared defaults.
func (r *Row) Variants(ref RecipeRef) ([]srt.Recipe, error) {
	if !ref.IsFragment() {
		return r.Config.snapshot.Recipes(ref)
	}
	picked := r.selectVariants(ref)
	return slices.Clone(picked.recipes), picked.err
}

func (r *Row) selectVariants(ref RecipeRef) *selection {
	defaults, err := r.defaults(ref)
	if err != nil {
		return &selection{err: err}
	}
	return r.Config.snapshot.selectVariants(ref, defaults)
}

func (r *Row) bind() []Binding {
	var bindings []Binding
	for _, ref := range r.Recipes {
		whole := Binding{Row: r, Ref: ref, Concurrencies: r.Concurrencies}
		picked := r.selectVariants(ref)
		variants := picked.recipes
		err := picked.err
		if !ref.IsFragment() {
			variants, err = r.Variants(ref)
		}
		switch {
		case err != nil:
			whole.Err = err
		case ref.IsFragment() && !r.Config.Multinode && r.Scenario.Type != VideoGeneration && len(variants) > 0:
			bindings = append(bindings, r.fit(ref, picked)...)
			continue
		case ref.IsFragment() && len(variants) != 1:
			whole.Err = &CountError{variants}
		default:
			// Without a master's validator in between, srt-slurm runs every variant that is picked.
			for _, whole.Recipe = range variants {
				bindings = append(bindings, whole)
			}
			continue
		}
		bindings = append(bindings, whole)
	}
	return bindings
}
