package sweep

import (
	"fmt"
	"slices"

	"github.com/sweeplint/sweeplint/sweep/srt"
)

// A Binding is the recipe that one of a row's recipe references selects for some of the row's concurrencies, or the error that prevents that.
type Binding struct {
	Row           *Row
	Ref           RecipeRef
	Concurrencies []int
	// Recipe is the variant that runs. If Err is a *srt.FitError, Recipe is the nearest variant. After any other error Recipe is zero.
	Recipe srt.Recipe
	Err    error
	// Doubts are values of a single-node recipe that upstream is not known to accept. A newer upstream may accept such values, so the row is still bound.
	Doubts []srt.Difference
}

// A CountError reports that a recipe reference picks no variant or several, where exactly one variant is required.
type CountError struct{ Variants []srt.Recipe }

func (e *CountError) Error() string { return fmt.Sprintf("it picks %d variants", len(e.Variants)) }

// Bindings returns the recipes that the row runs, eval recipes included.
// A recipe reference has one binding for each variant that it uses, and one for each kind of error.
func (r *Row) Bindings() []Binding { return r.bindings() }

// Bindings returns the bindings of all of the config's rows.
func (c *Config) Bindings() []Binding {
	var all []Binding
	for _, row := range c.Rows {
		all = append(all, row.Bindings()...)
	}
	return all
}

// Binding returns the recipe that a point runs, for an eval or for the benchmark. The result is false if the row has no recipe reference.
// An eval uses the benchmark's recipe unless the row names an eval recipe.
func (p Point) Binding(eval bool) (Binding, bool) {
	for _, own := range []bool{eval, false} {
		// If a row repeats a CONFIG_FILE setting, the last value counts.
		for _, b := range slices.Backward(p.Row.Bindings()) {
			if b.Ref.IsEval() == own && slices.Contains(b.Concurrencies, p.Concurrency) {
				return b, true
			}
		}
	}
	return Binding{}, false
}

// String returns the bound recipe as PATH:VARIANT, or "" if the binding failed.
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
		case ref.IsFragment() && r.isSingleNodeServer() && len(variants) > 0:
			bindings = append(bindings, r.fit(ref, picked)...)
			continue
		case ref.IsFragment() && len(variants) != 1:
			whole.Err = &CountError{variants}
		default:
			// Upstream validates only references under srt-recipe-dir. For any other reference, srt-slurm runs every selected variant.
			for _, variant := range variants {
				whole.Recipe = variant
				bindings = append(bindings, whole)
			}
			continue
		}
		bindings = append(bindings, whole)
	}
	return bindings
}

// isSingleNodeServer reports whether the row serves a language model on one node. Upstream chooses such a row's variant by its arguments.
func (r *Row) isSingleNodeServer() bool {
	return !r.Config.Multinode && r.Scenario.Type != VideoGeneration
}
