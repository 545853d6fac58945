// Package wording helps to word messages.
package wording

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/sergi/go-diff/diffmatchpatch"
)

// Count writes "1 error" or "2 errors".
func Count(n int, noun string) string {
	switch {
	case n == 1:
		return "1 " + noun
	case strings.HasSuffix(noun, "ry"):
		return fmt.Sprintf("%d %sies", n, strings.TrimSuffix(noun, "y"))
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// And writes "a, b and c".
func And(items []string) string { return join(items, " and ") }

// Or writes "a, b or c".
func Or(items []string) string { return join(items, " or ") }

func join(items []string, last string) string {
	if len(items) < 2 {
		return strings.Join(items, "")
	}
	return strings.Join(items[:len(items)-1], ", ") + last + items[len(items)-1]
}

// Few keeps at most limit items, and counts the others in a last one.
func Few(items []string, limit int) []string {
	if len(items) <= limit+1 {
		return items
	}
	return append(items[:limit:limit], fmt.Sprintf("%d more", len(items)-limit))
}

// Clip shortens text to about limit characters.
func Clip(text string, limit int) string {
	if utf8.RuneCountInString(text) <= limit {
		return text
	}
	return string([]rune(text)[:limit]) + "..."
}

// Near returns the candidates that name most plausibly misspells: all at the
// least edit distance, if that is small for its length.
func Near(name string, candidates []string) []string { return Within(len(name), name, candidates) }

// Within is Near with a limit on the distance, which suits long names and many candidates.
func Within(limit int, name string, candidates []string) []string {
	var nearest []string
	least := min(limit, max(2, len(name)/3))
	for _, candidate := range candidates {
		if len(name) > 200 || leastDistance(name, candidate) > least {
			continue
		}
		distance := Distance(name, candidate)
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

// leastDistance is a quick lower bound of Distance: each letter that one name has more often than the other takes an edit.
func leastDistance(a, b string) int {
	var surplus [32]int // by a byte's last five bits, which ignores case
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
		more = more + max(n, 0)
		fewer = fewer + max(-n, 0)
	}
	return max(more, fewer, len(a)-len(b), len(b)-len(a))
}

// Misspelt is Near for names that differ by a slip of the hand at most. Further off it may
// be another name altogether, and among names as short as tp and ep, any edit leads anywhere.
func Misspelt(name string, candidates []string) []string {
	return slices.DeleteFunc(Near(name, candidates), func(near string) bool {
		return Distance(name, near) > min(2, len(name)-3) && !strings.EqualFold(name, near)
	})
}

// Distance counts the edits between two names. Case, and _ for -, do not count.
func Distance(a, b string) int {
	differ := diffmatchpatch.New()
	differ.DiffTimeout = 0 // the same input must give the same answer
	return differ.DiffLevenshtein(differ.DiffMain(fold(a), fold(b), false))
}

func fold(name string) string { return strings.ToLower(strings.ReplaceAll(name, "_", "-")) }

// Suggest returns "did you mean x?" if a candidate is near name, and otherwise.
func Suggest(name string, candidates []string, otherwise string) string {
	near := Near(name, candidates)
	if len(near) == 0 {
		return otherwise
	}
	return "did you mean " + Or(near[:min(len(near), 3)]) + "?"
}

// AppendNew appends the words that the list does not hold yet.
func AppendNew(list []string, words ...string) []string {
	for _, word := range words {
		if !slices.Contains(list, word) {
			list = append(list, word)
		}
	}
	return list
}

// Alphanumeric are the ASCII letters and digits.
const Alphanumeric = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"
