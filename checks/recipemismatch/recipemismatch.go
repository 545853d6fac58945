// Package recipemismatch implements the recipe-mismatch rule.
package recipemismatch

import (
	"cmp"
	_ "embed"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/sweeplint/sweeplint/checks/internal/jobs"
	"github.com/sweeplint/sweeplint/internal/support/sets"
	"github.com/sweeplint/sweeplint/lint"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/yamldoc"
)

//go:embed doc.md
var doc string

// Rule reports a recipe that disagrees with its config, sets a field which the workflow fills in, or has prefill and
// decode roles that cannot exchange KV cache.
var Rule = &lint.Rule{
	Name:     "recipe-mismatch",
	Severity: lint.Error,
	Kind:     lint.StateRule,
	Doc:      doc,
	Requires: jobs.Requires,
	Run:      run,
}

func run(pass *lint.Pass) {
	type use struct {
		config      *sweep.Config
		field, text string
	}
	// The reserved fields depend only on the config and the scenario type, so a recipe file is searched once and not for
	// each row.
	type fileUse struct {
		config         *sweep.Config
		path, scenario string
	}
	baseSetsTransceiver := sync.OnceValue(func() bool { return anySetsTransceiver(lint.Side.Of(pass).Base()) })
	searched := map[fileUse]bool{}
	var order []use
	sharing := map[use][]jobs.Job{}
	for _, job := range jobs.All(pass) {
		if job.Err == nil {
			checkEngine(job)
			checkOtherContainers(job)
			checkKVTransfer(job, baseSetsTransceiver)
		}
		key := use{job.Config, job.Ref.Field, job.Ref.Text}
		switch {
		case job.Ref.IsFragment() && job.Row.Scenario.Type != sweep.VideoGeneration:
			if file := (fileUse{job.Config, job.Ref.Path, job.Row.Scenario.Type}); !searched[file] {
				searched[file] = true
				checkReserved(job)
			}
		case job.Ref.IsSetting() && job.Err == nil:
			checkContainer(job)
			sharing[key] = append(sharing[key], job)
			if len(sharing[key]) == 1 {
				order = append(order, key)
			}
		}
	}
	for _, key := range order {
		checkConcurrencies(sharing[key])
	}
}

func checkContainer(job jobs.Job) {
	node := job.Recipe.Get("model", "container")
	container, stale := job.NamesOtherImage(node)
	if !stale {
		return
	}
	fix := job.CarryNewImage(container)
	job.Report(jobs.Fault{
		InRow:     job.Config.Image.Span(),
		InRecipe:  node.Span(),
		PerConfig: true,
		Fix:       fix,
		Help:      carryHelp(fix),
		Value:     container.Name() + " for " + job.Config.Images()[0].Image.Name(),
		Message: fmt.Sprintf("the config's image is %s, but %s runs %s, so results would be published under the wrong image",
			job.Config.Image.Value, job.Subject(), node.Text()),
	})
}

// checkConcurrencies compares the concurrencies of all rows that share a recipe reference with the concurrencies of the
// selected variants.
func checkConcurrencies(sharing []jobs.Job) {
	var runs, listed []int
	var at yamldoc.Span
	for _, job := range sharing {
		node := job.Recipe.Get("benchmark", "concurrencies")
		at = cmp.Or(at, node.Span())
		runs = append(runs, concurrencies(node)...)
		listed = append(listed, job.Concurrencies...)
	}
	runs = sets.Sorted(runs)
	listed = sets.Sorted(listed)
	job := sharing[0]
	if len(runs) == 0 || job.Ref.IsEval() || slices.Equal(runs, listed) {
		return
	}
	job.Report(jobs.Fault{
		InRow:    job.Row.ConcurrencySpan,
		InRecipe: at,
		Value:    fmt.Sprint(runs, listed),
		Help:     "make the two agree",
		Message: fmt.Sprintf("%s %s lists concurrency %s, but its recipe runs %s, and the recipe decides",
			job.Row.Scenario, job.Row.Topology, sweep.FormatConcurrencies(listed), sweep.FormatConcurrencies(runs)),
	})
}

// concurrencies parses a recipe's concurrencies: "4x8x16", a number, or a list of either. It returns nil for anything else.
func concurrencies(node yamldoc.Node) []int {
	var values []int
	for _, item := range node.Items() {
		values = append(values, concurrencies(item)...)
	}
	for _, part := range strings.FieldsFunc(node.Text(), func(r rune) bool { return r == 'x' || r == ' ' || r == ',' }) {
		value, err := strconv.Atoi(part)
		if err != nil {
			return nil
		}
		values = append(values, value)
	}
	return values
}
