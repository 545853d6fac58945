package sides

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/sweeplint/sweeplint/internal/git"
	"github.com/sweeplint/sweeplint/internal/git/filetree"
	"github.com/sweeplint/sweeplint/sweep"
)

// A trialMerge is the commit that GitHub makes of a pull request and its target, and that
// actions/checkout checks out by default. A parent is nil if the clone lacks it.
type trialMerge struct {
	onto     *git.Commit // the first parent: the target, when the merge was made
	authored *git.Commit // the second: the pull request's own commit
}

// readTrialMerge returns nil if the head is not a trial merge.
func (g *githubRun) readTrialMerge() (*trialMerge, error) {
	e := g.event
	parents := g.top.Parents
	own := g.event.payload().Head.SHA
	if len(parents) != 2 || g.top.ID == own || parents[1] != own && (g.top.ID != e.env.SHA || e.is("pull_request_target")) {
		return nil, nil
	}
	_, onto, ontoErr := g.Repo.FirstOf(parents[0])
	_, authored, authoredErr := g.Repo.FirstOf(parents[1])
	return &trialMerge{onto, authored}, cmp.Or(ontoErr, authoredErr)
}

// outdated says why a trial merge does not stand for the pull request as it is now, or returns "".
//
// GitHub makes no new merge when a pull request is given another target, so the old one
// comes with that event and with later ones, until the next push (actions/checkout#919).
func (g *githubRun) outdated(merge *trialMerge) (problem string, err error) {
	e := g.event
	pr := g.event.payload()
	if pr.Head.SHA != "" && g.top.Parents[1] != pr.Head.SHA {
		return "GitHub's trial merge lacks the pull request's latest commit", nil
	}
	if merge.onto == nil || merge.authored == nil {
		return "", nil
	}
	if branch, err := g.pullRequestBranch(); err != nil || branch.commit != nil && branch.commit.ID == merge.onto.ID {
		return "", err
	}
	t, err := g.pullRequestTarget(merge.authored)
	if err != nil {
		return "", err
	}
	var shared []*git.Commit // what the merge has from the target
	if t.commit != nil {
		shared, err = g.Repo.MergeBases(t.commit, g.top)
		if err != nil {
			return "", err
		}
	}
	onTarget := len(shared) == 1 && shared[0].ID == merge.onto.ID
	// The clone's branch is taken to be current, while the event's base.sha is often older than the first parent.
	hasBranch := t.ref != pr.Base.SHA
	stale := false
	switch {
	case merge.onto.ID == pr.Base.SHA && (onTarget || !hasBranch || g.Repo.IsShallow()):
	case e.Changes.Base != nil:
		// At the change of target itself, only a merge that is known to be new will do.
		fresh, err := g.holdsRevision(merge.onto, pr.Base.SHA)
		if err != nil {
			return "", err
		}
		stale = !fresh || !onTarget
	case onTarget, e.bringsNewMerge():
	case shared != nil && (hasBranch || shared[0].ID != t.commit.ID):
		stale = true
	case e.mayFollowRetargeting():
		g.note("this clone lacks the history to show that GitHub's trial merge is on %s, as after a change of target it may not be; set fetch-depth: 0 on actions/checkout", pr.Base.Ref)
	}
	if !stale {
		return "", nil
	}
	return fmt.Sprintf("GitHub's trial merge was not made on %s, as happens after a change of target", pr.Base.Ref), nil
}

// addPullRequestCommits completes the change's commits where a shallow clone does not show where
// the pull request starts. The event says how many commits it has.
func (g *githubRun) addPullRequestCommits(known []*git.Commit) (commits []*git.Commit, cutOff bool, err error) {
	if g.trialMerge == nil || g.trialMerge.authored == nil {
		return known, true, nil
	}
	length := g.event.payload().Commits
	target := g.top.Parents[0]
	own, err := g.Repo.FirstParents(g.trialMerge.authored, max(length, 1), target)
	commits = known
	for _, commit := range own {
		isListed := slices.ContainsFunc(commits, func(c *git.Commit) bool { return c.ID == commit.ID })
		if !isListed && commit.ID != target {
			commits = append(commits, commit)
		}
		if len(commit.Parents) > 1 {
			break // the length also counts commits that this merge brought in
		}
	}
	return commits, length == 0 || len(commits) <= length, err // the trial merge is one more
}

func (g *githubRun) holdsRevision(tip *git.Commit, revision string) (bool, error) {
	_, commit, err := g.Repo.FirstOf(revision)
	if commit == nil {
		return false, err
	}
	return g.Repo.Holds(tip, commit)
}

// AuthoredBase returns the files against which GitHub draws the pull request's diff: the
// merge base of Authored and the target. It is nil unless the head is a trial merge and the
// clone has that commit. Each call may start git.
func (s *Sides) AuthoredBase() (sweep.Files, error) {
	merge := s.github.trialMerge
	if merge == nil || merge.onto == nil || merge.authored == nil {
		return nil, nil
	}
	base, err := s.Repo.MergeBase(merge.onto, merge.authored)
	if base == nil {
		return nil, err
	}
	return filetree.Commit(s.Repo, base), nil
}
