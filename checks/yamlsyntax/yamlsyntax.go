// Package yamlsyntax holds the yaml-syntax rule.
package yamlsyntax

import (
	_ "embed"
	"path"
	"strings"

	"github.com/sweeplint/sweeplint/lint"
)

//go:embed doc.md
var doc string

// Rule is yaml-syntax.
var Rule = &lint.Rule{
	Name:     "yaml-syntax",
	Severity: lint.Error,
	Kind:     lint.StateRule,
	Doc:      doc,
	Requires: []lint.Requirement{lint.Side},
	Run:      run,
}

func run(pass *lint.Pass) {
	for _, block := range lint.Side.Of(pass).Blocks() {
		if err := block.Err(); err != nil {
			line := err.At.File.LineAt(err.At.Start).Text()
			pass.Report(lint.Problem{
				At: err.At, Key: block.Name, Message: err.Message, Help: err.Help,
				Value: path.Base(block.File.Path) + err.Message + strings.TrimSpace(line),
			})
		}
	}
}
