// Package descriptionimage holds the description-image rule.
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

// Rule is description-image.
var Rule = &lint.Rule{
	Name:     "description-image",
	Severity: lint.Warning,
	Kind:     lint.ChangeRule,
	Doc:      doc,
	Requires: []lint.Requirement{lint.Change},
	Run:      run,
}

// A claim is a description.ImageClaim and where it stands.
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
		if moves := distinctMoves(coverage.Configs(pass, entry)); len(moves) > 0 {
			checkNew(pass, claims, moves)
			checkOld(pass, claims, moves)
		}
	}
}

// A move is a config that the entry lists, with its images before and after.
type move struct {
	coverage.Pair
	before, after []sweep.ImageUse
}

// distinctMoves keeps one config of those that have the same images.
func distinctMoves(pairs []coverage.Pair) (moves []move) {
	seen := map[string]bool{}
	for _, pair := range pairs {
		m := move{Pair: pair, after: pair.New.Images()}
		if pair.Old != nil {
			m.before = pair.Old.Images()
		}
		texts := []string{strconv.Itoa(len(m.before))}
		for _, use := range slices.Concat(m.before, m.after) {
			texts = append(texts, use.Text)
		}
		if id := strings.Join(texts, " "); !seen[id] {
			seen[id] = true
			moves = append(moves, m)
		}
	}
	return moves
}

// has reports whether the claim can mean one of the images. An image that does not parse may be any.
func has(uses []sweep.ImageUse, c *description.ImageClaim) bool {
	return slices.ContainsFunc(uses, func(use sweep.ImageUse) bool { return use.Err != nil || c.Fits(use.Image) })
}

func checkNew(pass *lint.Pass, claims []claim, moves []move) {
	runs := func(c claim) bool {
		return slices.ContainsFunc(moves, func(m move) bool { return has(m.after, c.ImageClaim) })
	}
	ran := func(c claim) bool {
		return slices.ContainsFunc(moves, func(m move) bool { return has(m.before, c.ImageClaim) })
	}
	namesRightOne := slices.ContainsFunc(claims, runs)
	for _, c := range claims {
		if c.Role == description.Old || runs(c) || c.Role == description.Passing && (namesRightOne || ran(c)) {
			continue
		}
		var actual []string
		for _, m := range moves {
			actual = wording.AppendNew(actual, m.New.Image.Value)
		}
		pass.Report(lint.Problem{
			At:      c.at,
			Message: fmt.Sprintf("the description names %s, but the covered configs run %s", c.Text, wording.And(wording.Few(actual, 3))),
			Help:    "correct the text or the config, since an entry cannot be edited once merged",
		})
	}
}

func checkOld(pass *lint.Pass, claims []claim, moves []move) {
	olds := slices.DeleteFunc(slices.Clone(claims), func(c claim) bool { return c.Role != description.Old })
	for _, c := range olds {
		var others []string
		for _, m := range moves {
			replaced := m.Old != nil && m.Old.Image.Value != m.New.Image.Value && (c.Successor == nil || has(m.after, c.Successor))
			if replaced && !slices.ContainsFunc(olds, func(old claim) bool { return has(m.before, old.ImageClaim) }) {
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
