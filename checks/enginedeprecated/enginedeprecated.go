// Package enginedeprecated holds the engine-deprecated rule.
package enginedeprecated

import (
	_ "embed"
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/checks/internal/engines"
	"github.com/sweeplint/sweeplint/engine"
	"github.com/sweeplint/sweeplint/lint"
	"github.com/sweeplint/sweeplint/sweep"
)

//go:embed doc.md
var doc string

// Rule is engine-deprecated.
var Rule = &lint.Rule{
	Name:     "engine-deprecated",
	Severity: lint.Warning,
	Kind:     lint.StateRule,
	Doc:      doc,
	Requires: []lint.Requirement{lint.Side, lint.Learnt, engines.Faults},
	Run:      run,
}

func run(pass *lint.Pass) {
	for _, fault := range engines.Faults.Of(pass) {
		if fault.Status == engine.Refused || fault.Unknown {
			continue
		}
		problem := fault.Problem(pass, "")
		if fault.Alias && !lint.Side.Of(pass).IsBase() && canRename(pass, fault) {
			problem.Fix = rename(fault)
		}
		pass.Report(problem)
	}
}

// rename keeps the dashes off where the name is a key of a YAML file.
func rename(fault engines.Fault) []sweep.Edit {
	at, name := fault.Argument.At, fault.Replacement
	if !strings.HasPrefix(at.Text(), "-") {
		name = strings.TrimLeft(name, "-")
	}
	return []sweep.Edit{{At: at, Text: name}}
}

// canRename reports whether the new name is right for every job that reads this line, and is not given already.
// Only the changed configs are being judged, and another may share the file with an older image.
func canRename(pass *lint.Pass, fault engines.Fault) bool {
	snapshot, at := lint.Side.Of(pass).Snapshot, fault.Argument.At
	if !strings.HasSuffix(strings.ReplaceAll(fault.Name, "_", "-"), strings.ReplaceAll(at.Text(), "_", "-")) || strings.Contains(at.File.Text, "$"+at.Text()) || strings.Contains(at.File.Text, "${"+at.Text()) {
		return false
	}
	configs := snapshot.ConfigsUsing(at.File.Path)
	return slices.Contains(configs, fault.Launch.Config) && !slices.ContainsFunc(configs, func(config *sweep.Config) bool {
		return slices.ContainsFunc(lint.LaunchesOf(snapshot, config), func(l lint.Launch) bool {
			return slices.ContainsFunc(l.Arguments, func(a lint.Argument) bool { return a.At == at }) && !takesAlias(pass, l, fault)
		})
	})
}

func takesAlias(pass *lint.Pass, l lint.Launch, fault engines.Fault) bool {
	server, err := l.Server(lint.Learnt.Of(pass))
	return err == nil && !slices.ContainsFunc(l.Arguments, func(a lint.Argument) bool { return a.Name == fault.Replacement }) &&
		slices.ContainsFunc(server.Judge(fault.Argument.Argument), func(v engine.Verdict) bool { return v.Alias && v.Replacement == fault.Replacement })
}
