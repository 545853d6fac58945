package findings

import (
	"fmt"
	"slices"

	"github.com/sweeplint/sweeplint/internal/driver"
	"github.com/sweeplint/sweeplint/internal/report"
	"github.com/sweeplint/sweeplint/internal/support/wording"
	"github.com/sweeplint/sweeplint/lint"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// maxRepeats is how many similar findings the text format prints in full. A larger group is printed once, with a count.
const maxRepeats = 3

// A repeatKey identifies findings of one rule and severity that have the same message, or else the same location.
type repeatKey struct {
	rule     *lint.Rule
	severity lint.Severity
	message  string
	at       yamldoc.Span
}

func messageKey(f driver.Finding) repeatKey {
	return repeatKey{rule: f.Rule, severity: f.Severity, message: f.Message}
}

func locationKey(f driver.Finding) repeatKey {
	return repeatKey{rule: f.Rule, severity: f.Severity, at: f.At}
}

// groupRepeats groups findings by their Fact, then by a message that a rule repeats,
// and then by a location that a rule repeats. The order is kept.
func groupRepeats(all []driver.Finding) []group {
	counts := countRepeats(all)
	var groups []group
	index := map[repeatKey]int{}
	for _, sameFact := range groupFacts(all) {
		key := messageKey(sameFact[0])
		if counts[key] <= maxRepeats {
			// A line that many configs share, such as a default, gets a finding with a different message for each config.
			key = locationKey(sameFact[0])
		}
		if counts[key] <= maxRepeats {
			groups = append(groups, sameFact)
			continue
		}
		if _, seen := index[key]; !seen {
			index[key] = len(groups)
			groups = append(groups, nil)
		}
		groups[index[key]] = append(groups[index[key]], sameFact...)
	}
	return groups
}

// countRepeats returns the number of findings for each message, and the number of configs for each location.
func countRepeats(all []driver.Finding) map[repeatKey]int {
	counts := map[repeatKey]int{}
	lastConfig := map[repeatKey]string{}
	for _, f := range all {
		counts[messageKey(f)]++
		// The findings at one location are sorted by config key, so comparing with the previous key finds each config once.
		if key := locationKey(f); lastConfig[key] != f.Key {
			counts[key]++
			lastConfig[key] = f.Key
		}
	}
	return counts
}

// describeOthers counts and locates the findings after the first. It returns "" if the group has only one finding.
func (g group) describeOthers() string {
	const maxPlaces = 5
	if len(g) == 1 {
		return ""
	}
	first := g[0]
	var places, keys []string
	for _, f := range g[1:] {
		place := fmt.Sprintf("%s:%d", f.At.File.Path, f.At.Line())
		if f.At.File == first.At.File {
			place = fmt.Sprintf("line %d", f.At.Line())
		}
		keys = append(keys, f.Key)
		if f.At != first.At {
			places = append(places, place)
		}
	}
	where := "at " + wording.And(wording.Few(slices.Compact(places), maxPlaces))
	if len(places) == 0 {
		where = "for " + wording.And(wording.Few(slices.Compact(keys), 2))
	}
	return fmt.Sprintf("and %d more like it, %s%s", len(g)-1, where, report.SeeJSON)
}
