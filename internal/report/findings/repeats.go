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

// groupRepeats groups a rule's findings that repeat a message, and then its findings that repeat a location. The order is kept.
func groupRepeats(all []driver.Finding) [][]driver.Finding {
	counts := countRepeats(all)
	var groups [][]driver.Finding
	index := map[repeatKey]int{}
	for _, f := range all {
		key := messageKey(f)
		if counts[key] <= maxRepeats {
			// A line that many configs share, such as a default, gets a finding with a different message for each config.
			key = locationKey(f)
		}
		if counts[key] <= maxRepeats {
			groups = append(groups, []driver.Finding{f})
			continue
		}
		if _, seen := index[key]; !seen {
			index[key] = len(groups)
			groups = append(groups, nil)
		}
		groups[index[key]] = append(groups[index[key]], f)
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

func describeRepeats(first driver.Finding, repeats []driver.Finding) string {
	const maxPlaces = 5
	var places, keys []string
	for _, f := range repeats {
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
	return fmt.Sprintf("and %d more like it, %s%s", len(repeats), where, report.SeeJSON)
}
