package srt

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"github.com/sweeplint/sweeplint/yamldoc"
)

// A FitError reports that no variant of a recipe fits a single-node point, or that several do.
type FitError struct {
	// Fitting are the variants that fit, if several do.
	Fitting []Recipe
	// Differences are the reasons why the nearest variant does not fit, if no variant does.
	Differences []Difference
}

func (e *FitError) Error() string {
	if len(e.Fitting) > 0 {
		return "several variants fit"
	}
	return "no variant fits"
}

// A Difference is a field in which a recipe's variant differs from what a row needs.
type Difference struct {
	Field     string
	Has, Need string
	At        yamldoc.Span // the field's place in the recipe
}

// A Fit is the variant that a single-node row runs at some of its concurrencies.
type Fit struct {
	Concurrencies []int
	// Recipe is the variant that fits. If Err is set, Recipe is the nearest variant, or the first of several that fit.
	Recipe Recipe
	// Doubts are values of the recipe that upstream is not known to accept.
	Doubts []Difference
	// Err is nil or a *FitError.
	Err error
}

// concurrencyField is the benchmark variable that limits a variant to one concurrency.
const concurrencyField = "CONC"

// anyConcurrency is the index key of the variants that do not set CONC.
const anyConcurrency = "\x00any"

// A candidate is a variant with its differences from a row, apart from the concurrency.
type candidate struct {
	Recipe
	differences, doubts []Difference
	concurrency         yamldoc.Node // the value of CONC; absent if the variant serves any concurrency
	position            int          // the index among the selected variants
}

func (c candidate) key() string {
	if c.concurrency.Kind() == yamldoc.Absent {
		return anyConcurrency
	}
	return pythonText(c.concurrency)
}

func (c candidate) serves(concurrency int) bool {
	return c.key() == anyConcurrency || c.key() == strconv.Itoa(concurrency)
}

// A Matcher finds the variant for each concurrency of a single-node row. Rows with equal needs can share a Matcher.
type Matcher struct {
	// nearest are the variants with the fewest differences.
	nearest []candidate
	// fitting are the variants without differences, by their CONC or anyConcurrency.
	fitting map[string][]candidate
}

// NewMatcher compares each variant with what a row needs. There must be at least one variant.
func NewMatcher(needs RowNeeds, variants []Recipe) *Matcher {
	m := &Matcher{fitting: map[string][]candidate{}}
	for i, variant := range variants {
		c := candidate{Recipe: variant, position: i}
		c.concurrency = variant.Get("benchmark", "env", concurrencyField)
		c.differences, c.doubts = needs.compare(variant)
		if len(c.differences) == 0 {
			m.fitting[c.key()] = append(m.fitting[c.key()], c)
		}
		if i == 0 || len(c.differences) < len(m.nearest[0].differences) {
			m.nearest = []candidate{c}
		} else if len(c.differences) == len(m.nearest[0].differences) {
			m.nearest = append(m.nearest, c)
		}
	}
	return m
}

// Fits groups concurrencies by the variant that fits. The concurrencies that no variant fits form
// one more group, and so do the concurrencies that several variants fit.
func (m *Matcher) Fits(concurrencies []int) []Fit {
	var fits []Fit
	groups := map[string]int{} // the index into fits, by the variant's name or the kind of failure
	for _, concurrency := range concurrencies {
		fitting := m.fittingAt(concurrency)
		group := "no fit"
		if len(fitting) == 1 {
			group = fitting[0].Name
		} else if len(fitting) > 1 {
			group = "several fit"
		}
		if _, seen := groups[group]; !seen {
			groups[group] = len(fits)
			fits = append(fits, m.newFit(fitting, concurrency))
		}
		fit := &fits[groups[group]]
		fit.Concurrencies = append(fit.Concurrencies, concurrency)
	}
	return fits
}

// fittingAt returns the variants that fit at a concurrency. Variants with doubts count only if no other variant fits.
func (m *Matcher) fittingAt(concurrency int) []candidate {
	fitting := slices.Concat(m.fitting[anyConcurrency], m.fitting[strconv.Itoa(concurrency)])
	slices.SortFunc(fitting, func(a, b candidate) int { return cmp.Compare(a.position, b.position) })
	certain := slices.DeleteFunc(slices.Clone(fitting), func(c candidate) bool { return len(c.doubts) > 0 })
	if len(certain) > 0 {
		return certain
	}
	return fitting
}

func (m *Matcher) newFit(fitting []candidate, concurrency int) Fit {
	switch len(fitting) {
	case 0:
		return m.nearestAt(concurrency)
	case 1:
		return Fit{Recipe: fitting[0].Recipe, Doubts: fitting[0].doubts}
	}
	several := &FitError{}
	for _, c := range fitting {
		several.Fitting = append(several.Fitting, c.Recipe)
	}
	return Fit{Recipe: several.Fitting[0], Err: several}
}

// nearestAt returns the nearest variant, with an error that lists its differences.
// A variant for another concurrency is nearer than a variant with another parallelism.
func (m *Matcher) nearestAt(concurrency int) Fit {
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
		differences = append(differences, Difference{
			Field: concurrencyField,
			Has:   formatValue(best.concurrency),
			Need:  strconv.Itoa(concurrency),
			At:    best.concurrency.Span(),
		})
	}
	return Fit{Recipe: best.Recipe, Err: &FitError{Differences: differences}}
}
