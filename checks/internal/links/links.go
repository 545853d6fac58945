// Package links holds what the two rules on pr-link share.
package links

import (
	"cmp"
	"path"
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
	// parent is the repository of the usual links, where the pull request is known to be another's.
	parent string
	// inUnknownFork is set where the pull request's number cannot be one of the repository that is usually linked.
	inUnknownFork bool
}

// For works out what is expected in this run.
func For(pass *lint.Pass) Expected {
	view := lint.Side.Of(pass)
	pr := lint.PR.Of(pass)
	configured := pass.Settings().Repository
	usual := ""
	if configured == "" && view.Change() != nil {
		usual = view.Change().Base.Repository()
	}
	// A pull request's number belongs to the repository that the check runs for. In a fork, the usual links are the parent's.
	expected := Expected{Link: sweep.Link{Repository: cmp.Or(configured, pr.Repository, usual)}, accepted: []string{configured, usual, pr.Repository}}
	if pr.Number > 0 {
		expected.Number = strconv.Itoa(pr.Number)
		if usual != expected.Repository {
			expected.parent = usual
		}
		expected.inUnknownFork = usual != "" && pr.Repository == "" && view.Change().Base.IsPastPullRequest(pr.Number)
	}
	return expected
}

// Accepts reports whether a link may point into a repository.
func (e Expected) Accepts(repository string) bool {
	return e.Repository == "" || slices.Contains(e.accepted, repository)
}

// IsForkLink reports whether a link into another repository is this pull request's own, in a fork that nothing names.
func (e Expected) IsForkLink(link sweep.Link) bool {
	return e.inUnknownFork && link.Number == e.Number && path.Base(link.Repository) == path.Base(e.Repository)
}

// IsPending reports whether text is the agreed stand-in for a link.
func (e Expected) IsPending(text string) bool {
	link, ok := sweep.SplitLink(text)
	return text == sweep.PendingNumber || ok && link.Number == sweep.PendingNumber && e.Accepts(link.Repository)
}

// Instead returns the link that text should become, keeping the repository that it names
// if that is accepted, unless it is a fork's parent, where the number means another pull request.
func (e Expected) Instead(text string) sweep.Link {
	right := e.Link
	if link, ok := sweep.SplitLink(text); ok && e.Accepts(link.Repository) && link.Repository != e.parent {
		right.Repository = link.Repository
	}
	return right
}
