package srt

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
	At        yamldoc.Span // in the recipe
}

const concurrencyField = "CONC"

// A candidate is a variant, and how it differs from a row at any concurrency.
type candidate struct {
	Recipe
	differences, Doubts []Difference
	concurrency         yamldoc.Node // absent if the variant serves any
	position            int          // among the picked variants
}

// Matches are the picked variants, compared with what a row needs. Rows that need the same share them.
type Matches struct {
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

func MatchVariants(needs RowNeeds, variants []Recipe) *Matches {
	m := &Matches{fitting: map[string][]candidate{}}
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

// At returns the variants that fit at a concurrency. One with doubts counts only if there is no other.
func (m *Matches) At(concurrency int) []candidate {
	fitting := slices.Concat(m.fitting[anyConcurrency], m.fitting[strconv.Itoa(concurrency)])
	slices.SortFunc(fitting, func(a, b candidate) int { return cmp.Compare(a.position, b.position) })
	if certain := slices.DeleteFunc(slices.Clone(fitting), func(c candidate) bool { return len(c.Doubts) > 0 }); len(certain) > 0 {
		return certain
	}
	return fitting
}

// NoFit returns the nearest variant, and how it differs. It prefers one for another concurrency to one with another parallelism.
func (m *Matches) NoFit(concurrency int) (Recipe, error) {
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
