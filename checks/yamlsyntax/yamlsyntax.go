// Package yamlsyntax implements the yaml-syntax rule.
package yamlsyntax

import (
	_ "embed"
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/lint"
	"github.com/sweeplint/sweeplint/yamldoc"
)

//go:embed doc.md
var doc string

// Rule reports a master, changelog, runners.yaml or changed recipe that upstream's YAML parser refuses.
var Rule = &lint.Rule{
	Name:     "yaml-syntax",
	Severity: lint.Error,
	Kind:     lint.StateRule,
	Doc:      doc,
	Requires: []lint.Requirement{lint.Side},
	Run:      run,

	WaivedBy:      lint.NoWaiver,
	BlocksLoading: true,
}

func run(pass *lint.Pass) {
	view := lint.Side.Of(pass)
	for _, block := range slices.Concat(view.Snapshot.ConfigBlocks(), view.Snapshot.EntryBlocks()) {
		isWholeFile := len(block.Text()) == len(block.File.Text) && block.Name == ""
		if isWholeFile && block.Broken() && !slices.Contains(view.Blocks(), block) {
			pass.Skip("%s does not parse in the base either, so nothing in it is checked", block.File.Path)
		}
	}
	conflicted := map[*yamldoc.File]bool{}
	fixer := tabFixer{view: view, files: map[*yamldoc.File]*fileFix{}}
	for _, block := range view.Blocks() {
		if err := block.Err(); err != nil {
			line := err.At.File.LineAt(err.At.Start).Text()
			continuesConflict := strings.HasPrefix(line, "=======") || strings.HasPrefix(line, ">>>>>>>")
			if conflicted[block.File] && continuesConflict {
				continue // a merge conflict that spans several entries is reported once, at its first marker
			}
			conflicted[block.File] = conflicted[block.File] || strings.HasPrefix(line, "<<<<<<<")
			pass.Report(lint.Problem{
				At:      err.At,
				Key:     block.Name,
				Message: err.Message,
				Help:    err.Help,
				Fix:     fixer.fix(block),
				Value:   err.Message + strings.TrimSpace(line),
			})
		}
	}
}
