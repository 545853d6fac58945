package wildcard_test

import (
	"strings"
	"testing"

	"github.com/sweeplint/sweeplint/internal/support/wildcard"
)

func TestMatch(t *testing.T) {
	for _, c := range []struct {
		pattern, name string
		want          bool
	}{
		{"a-*-c", "a-b-c", true}, {"a*", "a", true}, {"*", "", true}, {"a*a", "a", false}, {"*b", "abc", false}, {"a?", "ab", false}, {"a.c", "abc", false},
		// A matcher that backtracks would never finish this case.
		{strings.Repeat("a*", 5000) + "b", strings.Repeat("a", 10_000), false},
	} {
		if got := wildcard.Match(c.pattern, c.name); got != c.want {
			t.Errorf("Match(%.20q, %.20q) = %t", c.pattern, c.name, got)
		}
	}
}
