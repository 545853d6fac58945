// Package imagereference holds the image-reference rule.
package imagereference

import (
	_ "embed"
	"fmt"

	"github.com/sweeplint/sweeplint/internal/support/wording"
	"github.com/sweeplint/sweeplint/lint"
)

//go:embed doc.md
var doc string

// Rule is image-reference.
var Rule = &lint.Rule{
	Name:     "image-reference",
	Severity: lint.Error,
	Kind:     lint.StateRule,
	Doc:      doc,
	Requires: []lint.Requirement{lint.Side},
	Run:      run,
}

func run(pass *lint.Pass) {
	for _, use := range lint.Side.Of(pass).Images() {
		if use.Err != nil {
			pass.Report(lint.Problem{
				At: use.At, Key: use.Config.Key, Value: use.Text,
				Message: fmt.Sprintf("%s %q cannot be pulled: %v", use.Field, wording.Clip(use.Text, 200), use.Err),
				Help:    "name an image in a public registry, as [HOST/]ORG/NAME:TAG[@sha256:DIGEST]",
			})
		}
	}
}
