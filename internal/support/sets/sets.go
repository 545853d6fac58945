// Package sets treats slices as sets.
package sets

import (
	"cmp"
	"maps"
	"slices"
)

// Distinct returns the items' keys in order, without repeats.
func Distinct[T any, K comparable](items []T, key func(T) K) []K {
	var keys []K
	seen := map[K]bool{}
	for _, item := range items {
		if k := key(item); !seen[k] {
			seen[k] = true
			keys = append(keys, k)
		}
	}
	return keys
}

// Sorted sorts values in place, and drops repeats.
func Sorted[T cmp.Ordered](values []T) []T {
	slices.Sort(values)
	return slices.Compact(values)
}

// KeysOfEither returns the keys that either map has, sorted and without repeats.
func KeysOfEither[V any](a, b map[string]V) []string {
	return Sorted(slices.AppendSeq(slices.Collect(maps.Keys(a)), maps.Keys(b)))
}
