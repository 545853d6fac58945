package sweep

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"github.com/sweeplint/sweeplint/yamldoc"
)

// A FitError says that not exactly one variant fits a single-node point.
type FitError struct {
	// Fitting are the variants that fit, if several do.
	Fitting []Recipe
	// Differences are what keeps the nearest variant from fitting, if none does.
	Differences []Difference
}

func (e *FitError) Error() string {
	if len(e.Fitting) > 0 {
		return "several variants fit"
	}
	return "no variant fits"
}

// A Difference is one thing in which a variant is not what a row needs.
type Difference struct {
	Field     string
	Has, Need string
	At        Span // in the recipe
}

const concurrencyField = "CONC"

// A candidate is a variant, and how it differs from a row at any concurrency.
type candidate struct {
	Recipe
	differences, doubts []Difference
	concurrency         Node // absent if the variant serves any
	position            int  // among the picked variants
}

// matches are the picked variants, compared with what a row needs. Rows that need the same share them.
type matches struct {
	// nearest are the variants with the fewest differences.
	nearest []candidate
	// fitting are those without any, by their CONC. The key for those that serve any concurrency is anyConcurrency.
	fitting map[string][]candidate
}

const anyConcurrency = "\x00any"

func (c candidate) key() string {
	if c.concurrency.Kind() == yamldoc.Absent {
		return anyConcurrency
	}
	return pythonText(c.concurrency)
}

func (c candidate) serves(concurrency int) bool {
	return c.key() == anyConcurrency || c.key() == strconv.Itoa(concurrency)
}

func match(needs rowNeeds, variants []Recipe) *matches {
	m := &matches{fitting: map[string][]candidate{}}
	for i, variant := range variants {
		differences, doubts := needs.compare(variant)
		c := candidate{variant, differences, doubts, variant.Get("benchmark", "env", concurrencyField), i}
		if len(differences) == 0 {
			m.fitting[c.key()] = append(m.fitting[c.key()], c)
		}
		if i == 0 || len(differences) < len(m.nearest[0].differences) {
			m.nearest = []candidate{c}
		} else if len(differences) == len(m.nearest[0].differences) {
			m.nearest = append(m.nearest, c)
		}
	}
	return m
}

// at returns the variants that fit at a concurrency. One with doubts counts only if there is no other.
func (m *matches) at(concurrency int) []candidate {
	fitting := slices.Concat(m.fitting[anyConcurrency], m.fitting[strconv.Itoa(concurrency)])
	slices.SortFunc(fitting, func(a, b candidate) int { return cmp.Compare(a.position, b.position) })
	if certain := slices.DeleteFunc(slices.Clone(fitting), func(c candidate) bool { return len(c.doubts) > 0 }); len(certain) > 0 {
		return certain
	}
	return fitting
}

// fit finds the one variant for each of a single-node row's concurrencies.
func (r *Row) fit(ref RecipeRef, picked *selection) []Binding {
	needs := r.needs(ref)
	m := picked.matches.Get(needs, func() *matches { return match(needs, picked.recipes) })
	var bindings []Binding
	groups := map[string]int{} // index into bindings, by variant or by the way of failing
	for _, concurrency := range r.Concurrencies {
		fitting, group := m.at(concurrency), "no fit"
		if len(fitting) == 1 {
			group = fitting[0].Name
		} else if len(fitting) > 1 {
			group = "several fit"
		}
		if _, seen := groups[group]; !seen {
			b := Binding{Row: r, Ref: ref}
			switch len(fitting) {
			case 0:
				b.Recipe, b.Err = m.noFit(concurrency)
			case 1:
				b.Recipe, b.Doubts = fitting[0].Recipe, fitting[0].doubts
			default:
				several := &FitError{}
				for _, c := range fitting {
					several.Fitting = append(several.Fitting, c.Recipe)
				}
				b.Recipe, b.Err = several.Fitting[0], several
			}
			groups[group], bindings = len(bindings), append(bindings, b)
		}
		bindings[groups[group]].Concurrencies = append(bindings[groups[group]].Concurrencies, concurrency)
	}
	return bindings
}

// noFit returns the nearest variant, and how it differs. It prefers one for another concurrency to one with another parallelism.
func (m *matches) noFit(concurrency int) (Recipe, error) {
	distance := func(c candidate) float64 {
		if c.serves(concurrency) {
			return 0
		}
		value, _ := c.concurrency.Float()
		return 1 + math.Abs(value-float64(concurrency))
	}
	best := slices.MinFunc(m.nearest, func(a, b candidate) int { return cmp.Compare(distance(a), distance(b)) })
	differences := slices.Clone(best.differences)
	if !best.serves(concurrency) {
		differences = append(differences, Difference{concurrencyField, written(best.concurrency), strconv.Itoa(concurrency), best.concurrency.Span()})
	}
	return best.Recipe, &FitError{Differences: differences}
}
