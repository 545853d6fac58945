// Package enginevariable holds the engine-variable rule.
package enginevariable

import (
	_ "embed"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/sweeplint/sweeplint/checks/internal/engines"
	"github.com/sweeplint/sweeplint/engine"
	"github.com/sweeplint/sweeplint/internal/support/memo"
	"github.com/sweeplint/sweeplint/internal/support/parallel"
	"github.com/sweeplint/sweeplint/lint"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/yamldoc"
)

//go:embed doc.md
var doc string

// Rule is engine-variable.
var Rule = &lint.Rule{
	Name:     "engine-variable",
	Severity: lint.Warning,
	Kind:     lint.StateRule,
	Doc:      doc,
	Requires: []lint.Requirement{lint.Side, engines.Faults},
	Run:      run,
}

func run(pass *lint.Pass) {
	snapshot := lint.Side.Of(pass).Snapshot
	scripts := sync.OnceValue(func() []*yamldoc.File { return scriptsOf(snapshot) })
	var reads readVariables
	for _, fault := range engines.Faults.Of(pass) {
		if fault.Argument.Kind != engine.VariableArgument || !fault.Unknown {
			continue
		}
		problem := fault.Problem(", so the job runs without what it is meant to set")
		isKnownToWork := problem.Unless
		problem.Unless = func() bool {
			readsVariable := func(file *yamldoc.File) bool { return reads.has(file, fault.Name) }
			return readsVariable(fault.Argument.At.File) || slices.ContainsFunc(scripts(), readsVariable) || isKnownToWork()
		}
		pass.Report(problem)
	}
}

func scriptsOf(snapshot *sweep.Snapshot) []*yamldoc.File {
	var patterns []string
	for _, extension := range []string{".sh", ".slurm", ".py", ".patch", ".diff"} {
		patterns = append(patterns, "benchmarks/*"+extension, "runners/*"+extension)
	}
	return parallel.Map(snapshot.ProjectPaths(patterns...), snapshot.ProjectFile)
}

// readVariables has the variables whose value each file uses. A file is searched once for each prefix, such as VLLM_.
type readVariables struct {
	found memo.Map[search, map[string]bool]
}

type search struct {
	file   *yamldoc.File
	prefix string
}

func (r *readVariables) has(file *yamldoc.File, name string) bool {
	if file == nil {
		return false
	}
	prefix := name[:strings.Index(name, "_")+1]
	return r.found.Get(search{file, prefix}, func() map[string]bool { return readIn(file, prefix) })[name]
}

// readIn returns the variables with a prefix whose value a file uses. Setting one, giving it a default and printing it do not count.
func readIn(file *yamldoc.File, prefix string) map[string]bool {
	if prefix == "" || !strings.Contains(file.Text, prefix) {
		return nil
	}
	isCode := slices.Contains([]string{".py", ".patch", ".diff"}, path.Ext(file.Path))
	names := map[string]bool{}
	for line := range strings.Lines(file.Text) {
		line = strings.TrimSpace(line)
		if !strings.Contains(line, prefix) || strings.HasPrefix(line, "#") || strings.HasPrefix(line, "echo ") || strings.HasPrefix(line, ": ") {
			continue
		}
		seen := map[string]bool{} // only a name's first use counts, so that X=${X:-1} is no read
		for _, at := range variableName().FindAllStringIndex(line, -1) {
			name := line[at[0]:at[1]]
			if !seen[name] && (isCode || readsNext(line[:at[0]])) {
				names[name] = true
			}
			seen[name] = true
		}
	}
	return names
}

var variableName = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[A-Z][A-Za-z0-9_]*`) })

// readsNext reports whether the start of a script's line reads the variable that follows.
func readsNext(before string) bool {
	return strings.HasSuffix(before, "$") || strings.HasSuffix(before, "${") || strings.Contains(before, "environ") || strings.Contains(before, "getenv")
}
