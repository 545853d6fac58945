// Package links works out the link that a new changelog entry should have, for pr-link and pr-link-pending.
package links

import (
	"cmp"
	"path"
	"slices"
	"strconv"

	"github.com/sweeplint/sweeplint/lint"
	"github.com/sweeplint/sweeplint/sweep"
)

// Requires lists the inputs that a rule needs to call links.For.
var Requires = []lint.Requirement{lint.Side, lint.PR}

// Expected describes the pull request that a new changelog entry should link to.
type Expected struct {
	// Link is the pull request's address. Its repository or number is empty if unknown.
	sweep.Link

	accepted []string
	// parent is the repository that old entries link to, if the pull request is known to belong to another repository.
	parent string
	// inUnknownFork is set if the pull request's number is too low for the repository that old entries link to.
	inUnknownFork bool
}

// For returns the expected link, from the settings, the pull request and the base's entries.
func For(pass *lint.Pass) Expected {
	view := lint.Side.Of(pass)
	pr := lint.PR.Of(pass)
	configured := pass.Settings().Repository
	usual := ""
	if configured == "" && view.Change() != nil {
		usual = view.Change().Base.Repository()
	}
	// A pull request's number belongs to the repository that the check runs for.
	// In a fork, old entries link to the parent repository.
	expected := Expected{accepted: []string{configured, usual, pr.Repository}}
	expected.Repository = cmp.Or(configured, pr.Repository, usual)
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

// IsForkLink reports whether a link into another repository is this pull request's own address, in a fork whose name is
// unknown.
func (e Expected) IsForkLink(link sweep.Link) bool {
	return e.inUnknownFork && link.Number == e.Number && path.Base(link.Repository) == path.Base(e.Repository)
}

// IsPending reports whether text is upstream's agreed placeholder for a link: XXX, or a link that ends in /pull/XXX.
func (e Expected) IsPending(text string) bool {
	if text == sweep.PendingNumber {
		return true
	}
	link, ok := sweep.SplitLink(text)
	return ok && link.Number == sweep.PendingNumber && e.Accepts(link.Repository)
}

// Instead returns the link that should replace text.
// An accepted repository in text is kept, except a fork's parent, where the same number means another pull request.
func (e Expected) Instead(text string) sweep.Link {
	right := e.Link
	if link, ok := sweep.SplitLink(text); ok && e.Accepts(link.Repository) && link.Repository != e.parent {
		right.Repository = link.Repository
	}
	return right
}
