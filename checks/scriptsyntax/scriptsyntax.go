// Package scriptsyntax implements the script-syntax rule.
package scriptsyntax

import (
	_ "embed"

	"github.com/sweeplint/sweeplint/lint"
)

//go:embed doc.md
var doc string

// Rule reports a shell script that does not parse, or has CRLF line ends, a broken line continuation or a mispasted flag.
var Rule = &lint.Rule{
	Name:     "script-syntax",
	Severity: lint.Error,
	Kind:     lint.StateRule,
	Doc:      doc,
	Requires: []lint.Requirement{lint.Scripts},
	Run:      run,
}

func run(pass *lint.Pass) {
	for _, script := range lint.Scripts.Of(pass) {
		for _, fault := range script.Faults {
			pass.Report(fault)
		}
		if script.Unread != "" {
			pass.Report(lint.Problem{
				At:       script.UnreadAt,
				Value:    "unread",
				Advisory: true,
				Message:  "the script cannot be checked, since " + script.Unread,
				Help:     "see whether bash -n accepts it; if so, plainer syntax lets sweeplint read it too",
			})
		}
	}
}
