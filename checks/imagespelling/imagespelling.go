// Package imagespelling holds the image-spelling rule.
package imagespelling

import (
	_ "embed"
	"fmt"

	"github.com/sweeplint/sweeplint/checks/internal/images"
	"github.com/sweeplint/sweeplint/lint"
	"github.com/sweeplint/sweeplint/sweep"
)

//go:embed doc.md
var doc string

// Rule is image-spelling.
var Rule = &lint.Rule{
	Name:     "image-spelling",
	Severity: lint.Error,
	Kind:     lint.StateRule,
	Doc:      doc,
	Options:  []*lint.Option{style},
	Requires: []lint.Requirement{lint.Side},
	Run:      run,
}

var style = lint.Choice("style", "What follows the host: a slash, enroot's #, or either.", "docker", "enroot", "any")

func run(pass *lint.Pass) {
	for _, use := range images.Editable(lint.Side.Of(pass)) {
		host := use.Image.Host
		problem := lint.Problem{At: use.At, Key: use.Config.Key, Value: use.Text}
		var right string
		switch wanted := style.Value(pass, use.Config); {
		case wanted == "docker" && use.Image.Enroot:
			right = host + "/" + use.Text[len(host)+1:]
			problem.Message = fmt.Sprintf("%s uses enroot's spelling %s#, which reporting tools refuse after the sweep has run", use.Text, host)
			problem.Help = fmt.Sprintf("write %s/; if this runner has enroot 3.x, set style: enroot for it in .sweeplint.yaml", host)
		case wanted == "enroot" && !use.Image.Enroot && use.Image.Registry() != sweep.DockerHub:
			right = host + "#" + use.Text[len(host)+1:]
			problem.Message = fmt.Sprintf("%s uses Docker's spelling %s/, which enroot 3.x looks for on Docker Hub", use.Text, host)
			problem.Help = fmt.Sprintf("write %s#", host)
		default:
			continue
		}
		// A host without a dot or a port would turn into a Docker Hub user.
		if respelt, err := sweep.ParseImage(right); err == nil && respelt.Name() == use.Image.Name() {
			problem.Fix = use.Replace(right)
		}
		pass.Report(problem)
	}
}
