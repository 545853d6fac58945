// Package enginevariable holds the engine-variable rule.
package enginevariable

import (
	_ "embed"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/sweeplint/sweeplint/checks/internal/engines"
	"github.com/sweeplint/sweeplint/engine"
	"github.com/sweeplint/sweeplint/internal/support/memo"
	"github.com/sweeplint/sweeplint/internal/support/parallel"
	"github.com/sweeplint/sweeplint/lint"
	"github.com/sweeplint/sweeplint/sweep"
)

//go:embed doc.md
var doc string

// Rule is engine-variable.
var Rule = &lint.Rule{
	Name:     "engine-variable",
	Severity: lint.Warning,
	Kind:     lint.StateRule,
	Doc:      doc,
	Requires: []lint.Requirement{lint.Side, lint.Learnt, engines.Faults},
	Run:      run,
}

func run(pass *lint.Pass) {
	snapshot := lint.Side.Of(pass).Snapshot
	scripts := sync.OnceValue(func() []*sweep.File { return scriptsOf(snapshot) })
	var isRead memo.Map[string, bool]
	repositoryReads := func(name string) bool {
		return isRead.Get(name, func() bool {
			return slices.ContainsFunc(scripts(), func(file *sweep.File) bool { return reads(file, name) })
		})
	}
	for _, fault := range engines.Faults.Of(pass) {
		if fault.Argument.Kind != engine.VariableArgument || !fault.Unknown {
			continue
		}
		problem := fault.Problem(pass, ", so the job runs without what it is meant to set")
		isPatched := problem.Unless
		problem.Help = fault.HadIt(pass) + problem.Help
		problem.Unless = func() bool {
			return reads(fault.Argument.At.File, fault.Name) || repositoryReads(fault.Name) || isPatched()
		}
		pass.Report(problem)
	}
}

func scriptsOf(snapshot *sweep.Snapshot) []*sweep.File {
	var patterns []string
	for _, extension := range []string{".sh", ".slurm", ".py", ".patch", ".diff"} {
		patterns = append(patterns, "benchmarks/*"+extension, "runners/*"+extension)
	}
	return parallel.Map(snapshot.ProjectPaths(patterns...), snapshot.ProjectFile)
}

// reads reports whether a file uses a variable's value. Setting it, giving it a default and printing it do not count.
func reads(file *sweep.File, name string) bool {
	if file == nil || !strings.Contains(file.Text, name) {
		return false
	}
	isCode := slices.Contains([]string{".py", ".patch", ".diff"}, path.Ext(file.Path))
	for line := range strings.Lines(file.Text) {
		line = strings.TrimSpace(line)
		before, after, found := strings.Cut(line, name)
		switch {
		case !found, strings.HasPrefix(line, "#"), strings.HasPrefix(line, "echo "), strings.HasPrefix(line, ": "), continuesName(after):
		case isCode, strings.HasSuffix(before, "$"), strings.HasSuffix(before, "${"), strings.Contains(before, "environ"), strings.Contains(before, "getenv"):
			return true
		}
	}
	return false
}

func continuesName(text string) bool {
	return text != "" && strings.ContainsAny(text[:1], "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_")
}
