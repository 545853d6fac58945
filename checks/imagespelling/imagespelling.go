// Package imagespelling implements the image-spelling rule.
package imagespelling

import (
	_ "embed"
	"fmt"

	"github.com/sweeplint/sweeplint/checks/internal/images"
	"github.com/sweeplint/sweeplint/internal/bump/carry"
	"github.com/sweeplint/sweeplint/internal/bump/imagetext"
	"github.com/sweeplint/sweeplint/lint"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/sweep/imageref"
)

//go:embed doc.md
var doc string

const name = "image-spelling"

// Rule reports an image that is spelt host#repo where the chosen style is host/repo, or the reverse.
var Rule = &lint.Rule{
	Name:     name,
	Severity: lint.Error,
	Kind:     lint.StateRule,
	Doc:      doc,
	Options:  []*lint.Option{imagetext.Style},
	Requires: []lint.Requirement{lint.Side},
	Run:      run,
}

func run(pass *lint.Pass) {
	view := lint.Side.Of(pass)
	var uses []sweep.ImageUse
	var problems []lint.Problem
	moves := carry.NewMoves(view.Snapshot, view.Change())
	for _, use := range images.Editable(view) {
		problem, right := checkSpelling(use, imagetext.Style.Value(pass, use.Config))
		if right == "" {
			continue
		}
		// Respelling must keep the image's name: before a slash, a host without a dot or a port reads as a Docker Hub user.
		respelt, err := imageref.Parse(right)
		keepsName := err == nil && respelt.Name() == use.Image.Name()
		if keepsName && images.FixApplies(view, name, use) {
			moves.Add(use, right)
		}
		uses = append(uses, use)
		problems = append(problems, problem)
	}
	for i, problem := range problems {
		var held []carry.Held
		problem.Fix, held = moves.Edits(uses[i])
		if others := moves.SharedWith(uses[i]); len(others) > 0 {
			problem.Help += "; " + images.SharingHelp(uses[i], others)
		} else if len(held) > 0 {
			problem.Help += fmt.Sprintf("; %s:%d is shared with another config, so --fix leaves it",
				held[0].At.File.Path, held[0].At.Line())
		}
		pass.Report(problem)
	}
}

// checkSpelling returns the problem with an image's spelling, and the corrected text.
// The text is empty if the spelling is right.
func checkSpelling(use sweep.ImageUse, wanted string) (problem lint.Problem, right string) {
	host := use.Image.Host
	problem = lint.Problem{At: use.At, Key: use.Config.Key, Value: use.Text}
	switch enroot := imagetext.WantsEnroot(use.Image, wanted); {
	case use.Image.Enroot && !enroot:
		right = host + "/" + use.Text[len(host)+1:]
		problem.Message = fmt.Sprintf("%s uses enroot's spelling %s#, which reporting tools refuse after the sweep has run", use.Text, host)
		problem.Help = fmt.Sprintf("write %s/; if this runner has enroot 3.x, set style: enroot for it in .sweeplint.yaml", host)
	case !use.Image.Enroot && enroot:
		right = host + "#" + use.Text[len(host)+1:]
		problem.Message = fmt.Sprintf("%s uses Docker's spelling %s/, which enroot 3.x looks for on Docker Hub", use.Text, host)
		problem.Help = fmt.Sprintf("write %s#", host)
	}
	return problem, right
}
