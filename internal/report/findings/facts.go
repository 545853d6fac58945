package findings

import (
	"cmp"
	"slices"

	"github.com/sweeplint/sweeplint/internal/driver"
	"github.com/sweeplint/sweeplint/lint"
)

// A group is findings that a reader needs to see only once. The first is shown, and the others are counted.
type group []driver.Finding

// groupFacts puts the findings of one rule and severity that have the same Fact into one group. The order is kept.
func groupFacts(all []driver.Finding) []group {
	type factKey struct {
		rule     *lint.Rule
		severity lint.Severity
		fact     string
	}
	var groups []group
	index := map[factKey]int{}
	for _, f := range all {
		key := factKey{f.Rule, f.Severity, f.Fact}
		if i, seen := index[key]; seen && f.Fact != "" {
			groups[i] = append(groups[i], f)
			continue
		}
		index[key] = len(groups)
		groups = append(groups, group{f})
	}
	return groups
}

// inTurns orders groups so that errors come first and, within a severity, every rule has a turn before any rule has a second.
// GitHub shows only the first annotations, and a rule with many findings must not push out the others.
func inTurns(groups []group) []group {
	type ruleKey struct {
		rule     *lint.Rule
		severity lint.Severity
	}
	type rankedGroup struct {
		group
		turn int
	}
	turns := map[ruleKey]int{}
	ranked := make([]rankedGroup, len(groups))
	for i, g := range groups {
		key := ruleKey{g[0].Rule, g[0].Severity}
		ranked[i] = rankedGroup{g, turns[key]}
		turns[key]++
	}
	slices.SortStableFunc(ranked, func(a, b rankedGroup) int {
		return cmp.Or(cmp.Compare(a.group[0].Severity, b.group[0].Severity), a.turn-b.turn)
	})
	ordered := make([]group, len(ranked))
	for i, r := range ranked {
		ordered[i] = r.group
	}
	return ordered
}
