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
// actions/checkout checks out by default. A field is nil if the clone lacks that parent.
type trialMerge struct {
	onto     *git.Commit // the first parent: the tip of the target branch when GitHub made the merge
	authored *git.Commit // the second parent: the pull request's own commit
}

// readTrialMerge returns the parents of the head, or nil if the head is not GitHub's trial merge.
func (g *githubRun) readTrialMerge() (*trialMerge, error) {
	e := g.event
	parents := g.headCommit.Parents
	own := g.event.payload().Head.SHA
	if len(parents) != 2 || g.headCommit.ID == own {
		return nil, nil
	}
	// GITHUB_SHA is the trial merge, except for pull_request_target, where it is a commit of the target branch.
	isEventsMerge := g.headCommit.ID == e.env.SHA && !e.is("pull_request_target")
	if parents[1] != own && !isEventsMerge {
		return nil, nil
	}
	_, onto, ontoErr := g.Repo.FirstOf(parents[0])
	_, authored, authoredErr := g.Repo.FirstOf(parents[1])
	return &trialMerge{onto, authored}, cmp.Or(ontoErr, authoredErr)
}

// outdated returns the reason why a trial merge does not match the pull request's current state, or "".
//
// GitHub makes no new merge when a pull request is given another target, so that event
// and later events still have the old merge, until the next push (actions/checkout#919).
func (g *githubRun) outdated(merge *trialMerge) (problem string, err error) {
	pr := g.event.payload()
	if pr.Head.SHA != "" && g.headCommit.Parents[1] != pr.Head.SHA {
		return "GitHub's trial merge lacks the pull request's latest commit", nil
	}
	if merge.onto == nil || merge.authored == nil {
		return "", nil
	}
	branch, err := g.pullRequestBranch()
	if err != nil {
		return "", err
	}
	if branch.commit != nil && branch.commit.ID == merge.onto.ID {
		return "", nil
	}
	if stale, err := g.isOnOtherTarget(merge); err != nil || !stale {
		return "", err
	}
	return fmt.Sprintf("GitHub's trial merge was not made on %s, as happens after a change of target", pr.Base.Ref), nil
}

// isOnOtherTarget reports whether a trial merge was made on a branch other than the pull request's current target.
// It adds a note if the clone lacks the history to decide.
func (g *githubRun) isOnOtherTarget(merge *trialMerge) (bool, error) {
	e := g.event
	pr := e.payload()
	t, err := g.pullRequestTarget(merge.authored)
	if err != nil {
		return false, err
	}
	var mergeBases []*git.Commit
	if t.commit != nil {
		mergeBases, err = g.Repo.MergeBases(t.commit, g.headCommit)
		if err != nil {
			return false, err
		}
	}
	onTarget := len(mergeBases) == 1 && mergeBases[0].ID == merge.onto.ID
	// The clone's target branch is assumed to be current, while the event's base.sha is often older than the trial merge's first parent.
	hasBranch := t.ref != pr.Base.SHA
	branchDisagrees := hasBranch && !onTarget && !g.Repo.IsShallow()
	switch {
	case merge.onto.ID == pr.Base.SHA && !branchDisagrees:
		return false, nil
	case e.Changes.Base != nil:
		// For the event that changes the target, only a trial merge that contains the new base.sha is accepted.
		fresh, err := g.containsRevision(merge.onto, pr.Base.SHA)
		return !fresh || !onTarget, err
	case onTarget, e.bringsNewMerge():
		return false, nil
	case mergeBases != nil && hasBranch, mergeBases != nil && mergeBases[0].ID != t.commit.ID:
		return true, nil
	case e.mayFollowRetargeting():
		g.note("this clone lacks the history to show that GitHub's trial merge is on %s, as after a change of target it may not be; "+
			"set fetch-depth: 0 on actions/checkout", pr.Base.Ref)
	}
	return false, nil
}

// addPullRequestCommits completes the list of the change's commits if a shallow clone does not show where
// the pull request starts. The event gives the number of commits in the pull request.
func (g *githubRun) addPullRequestCommits(known []*git.Commit) (commits []*git.Commit, cutOff bool, err error) {
	if g.trialMerge == nil || g.trialMerge.authored == nil {
		return known, true, nil
	}
	length := g.event.payload().Commits
	target := g.headCommit.Parents[0]
	own, err := g.Repo.FirstParents(g.trialMerge.authored, max(length, 1), target)
	commits = known
	for _, commit := range own {
		isListed := slices.ContainsFunc(commits, func(c *git.Commit) bool { return c.ID == commit.ID })
		if !isListed && commit.ID != target {
			commits = append(commits, commit)
		}
		if len(commit.Parents) > 1 {
			break // the event's count includes the commits that a merge brought in, so further first parents may not be the pull request's
		}
	}
	// A complete list has the pull request's commits and also the trial merge.
	cutOff = length == 0 || len(commits) <= length
	return commits, cutOff, err
}

func (g *githubRun) containsRevision(tip *git.Commit, revision string) (bool, error) {
	_, commit, err := g.Repo.FirstOf(revision)
	if commit == nil {
		return false, err
	}
	return g.Repo.Contains(tip, commit)
}

// AuthoredBase returns the files against which GitHub shows the pull request's diff: the
// merge base of Authored and the target. It returns nil unless the head is a trial merge and the
// clone has that merge base. Each call may start git.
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
