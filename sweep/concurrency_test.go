package sweep

import (
	"math"
	"slices"
	"testing"
)

func TestARangeDoublesAndIncludesItsEnd(t *testing.T) {
	for _, c := range []struct {
		first, last int
		want        []int
	}{{4, 48, []int{4, 8, 16, 32, 48}}, {4, 16, []int{4, 8, 16}}, {4, 4, []int{4}}, {8, 4, nil}, {0, 4, nil}} {
		if got := expandRange(c.first, c.last); !slices.Equal(got, c.want) {
			t.Errorf("%d..%d is %v, want %v", c.first, c.last, got, c.want)
		}
	}
	if got := expandRange(1, math.MaxInt64); len(got) != 64 || !slices.IsSorted(got) {
		t.Errorf("up to the largest integer: %v", got)
	}
}
