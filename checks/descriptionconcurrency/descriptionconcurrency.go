// Package descriptionconcurrency holds the description-concurrency rule.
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

// Rule is description-concurrency.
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
		if message := judge(claim, was, is); message != "" && len(is) > 0 {
			at, _ := bullet.Node.Find(claim.Text)
			pass.Report(lint.Problem{At: at, Message: message, Help: "correct the text or the config; after this change " + actual(is)})
		}
	}
}

// A row is a sweep.Row and the key of its config.
type row struct {
	*sweep.Row
	key string
}

// rowsFor returns the rows that a claim may be about: if it names a TP, those with that TP anywhere.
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

func judge(claim description.ConcurrencyClaim, before, after []row) string {
	stated := "the description states concurrency " + claim.Text
	subject := "config"
	if len(claim.TP) > 0 {
		subject = "row with that TP"
	}
	switch was, is := runsAll(before, claim.Values), runsAll(after, claim.Values); {
	case !was && !is:
		return stated + ", which no covered " + subject + " runs, before or after"
	case claim.Role == description.New && (!is || claim.Range && spans(before, claim.Values) && !spans(after, claim.Values)):
		return stated + ", which is what ran before this change"
	}
	return ""
}

// runsAll reports whether each value is some row's concurrency. Text often speaks of part of a curve.
func runsAll(rows []row, values []int) bool {
	return !slices.ContainsFunc(values, func(value int) bool {
		return !slices.ContainsFunc(rows, func(r row) bool { return slices.Contains(r.Concurrencies, value) })
	})
}

// spans reports whether a row, a topology or a scenario runs from one of the ends to the other.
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

func actual(rows []row) string {
	var sets []string
	for _, r := range rows {
		sets = wording.AppendNew(sets, sweep.FormatConcurrencies(r.Concurrencies))
	}
	return "the rows run " + wording.And(wording.Few(sets, 8))
}
