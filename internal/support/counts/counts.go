// Package counts does arithmetic on numbers from a linted file, which may be large enough to overflow.
// Its arguments must not be negative.
package counts

import "math"

// Product multiplies counts, and returns math.MaxInt on overflow.
func Product(counts ...int) int {
	product := 1
	for _, count := range counts {
		if count > 0 && product > math.MaxInt/count {
			product = math.MaxInt
		} else {
			product *= count
		}
	}
	return product
}

// Sum adds two counts, and returns math.MaxInt on overflow.
func Sum(a, b int) int { return a + min(b, math.MaxInt-a) }

// DivideUp returns count divided by each, rounded up.
func DivideUp(count, each int) int { return count/each + min(1, count%each) }

// OneIf returns 1 for true and 0 for false.
func OneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}
