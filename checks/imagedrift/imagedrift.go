// Package imagedrift implements the image-drift rule.
package imagedrift

import (
	_ "embed"
	"fmt"
	"slices"

	"github.com/sweeplint/sweeplint/checks/internal/images"
	"github.com/sweeplint/sweeplint/lint"
	"github.com/sweeplint/sweeplint/sweep"
)

//go:embed doc.md
var doc string

// Rule reports an image tag that no longer points to the pinned digest.
var Rule = &lint.Rule{
	Name:     "image-drift",
	Severity: lint.Warning,
	Kind:     lint.StateRule,
	Doc:      doc,
	Requires: []lint.Requirement{lint.Side, lint.Registry},
	Run:      run,
}

func run(pass *lint.Pass) {
	lookup := lint.Registry.Of(pass)
	uses := slices.DeleteFunc(images.Valid(lint.Side.Of(pass)), func(use sweep.ImageUse) bool {
		return use.Pinned() == "" || use.Image.DigestOnly()
	})
	var drifted []sweep.ImageUse
	var queries []lint.Query
	for i, tag := range images.AskTags(lookup, uses) {
		use := uses[i]
		if images.Answered(pass, use, tag) && tag.Status == lint.Found && tag.Digest != use.Pinned() {
			query := lint.TagQuery(use.Image)
			query.Platforms = tag.Index
			drifted = append(drifted, use)
			queries = append(queries, query)
		}
	}
	for i, tag := range lookup(queries...) {
		use := drifted[i]
		if !images.Answered(pass, use, tag) {
			continue
		}
		problem := lint.Problem{
			At:      use.At,
			Key:     use.Config.Key,
			Value:   use.Image.Name() + use.Pinned(),
			Message: fmt.Sprintf("%s has moved: it is pinned to %s, and now points to %s", use.Image.Name(), use.Pinned(), tag.Digest),
			Help:    "run sweeplint pin --update " + use.Config.Key + " if the newer build is meant",
		}
		if j := slices.IndexFunc(tag.Builds, func(build lint.Build) bool { return build.Digest == use.Pinned() }); j >= 0 {
			problem.Message = fmt.Sprintf("%s is pinned to its %s manifest and not to its index, so other platforms would get the wrong build",
				use.Image.Name(), tag.Builds[j].Platform)
			problem.Help = "pin the index " + tag.Digest + "; sweeplint pin --update " + use.Config.Key + " does"
		}
		pass.Report(problem)
	}
}
