// Package descriptionimage implements the description-image rule.
package descriptionimage

import (
	_ "embed"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/sweeplint/sweeplint/checks/internal/coverage"
	"github.com/sweeplint/sweeplint/internal/changelog/description"
	"github.com/sweeplint/sweeplint/internal/support/wording"
	"github.com/sweeplint/sweeplint/lint"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/yamldoc"
)

//go:embed doc.md
var doc string

// Rule reports an image in an entry's description that the entry's configs do not have.
var Rule = &lint.Rule{
	Name:     "description-image",
	Severity: lint.Warning,
	Kind:     lint.ChangeRule,
	Doc:      doc,
	Requires: []lint.Requirement{lint.Change},
	Run:      run,
}

// A claim is an image that a description names, with its position in the changelog.
type claim struct {
	*description.ImageClaim
	at yamldoc.Span
}

func run(pass *lint.Pass) {
	change := lint.Change.Of(pass)
	for _, entry := range change.Changelog().Added {
		var claims []claim
		for _, bullet := range entry.Description {
			for _, found := range description.ImageClaims(bullet.Value) {
				at, _ := bullet.Node.Find(found.Text)
				claims = append(claims, claim{found, at})
			}
		}
		if len(claims) == 0 {
			continue
		}
		if changes := distinctChanges(coverage.Configs(pass, entry)); len(changes) > 0 {
			checkNew(pass, claims, changes)
			checkOld(pass, claims, changes)
		}
	}
}

// An imageChange is a config that an entry lists, with the config's images before and after the change.
type imageChange struct {
	coverage.Pair
	before, after []sweep.ImageUse
}

// distinctChanges returns the configs' images before and after. Of several configs with the same images, it keeps the first.
func distinctChanges(pairs []coverage.Pair) (changes []imageChange) {
	seen := map[string]bool{}
	for _, pair := range pairs {
		m := imageChange{Pair: pair, after: pair.New.Images()}
		if pair.Old != nil {
			m.before = pair.Old.Images()
		}
		texts := []string{strconv.Itoa(len(m.before))}
		for _, use := range slices.Concat(m.before, m.after) {
			texts = append(texts, use.Text)
		}
		if id := strings.Join(texts, " "); !seen[id] {
			seen[id] = true
			changes = append(changes, m)
		}
	}
	return changes
}

// matchesAny reports whether an image named in a description matches any of a config's images.
// An image that does not parse matches every name.
func matchesAny(uses []sweep.ImageUse, c *description.ImageClaim) bool {
	return slices.ContainsFunc(uses, func(use sweep.ImageUse) bool { return use.Err != nil || c.Fits(use.Image) })
}

func checkNew(pass *lint.Pass, claims []claim, changes []imageChange) {
	runs := func(c claim) bool {
		return slices.ContainsFunc(changes, func(m imageChange) bool { return matchesAny(m.after, c.ImageClaim) })
	}
	ran := func(c claim) bool {
		return slices.ContainsFunc(changes, func(m imageChange) bool { return matchesAny(m.before, c.ImageClaim) })
	}
	namesNewImage := slices.ContainsFunc(claims, runs)
	for _, c := range claims {
		isContext := namesNewImage || ran(c)
		isHarmlessMention := c.Role == description.Passing && isContext
		if c.Role == description.Old || runs(c) || isHarmlessMention {
			continue
		}
		var actual []string
		for _, m := range changes {
			actual = wording.AppendNew(actual, m.New.Image.Value)
		}
		pass.Report(lint.Problem{
			At:      c.at,
			Message: fmt.Sprintf("the description names %s, but the covered configs run %s", c.Text, wording.And(wording.Few(actual, 3))),
			Help:    "correct the text or the config, since an entry cannot be edited once merged",
		})
	}
}

func checkOld(pass *lint.Pass, claims []claim, changes []imageChange) {
	olds := slices.DeleteFunc(slices.Clone(claims), func(c claim) bool { return c.Role != description.Old })
	for _, c := range olds {
		var others []string
		for _, m := range changes {
			hasSuccessor := c.Successor == nil || matchesAny(m.after, c.Successor)
			replaced := m.Old != nil && m.Old.Image.Value != m.New.Image.Value && hasSuccessor
			if replaced && !slices.ContainsFunc(olds, func(old claim) bool { return matchesAny(m.before, old.ImageClaim) }) {
				others = append(others, m.New.Key+" ran "+m.Old.Image.Value)
			}
		}
		if len(others) > 0 {
			pass.Report(lint.Problem{
				At:      c.at,
				Message: fmt.Sprintf("the description names %s as the old image, but %s", c.Text, wording.And(wording.Few(others, 2))),
				Help:    "name the image that is replaced, since an entry cannot be edited once merged",
			})
		}
	}
}
