package findings

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/internal/report"
	"github.com/sweeplint/sweeplint/internal/support/wording"
	"github.com/sweeplint/sweeplint/lint"
)

// A skip is one reason for which rules left something unchecked, with the names of those rules.
type skip struct{ rules, reason string }

func (s skip) String() string { return s.rules + ": " + s.reason }

// allSkipLines returns one line for each reason for which rules were skipped, including checks that the user did not ask for.
func (r *Report) allSkipLines() []string { return skipLines(r.Skipped) }

// requestedSkips returns the skips of the checks that the user asked for. It leaves out, for example, the online rules of an offline run.
func (r *Report) requestedSkips() []lint.Skipped {
	return slices.DeleteFunc(slices.Clone(r.Skipped), func(s lint.Skipped) bool { return s.Unasked })
}

func skipLines(skipped []lint.Skipped) (lines []string) {
	for _, s := range groupByReason(skipped) {
		lines = append(lines, s.String())
	}
	return lines
}

func groupByReason(skipped []lint.Skipped) (skips []skip) {
	rules := map[string][]string{}
	for _, s := range skipped {
		if rules[s.Reason] == nil {
			skips = append(skips, skip{reason: s.Reason})
		}
		rules[s.Reason] = wording.AppendNew(rules[s.Reason], s.Rule)
	}
	for i, s := range skips {
		skips[i].rules = strings.Join(wording.Few(rules[s.reason], 4), ", ")
	}
	return skips
}

// shortSkipLines returns the skips for a terminal. If the same rules were skipped for many reasons,
// such as once for every image, it lists the first reasons and counts the rest.
func (r *Report) shortSkipLines() (lines []string) {
	const maxLines = 5
	skips := groupByReason(r.requestedSkips())
	total := map[string]int{}
	for _, s := range skips {
		total[s.rules]++
	}
	seen := map[string]int{}
	for _, s := range skips {
		seen[s.rules]++
		switch {
		case seen[s.rules] < maxLines || total[s.rules] == maxLines:
			lines = append(lines, s.String())
		case seen[s.rules] == maxLines:
			lines = append(lines, fmt.Sprintf("%s: and %d more%s", s.rules, total[s.rules]-maxLines+1, report.SeeJSON))
		}
	}
	return lines
}
