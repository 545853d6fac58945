package wording

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/sergi/go-diff/diffmatchpatch"
)

// Near returns the candidates with the least edit distance from name.
// It returns no candidate if that distance is large for the name's length.
func Near(name string, candidates []string) []string { return Within(len(name), name, candidates) }

// Within returns the nearest candidates whose edit distance from name is at most limit. A limit suits long names and many candidates.
func Within(limit int, name string, candidates []string) []string {
	var nearest []string
	least := min(limit, max(2, len(name)/3))
	for _, candidate := range candidates {
		if len(name) > 200 || leastDistance(name, candidate) > least {
			continue
		}
		distance := editDistance(name, candidate)
		switch {
		case distance >= min(len(name), len(candidate)):
		case distance < least:
			least = distance
			nearest = []string{candidate}
		case distance == least:
			nearest = append(nearest, candidate)
		}
	}
	return nearest
}

// leastDistance is a fast lower bound of editDistance: each letter that one name has more often than the other name needs an edit.
func leastDistance(a, b string) int {
	var surplus [32]int // indexed by a letter's last five bits, which are equal in upper and lower case
	count := func(name string, step int) {
		for _, r := range name {
			if r < utf8.RuneSelf && r != '_' && r != '-' {
				surplus[r%32] += step
			}
		}
	}
	count(a, 1)
	count(b, -1)
	more := 0
	fewer := 0
	for _, n := range surplus {
		more += max(n, 0)
		fewer += max(-n, 0)
	}
	return max(more, fewer, len(a)-len(b), len(b)-len(a))
}

// Misspelt returns the nearest candidates that differ from name by a typo of at most two edits. Short names allow
// fewer edits, since a single edit turns tp into ep, which is a different name and not a typo.
func Misspelt(name string, candidates []string) []string {
	return slices.DeleteFunc(Near(name, candidates), func(near string) bool {
		return editDistance(name, near) > min(2, len(name)-3) && !strings.EqualFold(name, near)
	})
}

// editDistance counts the edits between two names. It ignores case, and treats _ as -.
func editDistance(a, b string) int {
	differ := diffmatchpatch.New()
	differ.DiffTimeout = 0 // with a time-out, the distance would depend on the machine's speed
	return differ.DiffLevenshtein(differ.DiffMain(fold(a), fold(b), false))
}

func fold(name string) string { return strings.ToLower(strings.ReplaceAll(name, "_", "-")) }

// Suggest returns "did you mean x?" if a candidate is near name. If no candidate is near, it returns fallback.
func Suggest(name string, candidates []string, fallback string) string {
	near := Near(name, candidates)
	if len(near) == 0 {
		return fallback
	}
	return "did you mean " + Or(near[:min(len(near), 3)]) + "?"
}
