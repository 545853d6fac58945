// Package imageplatform holds the image-platform rule.
package imageplatform

import (
	"cmp"
	_ "embed"
	"fmt"
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/checks/internal/images"
	"github.com/sweeplint/sweeplint/internal/support/wording"
	"github.com/sweeplint/sweeplint/lint"
	"github.com/sweeplint/sweeplint/sweep"
)

//go:embed doc.md
var doc string

// Rule is image-platform.
var Rule = &lint.Rule{
	Name:     "image-platform",
	Severity: lint.Error,
	Kind:     lint.StateRule,
	Doc:      doc,
	Requires: []lint.Requirement{lint.Side, lint.Registry},
	Run:      run,
}

// imageArch gives the name that images use for an arch of runners.yaml.
var imageArch = map[string]string{"x86_64": "amd64", "aarch64": "arm64"}

func run(pass *lint.Pass) {
	view := lint.Side.Of(pass)
	runners := view.Snapshot.Runners()
	var uses []sweep.ImageUse
	var queries []lint.Query
	for _, use := range images.Valid(view) {
		if runners == nil || len(runners.Architectures(use.Config.Runner.Value)) == 0 {
			pass.Skip("runners.yaml gives no arch for runner %s", use.Config.Runner.Value)
			continue
		}
		uses, queries = append(uses, use), append(queries, lint.Query{Image: use.Image, Platforms: true})
	}
	for i, answer := range lint.Registry.Of(pass)(queries...) {
		switch use := uses[i]; {
		case !images.Answered(pass, use, answer), answer.Status == lint.Absent:
		case len(answer.Builds) == 0:
			pass.Skip("%s does not say which platforms it is built for", use.Image.Name())
		default:
			check(pass, use, answer.Platforms(), runners.Architectures(use.Config.Runner.Value))
		}
	}
}

func check(pass *lint.Pass, use sweep.ImageUse, platforms, architectures []string) {
	for _, arch := range architectures {
		wanted := "linux/" + cmp.Or(imageArch[arch], arch)
		if !slices.ContainsFunc(platforms, func(platform string) bool { return strings.HasPrefix(platform+"/", wanted+"/") }) {
			pass.Report(lint.Problem{
				At: use.At, Related: use.Config.Runner.Span(), Key: use.Config.Key, Value: use.Image.Name() + use.Image.Digest + arch,
				Message: fmt.Sprintf("%s is built for %s only, and runner %s is %s, so the job would fail once it is scheduled", use.Image.Name(), wording.And(platforms), use.Config.Runner.Value, arch),
				Help:    "use a tag or digest that has a " + wanted + " build",
			})
		}
	}
}
