// Package descriptionconcurrency implements the description-concurrency rule.
package descriptionconcurrency

import (
	_ "embed"
	"slices"
	"strconv"
	"sync"

	"github.com/sweeplint/sweeplint/checks/internal/coverage"
	"github.com/sweeplint/sweeplint/internal/changelog/description"
	"github.com/sweeplint/sweeplint/internal/support/wording"
	"github.com/sweeplint/sweeplint/lint"
	"github.com/sweeplint/sweeplint/sweep"
)

//go:embed doc.md
var doc string

// Rule reports concurrencies in an entry's description that the entry's configs do not run.
var Rule = &lint.Rule{
	Name:     "description-concurrency",
	Severity: lint.Warning,
	Kind:     lint.ChangeRule,
	Doc:      doc,
	Requires: []lint.Requirement{lint.Change},
	Run:      run,
}

func run(pass *lint.Pass) {
	for _, entry := range lint.Change.Of(pass).Changelog().Added {
		covered := sync.OnceValue(func() []coverage.Pair { return coverage.Configs(pass, entry) })
		for _, bullet := range entry.Description {
			if claims := description.ConcurrencyClaims(bullet.Value); len(claims) > 0 {
				check(pass, bullet, claims, coverage.Meant(covered(), bullet.Value))
			}
		}
	}
}

func check(pass *lint.Pass, bullet sweep.Text, claims []description.ConcurrencyClaim, pairs []coverage.Pair) {
	var before, after []*sweep.Config
	for _, pair := range pairs {
		after = append(after, pair.New)
		if pair.Old != nil {
			before = append(before, pair.Old)
		}
	}
	for _, claim := range claims {
		was := rowsFor(claim, before)
		is := rowsFor(claim, after)
		if len(is) == 0 {
			claim.TP = nil
			was = rowsFor(claim, before)
			is = rowsFor(claim, after)
		}
		if message := contradiction(claim, was, is); message != "" && len(is) > 0 {
			at, _ := bullet.Node.Find(claim.Text)
			pass.Report(lint.Problem{
				At:      at,
				Message: message,
				Help:    "correct the text or the config; after this change " + describeRows(is),
			})
		}
	}
}

// A row is a sweep.Row and the key of its config.
type row struct {
	*sweep.Row
	key string
}

// rowsFor returns the rows that a claim may describe. If the claim names a TP, only rows with a worker of that TP count.
func rowsFor(claim description.ConcurrencyClaim, configs []*sweep.Config) (rows []row) {
	for _, config := range configs {
		for _, r := range config.Rows {
			named := len(claim.TP) == 0 || slices.ContainsFunc([]string{"tp", "worker.tp", "prefill.tp", "decode.tp"}, func(field string) bool {
				tp, _ := strconv.Atoi(r.Field(field))
				return slices.Contains(claim.TP, tp)
			})
			if named {
				rows = append(rows, row{r, config.Key})
			}
		}
	}
	return rows
}

// contradiction returns a message if the rows contradict the concurrencies that a description states, and otherwise "".
func contradiction(claim description.ConcurrencyClaim, before, after []row) string {
	stated := "the description states concurrency " + claim.Text
	subject := "config"
	if len(claim.TP) > 0 {
		subject = "row with that TP"
	}
	ran := runsAll(before, claim.Values)
	runs := runsAll(after, claim.Values)
	isOldRange := claim.Range && spans(before, claim.Values) && !spans(after, claim.Values)
	isOutdated := !runs || isOldRange
	switch {
	case !ran && !runs:
		return stated + ", which no covered " + subject + " runs, before or after"
	case claim.Role == description.New && isOutdated:
		return stated + ", which is what ran before this change"
	}
	return ""
}

// runsAll reports whether each value is some row's concurrency.
// The rows may run more, since a description often covers only part of a curve.
func runsAll(rows []row, values []int) bool {
	for _, value := range values {
		if !slices.ContainsFunc(rows, func(r row) bool { return slices.Contains(r.Concurrencies, value) }) {
			return false
		}
	}
	return true
}

// spans reports whether the two ends are the lowest and highest concurrency of a row, a topology or a scenario.
func spans(rows []row, ends []int) bool {
	groups := map[string][]int{}
	for i, r := range rows {
		scenario := r.key + " " + r.Scenario.String()
		for _, group := range []string{strconv.Itoa(i), scenario + " " + r.Topology, scenario} {
			groups[group] = append(groups[group], r.Concurrencies...)
		}
	}
	for _, values := range groups {
		if slices.Min(values) == ends[0] && slices.Max(values) == ends[1] {
			return true
		}
	}
	return false
}

func describeRows(rows []row) string {
	var sets []string
	for _, r := range rows {
		sets = wording.AppendNew(sets, sweep.FormatConcurrencies(r.Concurrencies))
	}
	return "the rows run " + wording.And(wording.Few(sets, 8))
}
