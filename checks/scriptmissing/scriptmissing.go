// Package scriptmissing implements the script-missing rule.
package scriptmissing

import (
	_ "embed"
	"fmt"
	"path"
	"slices"
	"sync"

	"github.com/sweeplint/sweeplint/checks/internal/jobs"
	"github.com/sweeplint/sweeplint/internal/support/wording"
	"github.com/sweeplint/sweeplint/lint"
	"github.com/sweeplint/sweeplint/sweep"
)

//go:embed doc.md
var doc string

// Rule reports a single-node row that has no benchmark script.
var Rule = &lint.Rule{
	Name:     "script-missing",
	Severity: lint.Error,
	Kind:     lint.StateRule,
	Doc:      doc,
	Requires: []lint.Requirement{lint.Side},
	Run:      run,
}

func run(pass *lint.Pass) {
	view := lint.Side.Of(pass)
	usesScripts := sync.OnceValue(func() bool { return runsScripts(view.Base()) })
	for _, config := range view.Configs() {
		var reported []string
		for _, row := range config.Rows {
			paths := row.ScriptPaths()
			if config.Multinode || len(paths) == 0 || slices.Contains(reported, paths[0]) {
				continue
			}
			if row.Script() != nil || !usesScripts() {
				continue
			}
			reported = append(reported, paths[0])
			pass.Report(describe(view, row, paths))
		}
	}
}

// runsScripts reports whether any single-node row of a snapshot has a benchmark script.
func runsScripts(snapshot *sweep.Snapshot) bool {
	if len(snapshot.Names(path.Join(snapshot.Root, "benchmarks/single_node"))) == 0 {
		return false
	}
	hasScript := func(row *sweep.Row) bool { return row.Script() != nil }
	return slices.ContainsFunc(snapshot.Keys(), func(key string) bool {
		config := snapshot.Config(key)
		return !config.Multinode && slices.ContainsFunc(config.Rows, hasScript)
	})
}

func describe(view lint.View, row *sweep.Row, paths []string) lint.Problem {
	folder := path.Dir(paths[0])
	preferred := path.Base(paths[0])
	plain := path.Base(paths[1])
	problem := lint.Problem{
		At:      row.Node.Span().FirstLine(),
		Key:     row.Config.Key,
		Value:   row.Scenario.Type + " " + preferred,
		Message: fmt.Sprintf("%s has neither %s nor %s, so this row's jobs would fail once they are scheduled", folder, preferred, plain),
		Help:    "add the script; its name is made of model-prefix, precision, the runner's hardware, framework and spec-decoding",
	}
	near := slices.Concat(wording.Near(preferred, view.Snapshot.Names(folder)), wording.Near(plain, view.Snapshot.Names(folder)))
	if change := view.Change(); change != nil {
		// Most scripts have similar names, so only a script that the change adds is likely to be misnamed.
		isNew := func(name string) bool { return change.Base.File(path.Join(folder, name)) == nil }
		if i := slices.IndexFunc(near, isNew); i >= 0 {
			problem.Help = "rename " + near[i] + ", or correct the config"
		}
		if slices.ContainsFunc(paths, func(name string) bool { return jobs.Deletes(view, name) }) {
			problem.Help = "this change deletes or moves the script; restore it, or remove the row"
		}
	}
	return problem
}
