package sides

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/sweeplint/sweeplint/internal/git"
	"github.com/sweeplint/sweeplint/internal/git/filetree"
)

// isMergedPullRequest reports whether the event is about a pull request that has merged, and no flag says what to check.
//
// A pull request that was closed without merging is still checked. GitHub attaches the result to the
// commit, so a skipped check would replace a failure with a pass that remains after reopening.
func (g *githubRun) isMergedPullRequest() bool {
	return g.event.payload().Merged && g.options.Base == "" && g.options.Head == ""
}

// findPullRequest determines whether the checkout is the pull request's current trial merge. If the checkout
// is out of date or unrelated, the pull request's own commit becomes the head.
func (g *githubRun) findPullRequest() error {
	pr := g.event.payload()
	if g.isMergedPullRequest() {
		g.unchecked = noBaseError{fmt.Errorf("%w: pull request %d has merged; to check it anyway, pass --base and --head", ErrNothingToCheck, pr.Number)}
		return nil
	}
	merge, err := g.readTrialMerge()
	if err != nil {
		return err
	}
	// A complete checkout of the trial merge has just fetched the target, while base.sha may still be a commit of the previous target.
	g.trustsBranch = merge != nil && !g.Repo.IsShallow() && g.event.mayFollowRetargeting()
	otherIsCheckedOut := g.options.Head == "" && pr.Head.SHA != "" && g.headCommit.ID != pr.Head.SHA
	problem := ""
	switch {
	case g.options.Base != "":
	case merge != nil:
		problem, err = g.outdated(merge)
	case pr.State == "closed" && otherIsCheckedOut:
		problem = "the pull request is closed and not checked out"
	}
	if err != nil {
		return err
	}
	if problem != "" {
		return g.useOwnCommit(problem)
	}
	g.trialMerge = merge
	if merge != nil && merge.authored != nil {
		g.Authored = filetree.Commit(g.Repo, merge.authored)
	}
	return nil
}

const renewCheckout = "set fetch-depth: 0 on actions/checkout, or push to the pull request so that GitHub merges it anew"

func (g *githubRun) useOwnCommit(problem string) error {
	id := g.event.payload().Head.SHA
	if id == "" {
		id = g.headCommit.Parents[1]
	}
	_, own, err := g.Repo.FirstOf(id)
	if err != nil {
		return err
	}
	var base *git.Commit
	if own != nil {
		base, err = g.forkPoint(own)
		if err != nil {
			return err
		}
	}
	if base == nil {
		g.unchecked = noBaseError{fmt.Errorf("%s, and this clone lacks the history to check its own commit (%s) instead; %s",
			problem, git.Short(id), renewCheckout)}
		return nil
	}
	g.note("%s, so its own commit (%s) is checked instead", problem, git.Short(id))
	g.headCommit = own
	g.Head = g.commitSide(own)
	return nil
}

// forkPoint returns the merge base of a commit and the pull request's target, or nil.
func (g *githubRun) forkPoint(own *git.Commit) (*git.Commit, error) {
	t, err := g.pullRequestTarget(own)
	if t.commit == nil {
		return nil, err
	}
	return g.Repo.MergeBase(t.commit, own)
}

func (g *githubRun) usePullRequestBase() error {
	pr := g.event.payload()
	if g.unchecked != nil {
		return g.unchecked
	}
	if merge := g.trialMerge; merge != nil {
		if merge.onto == nil {
			parent := fmt.Sprintf("the merge's first parent (%s)", git.Short(g.headCommit.Parents[0]))
			return missingHistory(parent, "fetch-depth: 0 (at least fetch-depth: 2)")
		}
		// The event's base.sha can be older than the trial merge's first parent, and would then blame the pull request for other people's commits.
		g.setBase(cmp.Or(pr.Base.Ref, "the merge's first parent"), merge.onto)
		return nil
	}
	var own *git.Commit
	if g.headCommit.ID == pr.Head.SHA {
		own = g.headCommit
	}
	t, err := g.pullRequestTarget(own)
	if err != nil {
		return err
	}
	if t.commit == nil {
		return missingHistory("the pull request's target branch", "fetch-depth: 0")
	}
	if err := g.useMergeBase(t.name(), t.commit); err != nil {
		return err
	}
	checkoutIsBase := g.Base.ID == g.headCommit.ID && g.options.Head == ""
	headIsTarget := t.commit.ID == g.headCommit.ID || checkoutIsBase
	if own == nil && pr.Head.SHA != "" && headIsTarget {
		return errors.New("the target branch is checked out and not the pull request, so there would be nothing to check; " +
			"drop ref from actions/checkout, or pass --head")
	}
	return nil
}

// pullRequestTarget returns the newer of the target's branch in the clone and the event's base.sha.
// The result's commit is nil if the clone has neither. The argument is the pull request's own commit, or nil.
func (g *githubRun) pullRequestTarget(own *git.Commit) (target, error) {
	pr := g.event.payload()
	branch, branchErr := g.pullRequestBranch()
	_, named, namedErr := g.Repo.FirstOf(pr.Base.SHA)
	fromEvent := target{pr.Base.SHA, named}
	switch err := cmp.Or(branchErr, namedErr); {
	case err != nil, branch.commit == nil, pr.Merged && named != nil:
		return fromEvent, err
	case branch.commit.ID == pr.Base.SHA:
		return branch, nil
	}
	if own != nil {
		// A target branch that contains the pull request cannot be the base. Either the pull request has merged, or origin is its author's fork.
		if contained, err := g.Repo.Contains(branch.commit, own); err != nil || contained {
			return fromEvent, err
		}
	}
	if named != nil && !g.trustsBranch {
		if ahead, err := g.Repo.IsAhead(named, branch.commit); err != nil || ahead {
			return fromEvent, err
		}
	}
	return branch, nil
}

// pullRequestBranch returns the clone's copy of the pull request's target branch. The commit is nil if the clone has no copy.
func (g *githubRun) pullRequestBranch() (target, error) {
	name := g.event.payload().Base.Ref
	ref, commit, err := g.Repo.FirstOf(origin+name, git.Heads+name)
	return target{ref, commit}, err
}
