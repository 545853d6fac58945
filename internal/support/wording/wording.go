// Package wording formats counts and lists for messages, and suggests corrections for misspelt names.
package wording

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"
)

// Count formats a number with its noun, as in "1 error" or "2 errors".
func Count(n int, noun string) string {
	switch {
	case n == 1:
		return "1 " + noun
	case strings.HasSuffix(noun, "ry"):
		return fmt.Sprintf("%d %sies", n, strings.TrimSuffix(noun, "y"))
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// And joins items as in "a, b and c".
func And(items []string) string { return join(items, " and ") }

// Or joins items as in "a, b or c".
func Or(items []string) string { return join(items, " or ") }

func join(items []string, last string) string {
	if len(items) < 2 {
		return strings.Join(items, "")
	}
	return strings.Join(items[:len(items)-1], ", ") + last + items[len(items)-1]
}

// Few shortens a list to limit items and a last item such as "3 more". A list with just one item too many stays whole.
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

// AppendNew appends the words that the list does not contain yet.
func AppendNew(list []string, words ...string) []string {
	for _, word := range words {
		if !slices.Contains(list, word) {
			list = append(list, word)
		}
	}
	return list
}

// Alphanumeric contains the ASCII letters and digits.
const Alphanumeric = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"

// HasAnyPrefix reports whether a text starts with any of the prefixes.
func HasAnyPrefix(text string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(text, prefix) })
}
