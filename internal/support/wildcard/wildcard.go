// Package wildcard matches names against patterns in which * stands for any text.
package wildcard

import (
	"slices"
	"strings"
)

// Match reports whether the whole of name matches pattern, in which * stands for
// any text. It takes linear time, however many stars there are.
func Match(pattern, name string) bool {
	part, pattern, starred := strings.Cut(pattern, "*")
	if !starred {
		return part == name
	}
	name, ok := strings.CutPrefix(name, part)
	for ok {
		part, pattern, starred = strings.Cut(pattern, "*")
		if !starred {
			return strings.HasSuffix(name, part)
		}
		_, name, ok = strings.Cut(name, part)
	}
	return false
}

// MatchAny reports whether name matches any of the patterns.
func MatchAny(patterns []string, name string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool { return Match(pattern, name) })
}
