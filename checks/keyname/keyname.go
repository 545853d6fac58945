// Package keyname holds the key-name rule.
package keyname

import (
	_ "embed"
	"fmt"
	"strings"

	"github.com/sweeplint/sweeplint/lint"
)

//go:embed doc.md
var doc string

// Rule is key-name.
var Rule = &lint.Rule{
	Name:     "key-name",
	Severity: lint.Warning,
	Kind:     lint.StateRule,
	Doc:      doc,
	Requires: []lint.Requirement{lint.Side},
	Run:      run,
}

func run(pass *lint.Pass) {
	for _, config := range lint.Side.Of(pass).Configs() {
		prefix := config.ModelPrefix.Value + "-" + config.Precision.Value + "-"
		if config.ModelPrefix.Value == "" || config.Precision.Value == "" || strings.HasPrefix(config.Key, prefix) {
			continue
		}
		pass.Report(lint.Problem{
			At: config.KeySpan(), Key: config.Key,
			Message: fmt.Sprintf("%s does not start with %s, its model-prefix and precision, so its results may be filed under another model", config.Key, prefix),
			Help:    "rename the key, or correct model-prefix or precision",
		})
	}
}
