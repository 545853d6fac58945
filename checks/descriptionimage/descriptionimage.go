// Package descriptionimage holds the description-image rule.
package descriptionimage

import (
	_ "embed"
	"fmt"
	"slices"

	"github.com/sweeplint/sweeplint/checks/internal/coverage"
	"github.com/sweeplint/sweeplint/internal/phrase"
	"github.com/sweeplint/sweeplint/internal/prose"
	"github.com/sweeplint/sweeplint/lint"
	"github.com/sweeplint/sweeplint/sweep"
)

//go:embed doc.md
var doc string

// Rule is description-image.
var Rule = &lint.Rule{
	Name:     "description-image",
	Severity: lint.Warning,
	Kind:     lint.ChangeRule,
	Doc:      doc,
	Requires: []lint.Requirement{lint.Change},
	Run:      run,
}

// A claim is a prose.ImageClaim and where it stands.
type claim struct {
	*prose.ImageClaim
	at sweep.Span
}

func run(pass *lint.Pass) {
	change := lint.Change.Of(pass)
	for _, entry := range change.Changelog().Added {
		var claims []claim
		for _, bullet := range entry.Description {
			for _, found := range prose.ImageClaims(bullet.Value) {
				at, _ := bullet.Node.Find(found.Text)
				claims = append(claims, claim{found, at})
			}
		}
		if len(claims) == 0 {
			continue
		}
		if pairs := coverage.Configs(pass, entry); len(pairs) > 0 {
			checkNew(pass, claims, pairs)
			checkOld(pass, claims, pairs)
		}
	}
}

// has reports whether a config uses the image. One that is no reference cannot be told apart.
func has(config *sweep.Config, c *prose.ImageClaim) bool {
	return config != nil && slices.ContainsFunc(config.Images(), func(use sweep.ImageUse) bool { return use.Err != nil || c.Fits(use.Image) })
}

func checkNew(pass *lint.Pass, claims []claim, pairs []coverage.Pair) {
	runs := func(c claim) bool {
		return slices.ContainsFunc(pairs, func(p coverage.Pair) bool { return has(p.New, c.ImageClaim) })
	}
	ran := func(c claim) bool {
		return slices.ContainsFunc(pairs, func(p coverage.Pair) bool { return has(p.Old, c.ImageClaim) })
	}
	namesRightOne := slices.ContainsFunc(claims, runs)
	for _, c := range claims {
		if c.Role == prose.Old || runs(c) || c.Role == prose.Passing && (namesRightOne || ran(c)) {
			continue
		}
		var actual []string
		for _, pair := range pairs {
			actual = phrase.AppendNew(actual, pair.New.Image.Value)
		}
		pass.Report(lint.Problem{
			At:      c.at,
			Message: fmt.Sprintf("the description names %s, but the covered configs run %s", c.Text, phrase.And(phrase.Few(actual, 3))),
			Help:    "correct the text or the config, since an entry cannot be edited once merged",
		})
	}
}

func checkOld(pass *lint.Pass, claims []claim, pairs []coverage.Pair) {
	olds := slices.DeleteFunc(slices.Clone(claims), func(c claim) bool { return c.Role != prose.Old })
	for _, c := range olds {
		var others []string
		for _, pair := range pairs {
			moves := pair.Old != nil && pair.Old.Image.Value != pair.New.Image.Value && (c.Successor == nil || has(pair.New, c.Successor))
			if moves && !slices.ContainsFunc(olds, func(old claim) bool { return has(pair.Old, old.ImageClaim) }) {
				others = append(others, pair.New.Key+" ran "+pair.Old.Image.Value)
			}
		}
		if len(others) > 0 {
			pass.Report(lint.Problem{
				At:      c.at,
				Message: fmt.Sprintf("the description names %s as the old image, but %s", c.Text, phrase.And(phrase.Few(others, 2))),
				Help:    "name the image that is replaced, since an entry cannot be edited once merged",
			})
		}
	}
}
