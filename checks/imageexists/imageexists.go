// Package imageexists implements the image-exists rule.
package imageexists

import (
	_ "embed"
	"fmt"
	"strings"

	"github.com/sweeplint/sweeplint/checks/internal/images"
	"github.com/sweeplint/sweeplint/lint"
	"github.com/sweeplint/sweeplint/sweep"
)

//go:embed doc.md
var doc string

// Rule reports an image whose tag or digest the registry does not have.
var Rule = &lint.Rule{
	Name:     "image-exists",
	Severity: lint.Error,
	Kind:     lint.StateRule,
	Doc:      doc,
	Options:  []*lint.Option{required},
	Requires: []lint.Requirement{lint.Side, lint.Registry},
	Run:      run,
}

var required = lint.Choice("required", "End with exit status 2 where an image cannot be checked.", "false", "true")

func run(pass *lint.Pass) {
	lookup := lint.Registry.Of(pass)
	uses := images.Valid(lint.Side.Of(pass))
	tags := images.AskTags(lookup, uses)
	// An image's digest is looked up only if the image's tag does not already resolve to that digest.
	var unconfirmed []sweep.ImageUse
	var queries []lint.Query
	for i, use := range uses {
		switch tag := tags[i]; {
		case !answered(pass, use, tag):
		case tag.Status == lint.Absent:
			report(pass, use, use.Image.Name())
		case use.Image.Digest != "" && use.Image.Digest != tag.Digest:
			unconfirmed = append(unconfirmed, use)
			queries = append(queries, lint.Query{Image: use.Image})
		}
	}
	for i, answer := range lookup(queries...) {
		if use := unconfirmed[i]; answered(pass, use, answer) && answer.Status == lint.Absent {
			report(pass, use, use.Image.Registry()+"/"+use.Image.Path()+"@"+use.Image.Digest)
		}
	}
}

func answered(pass *lint.Pass, use sweep.ImageUse, answer lint.Resolution) bool {
	ok := images.Answered(pass, use, answer)
	if !ok && required.Value(pass, use.Config) == "true" {
		pass.Fail(fmt.Errorf("could not check %s, and the option required is set: %s", use.Image.Name(), answer.Reason))
	}
	return ok
}

func report(pass *lint.Pass, use sweep.ImageUse, absent string) {
	consequence := "so the sweep would fail only after its jobs are queued"
	if use.Image.Digest != "" && !strings.HasSuffix(absent, use.Image.Digest) {
		consequence = "so the tag no longer identifies the pinned build"
	}
	pass.Report(lint.Problem{
		At:      use.At,
		Key:     use.Config.Key,
		Value:   absent,
		Message: fmt.Sprintf("the registry does not have %s, %s", absent, consequence),
		Help:    "check the spelling; nightly tags are often deleted after some weeks",
	})
}
