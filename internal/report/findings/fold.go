package findings

import (
	"fmt"
	"slices"

	"github.com/sweeplint/sweeplint/internal/driver"
	"github.com/sweeplint/sweeplint/internal/support/wording"
	"github.com/sweeplint/sweeplint/lint"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// mostUnfolded is how often one thing is said in full. Beyond that, it is said once.
const mostUnfolded = 3

// fold groups a rule's findings that have the same message, and then those that stand at the same place. Groups keep the findings' order.
func fold(findings []driver.Finding) [][]driver.Finding {
	type likeness struct {
		rule     *lint.Rule
		severity lint.Severity
		message  string
		at       yamldoc.Span
	}
	byMessage := func(f driver.Finding) likeness {
		return likeness{rule: f.Rule, severity: f.Severity, message: f.Message}
	}
	byPlace := func(f driver.Finding) likeness { return likeness{rule: f.Rule, severity: f.Severity, at: f.At} }
	counts := map[likeness]int{}
	lastKey := map[likeness]string{}
	for _, f := range findings {
		counts[byMessage(f)]++
		// A place is counted once for each config. Its findings are sorted by key.
		if place := byPlace(f); lastKey[place] != f.Key {
			counts[place]++
			lastKey[place] = f.Key
		}
	}
	var groups [][]driver.Finding
	index := map[likeness]int{}
	for _, f := range findings {
		like := byMessage(f)
		// One place has many findings with other messages where it reaches many configs, as a shared default does.
		if counts[like] <= mostUnfolded {
			like = byPlace(f)
			if counts[like] <= mostUnfolded {
				groups = append(groups, []driver.Finding{f})
				continue
			}
		}
		if _, seen := index[like]; !seen {
			index[like] = len(groups)
			groups = append(groups, nil)
		}
		groups[index[like]] = append(groups[index[like]], f)
	}
	return groups
}

func describeRepeats(first driver.Finding, repeats []driver.Finding) string {
	const most = 5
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
	where := "at " + wording.And(wording.Few(slices.Compact(places), most))
	if len(places) == 0 {
		where = "for " + wording.And(wording.Few(slices.Compact(keys), 2))
	}
	return fmt.Sprintf("and %d more like it, %s; --format json lists them all", len(repeats), where)
}
