// Package imageplatform implements the image-platform rule.
package imageplatform

import (
	"cmp"
	_ "embed"
	"fmt"
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/checks/internal/images"
	"github.com/sweeplint/sweeplint/internal/bump/imagetext"
	"github.com/sweeplint/sweeplint/internal/support/wording"
	"github.com/sweeplint/sweeplint/lint"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/sweep/imageref"
)

//go:embed doc.md
var doc string

// Rule reports an image that is built for another processor, GPU maker or engine than its config uses.
var Rule = &lint.Rule{
	Name:     "image-platform",
	Severity: lint.Error,
	Kind:     lint.StateRule,
	Doc:      doc,
	Options:  []*lint.Option{imagetext.Arch},
	Requires: []lint.Requirement{lint.Side, lint.OptionalRegistry},
	Run:      run,
}

func run(pass *lint.Pass) {
	view := lint.Side.Of(pass)
	lookup := lint.OptionalRegistry.Of(pass)
	if lookup == nil {
		pass.SkipOffline()
	}
	var uses []sweep.ImageUse
	var queries []lint.Query
	for _, use := range images.Valid(view) {
		checkMaker(pass, use)
		checkEngine(pass, use)
		if lookup == nil {
			checkTag(pass, use)
			continue
		}
		if architectures, _ := runnerArchitectures(pass, use); len(architectures) == 0 {
			pass.Skip("%s", imagetext.UnknownArchitecture(use.Config.Runner.Value))
			continue
		}
		uses = append(uses, use)
		queries = append(queries, lint.Query{Image: use.Image, Platforms: true})
	}
	if len(queries) == 0 {
		return
	}
	for i, answer := range lookup(queries...) {
		switch use := uses[i]; {
		case !images.Answered(pass, use, answer):
			checkTag(pass, use)
		case answer.Status == lint.Absent:
		case len(answer.Builds) == 0:
			pass.Skip("%s does not say which platforms it is built for", use.Image.Name())
			checkTag(pass, use)
		default:
			check(pass, use, answer.Digest, answer.Platforms(), "is built for "+wording.And(answer.Platforms())+" only")
		}
	}
}

func runnerArchitectures(pass *lint.Pass, use sweep.ImageUse) (architectures []string, guessed bool) {
	return imagetext.RunnerArchitectures(lint.Side.Of(pass).Snapshot, use.Config, imagetext.Arch.Value(pass, use.Config))
}

// checkTag checks an image by the architecture that its tag names, as in v4-x86_64.
func checkTag(pass *lint.Pass, use sweep.ImageUse) {
	var platforms []string
	for _, arch := range use.Image.ParsedTag().Build.Architectures() {
		platforms = append(platforms, "linux/"+arch)
	}
	if len(platforms) > 0 {
		check(pass, use, "", platforms, "names "+platforms[0]+" in its tag")
	}
}

// check reports each architecture of the runner for which the image has no build. The digest is the registry's, and not the
// pinned digest, so that pinning an image does not turn an old finding into a new finding.
func check(pass *lint.Pass, use sweep.ImageUse, digest string, platforms []string, evidence string) {
	architectures, guessed := runnerArchitectures(pass, use)
	for _, arch := range architectures {
		wanted := "linux/" + cmp.Or(imageref.Architecture(arch), arch)
		if !slices.ContainsFunc(platforms, func(platform string) bool { return strings.HasPrefix(platform+"/", wanted+"/") }) {
			pass.Report(lint.Problem{
				At:       use.At,
				Related:  use.Config.Runner.Span(),
				Key:      use.Config.Key,
				Value:    use.Image.Name() + digest + arch,
				Advisory: guessed,
				Message: fmt.Sprintf("%s %s, and runner %s is %s, so the job would fail once it is scheduled",
					use.Image.Name(), evidence, use.Config.Runner.Value, arch),
				Help: "use a tag or digest that has a " + wanted + " build",
			})
		}
	}
}
