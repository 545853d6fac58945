package sides

import (
	"cmp"
	"errors"
	"strings"

	"github.com/sweeplint/sweeplint/internal/git"
)

// GitHub has the environment variables of GitHub Actions.
type GitHub struct {
	Actions                       bool
	EventName, EventPath          string
	SHA, Ref, BaseRef, Repository string
	StepSummary                   string
}

// A githubRun chooses the sides for an event of GitHub Actions. Outside Actions its event is empty.
type githubRun struct {
	*Sides
	event *event
	// trialMerge is set if the head is GitHub's trial merge of a pull request.
	trialMerge *trialMerge
	// trustsBranch is set if the clone's copy of the pull request's target is used even if the event's base.sha is ahead of that copy.
	trustsBranch bool
	// unchecked is the reason why the event's pull request cannot be checked, or nil.
	unchecked error
}

// checkCheckout returns an error for a GitHub event whose checkout does not contain the change.
func (g *githubRun) checkCheckout() error {
	if g.event.is("pull_request_target") && g.options.Head == "" && !g.isMergedPullRequest() {
		return errors.New("pull_request_target checks out the target branch and not the pull request, so there would be nothing to check; " +
			"run on pull_request, or fetch the pull request and pass --head")
	}
	return nil
}

// namesBase reports whether the GitHub event determines the base.
func (g *githubRun) namesBase() bool {
	return g.event.MergeGroup != nil || g.event.is("push") || g.event.isPullRequest()
}

func (g *githubRun) chooseBase() (err error) {
	switch {
	case g.event.MergeGroup != nil:
		err = g.useQueueBase()
	case g.event.is("push"):
		err = g.usePushBase(g.project.TargetBranch)
	default:
		err = g.usePullRequestBase()
	}
	isParent := g.PullRequest.Repository != "" && strings.EqualFold(g.PullRequest.Repository, g.Repo.GitHubRepository("upstream"))
	if err != nil || isParent || g.Parent != nil {
		return err
	}
	return g.addParent(cmp.Or(g.event.payload().Base.Ref, g.project.TargetBranch))
}

// mergedOnto returns the target's commit on which GitHub made the trial merge, or nil if the head is not a trial merge.
func (g *githubRun) mergedOnto() *git.Commit {
	if g.trialMerge == nil {
		return nil
	}
	return g.trialMerge.onto
}

// HasEvent reports whether the environment variables describe a GitHub event.
func (g GitHub) HasEvent() bool { return g.EventName != "" || g.EventPath != "" }

// GatesMerge reports whether the GitHub event is for an unmerged pull request or for the merge queue.
func (s *Sides) GatesMerge() bool {
	e := s.github.event
	isUnmerged := e.isPullRequest() && !e.payload().Merged
	return isUnmerged || e.MergeGroup != nil
}
