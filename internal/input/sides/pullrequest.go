package sides

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/sweeplint/sweeplint/internal/input/filetree"
	"github.com/sweeplint/sweeplint/internal/input/git"
)

// isMergedPullRequest reports whether the event is about a pull request that has merged, and no flag says what to check.
//
// One that was closed without merging is checked like any other. A check's result belongs to
// the commit, so a pass for nothing would replace a failure and still stand once it is reopened.
func (s *Sides) isMergedPullRequest() bool {
	return s.event.payload().Merged && s.options.Base == "" && s.options.Head == ""
}

// findPullRequest works out how the pull request stands to the head. Where the checkout is
// not what the event is about, the pull request's own commit becomes the head.
func (s *Sides) findPullRequest() error {
	pr := s.event.payload()
	if s.isMergedPullRequest() {
		s.unchecked = noBase{fmt.Errorf("%w: pull request %d has merged; to check it anyway, pass --base and --head", ErrNothingToCheck, pr.Number)}
		return nil
	}
	merge, err := s.readTrialMerge()
	if err != nil {
		return err
	}
	// A complete checkout of the trial merge has just fetched the target, while base.sha may still be the old target's.
	s.trustsBranch = merge != nil && !s.Repo.IsShallow() && s.event.mayFollowRetargeting()
	problem := ""
	switch {
	case s.options.Base != "":
	case merge != nil:
		problem, err = s.outdated(merge)
	case pr.State == "closed" && s.options.Head == "" && pr.Head.SHA != "" && s.top.ID != pr.Head.SHA:
		problem = "the pull request is closed and not checked out"
	}
	if err != nil {
		return err
	}
	if problem != "" {
		return s.useOwnCommit(problem)
	}
	if s.trialMerge = merge; merge != nil && merge.authored != nil {
		s.Authored = filetree.Commit(s.Repo, merge.authored)
	}
	return nil
}

const renewCheckout = "set fetch-depth: 0 on actions/checkout, or push to the pull request so that GitHub merges it anew"

func (s *Sides) useOwnCommit(problem string) error {
	id := s.event.payload().Head.SHA
	if id == "" {
		id = s.top.Parents[1]
	}
	_, own, err := s.Repo.FirstOf(id)
	if err != nil {
		return err
	}
	var base *git.Commit
	if own != nil {
		if base, err = s.forkPoint(own); err != nil {
			return err
		}
	}
	if base == nil {
		s.unchecked = noBase{fmt.Errorf("%s, and this clone lacks the history to check its own commit (%s) instead; %s", problem, git.Short(id), renewCheckout)}
		return nil
	}
	s.note("%s, so its own commit (%s) is checked instead", problem, git.Short(id))
	s.top, s.Head = own, s.commitSide(own)
	return nil
}

// forkPoint returns the merge base of a commit and the pull request's target, or nil.
func (s *Sides) forkPoint(own *git.Commit) (*git.Commit, error) {
	t, err := s.pullRequestTarget(own)
	if t.commit == nil {
		return nil, err
	}
	return s.Repo.MergeBase(t.commit, own)
}

func (s *Sides) usePullRequestBase() error {
	pr := s.event.payload()
	if s.unchecked != nil {
		return s.unchecked
	}
	if merge := s.trialMerge; merge != nil {
		if merge.onto == nil {
			return missingHistory(fmt.Sprintf("the merge's first parent (%s)", git.Short(s.top.Parents[0])), "fetch-depth: 0 (at least fetch-depth: 2)")
		}
		// The event's base.sha can be older than what was merged, and would blame the pull request for other people's commits.
		s.setBase(cmp.Or(pr.Base.Ref, "the merge's first parent"), merge.onto)
		return nil
	}
	var own *git.Commit
	if s.top.ID == pr.Head.SHA {
		own = s.top
	}
	t, err := s.pullRequestTarget(own)
	if err != nil {
		return err
	}
	if t.commit == nil {
		return missingHistory("the pull request's target branch", "fetch-depth: 0")
	}
	if err := s.useMergeBase(t.name(), t.commit); err != nil {
		return err
	}
	if own == nil && pr.Head.SHA != "" && (t.commit.ID == s.top.ID || s.Base.ID == s.top.ID && s.options.Head == "") {
		return errors.New("the target branch is checked out and not the pull request, so there would be nothing to check; drop ref from actions/checkout, or pass --head")
	}
	return nil
}

// pullRequestTarget returns the newer of the target's branch in the clone and the event's base.sha.
// Its commit is nil if the clone has neither. Own is the pull request's commit, if that is at hand.
func (s *Sides) pullRequestTarget(own *git.Commit) (target, error) {
	pr := s.event.payload()
	branch, branchErr := s.pullRequestBranch()
	_, named, namedErr := s.Repo.FirstOf(pr.Base.SHA)
	fromEvent := target{pr.Base.SHA, named}
	switch err := cmp.Or(branchErr, namedErr); {
	case err != nil, branch.commit == nil, pr.Merged && named != nil:
		return fromEvent, err
	case branch.commit.ID == pr.Base.SHA:
		return branch, nil
	}
	if own != nil {
		// The branch is no guide once it holds the pull request: that has merged since, or origin is the fork that it comes from.
		if held, err := s.Repo.Holds(branch.commit, own); err != nil || held {
			return fromEvent, err
		}
	}
	if named != nil && !s.trustsBranch {
		if ahead, err := s.Repo.IsAhead(named, branch.commit); err != nil || ahead {
			return fromEvent, err
		}
	}
	return branch, nil
}

// pullRequestBranch returns the clone's copy of the pull request's target. Its commit is nil if there is none.
func (s *Sides) pullRequestBranch() (target, error) {
	name := s.event.payload().Base.Ref
	ref, commit, err := s.Repo.FirstOf(origin+name, git.Heads+name)
	return target{ref, commit}, err
}
