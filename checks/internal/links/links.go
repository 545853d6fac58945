// Package links holds what the two rules on pr-link share.
package links

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/sweeplint/sweeplint/lint"
	"github.com/sweeplint/sweeplint/sweep"
)

// Requires are the inputs that For reads.
var Requires = []lint.Requirement{lint.Side, lint.PR}

// Expected is what a new entry should link to.
type Expected struct {
	// Link is the right link. Its repository or number is empty if unknown.
	sweep.Link

	accepted []string
}

// For works out what is expected in this run.
func For(pass *lint.Pass) Expected {
	view, pr := lint.Side.Of(pass), lint.PR.Of(pass)
	repository := pass.Settings().Repository
	if repository == "" && view.Change() != nil {
		repository = view.Change().Base.Repository()
	}
	expected := Expected{Link: sweep.Link{Repository: cmp.Or(repository, pr.Repository)}, accepted: []string{repository, pr.Repository}}
	if pr.Number > 0 {
		expected.Number = strconv.Itoa(pr.Number)
	}
	return expected
}

// Accepts reports whether a link may point into a repository.
func (e Expected) Accepts(repository string) bool {
	return e.Repository == "" || slices.Contains(e.accepted, repository)
}

// IsPending reports whether text is the agreed stand-in for a link.
func (e Expected) IsPending(text string) bool {
	link, ok := sweep.SplitLink(text)
	return text == sweep.PendingNumber || ok && link.Number == sweep.PendingNumber && e.Accepts(link.Repository)
}

// Instead returns the link that text should become, keeping the repository that it names if that is accepted.
func (e Expected) Instead(text string) sweep.Link {
	right := e.Link
	if link, ok := sweep.SplitLink(text); ok && e.Accepts(link.Repository) {
		right.Repository = link.Repository
	}
	return right
}
