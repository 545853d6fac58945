package textdiff_test

import (
	"strings"
	"testing"

	"github.com/sweeplint/sweeplint/internal/support/textdiff"
)

func TestMerge(t *testing.T) {
	// In the test cases, each letter represents one line of text.
	lines := func(letters string) string { return strings.TrimPrefix(strings.ReplaceAll(letters, "", "\n"), "\n") }
	for _, c := range []struct{ ancestor, ours, theirs, resolved, want string }{
		{"abc", "Xbc", "abY", "", "XbY"},
		{"ab", "Xb", "aY", "", "XY"},
		{"abc", "ac", "abcY", "", "acY"},
		{"ab", "aXb", "aY", "", "aXY"},
		{"a", "a-X", "a-Y", "a-X-Y-Z", "a-X-Y"},
		{"a", "a-X", "a-Y", "a-Y-Z-X", "a-Y-X"},
		{"a", "aX", "aXY", "aXY", "aXY"},
		{"abc", "aXc", "aXc", "", "aXc"},
		{"abc", "aXc", "aYc", "aYcZ", "aYc"},
		{"abcd", "aXd", "abYd", "aXd", "aXd"},
		{"abc", "ac", "aYc", "ac", "ac"},
		{"abc", "ac", "aYc", "aYc", "aYc"},
		{"ab", "abX", "aBY", "aBXY", "aBXY"},
		{"ab", "abX", "aBY", "aBYX", "aBYX"},
		{"", "X", "Y", "YX", "YX"},
	} {
		for _, sides := range [][2]string{{c.ours, c.theirs}, {c.theirs, c.ours}} {
			if got := textdiff.Merge(lines(c.ancestor), lines(sides[0]), lines(sides[1]), lines(c.resolved)); got != lines(c.want) {
				t.Errorf("%+v: got %q", c, got)
			}
		}
	}
}
