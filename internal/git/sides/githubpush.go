package sides

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/internal/git"
)

func (g *githubRun) useQueueBase() error {
	group := g.event.MergeGroup
	base, err := g.eventCommit(group.BaseSHA, "the merge queue's base")
	if err != nil {
		return err
	}
	g.setBase("the merge queue's base", base)
	// The merge group's ref names only its last pull request, so the number is used only for a group of one pull request.
	if g.isOneStepFrom(base) {
		_, _ = fmt.Sscanf(path.Base(group.HeadRef), "pr-%d-", &g.PullRequest.Number)
	}
	return nil
}

// isOneStepFrom reports whether the head is a single commit, or a single merge, on top of base.
func (g *githubRun) isOneStepFrom(base *git.Commit) bool {
	return base != nil && slices.Index(g.headCommit.Parents, base.ID) == 0
}

func (g *githubRun) usePushBase(targetBranch string) error {
	e := g.event
	created := strings.Trim(e.Before, "0") == ""
	_, before, err := g.Repo.FirstOf(e.Before)
	if err != nil {
		return err
	}
	if !g.PullRequest.Landed {
		// Since its last push, a branch may have reworded its own entry or merged other people's entries.
		// So the branch is compared with the target, unless a complete clone shows that there is no target branch.
		err := g.useTarget(e.branch(targetBranch))
		_, foundNoBase := errors.AsType[noBaseError](err)
		_, toBranch := e.pushedBranch()
		targetMayExist := toBranch && g.Repo.IsShallow()
		hasOldTip := before != nil && !e.Forced
		if !foundNoBase || targetMayExist || !hasOldTip {
			return err
		}
		g.note("there is no target branch to compare with, so only this push is checked; set target-branch in .sweeplint.yaml")
	}
	switch {
	case before != nil:
		err = g.useMergeBase("the tip before the push", before)
	case !created && g.Repo.IsShallow():
		err = missingHistory("the tip before the push", "fetch-depth: 0")
	default:
		err = g.usePushedCommits()
	}
	if err == nil && g.PullRequest.Landed && g.isOneStepFrom(g.Base.Commit) {
		g.PullRequest.Number = g.headCommit.PullRequest()
	}
	return err
}

// usePushedCommits sets the base to the parent of the first commit in a push event. This serves a target
// branch that is new, or whose old tip is unreachable after a force push.
func (g *githubRun) usePushedCommits() error {
	oldest := g.headCommit
	if len(g.event.Commits) > 0 {
		var err error
		oldest, err = g.eventCommit(g.event.Commits[0].ID, "the first pushed commit")
		if err != nil {
			return err
		}
	}
	g.note("the branch is new or was force-pushed, so the check starts at commit %s", git.Short(oldest.ID))
	if len(oldest.Parents) == 0 {
		g.setBase("", nil)
		return nil
	}
	base, err := g.eventCommit(oldest.Parents[0], "the parent of the first pushed commit")
	if err == nil {
		g.setBase("", base)
	}
	return err
}

// eventCommit returns a commit that the GitHub event names. If the clone lacks the commit, the error describes it by role.
func (g *githubRun) eventCommit(id, role string) (*git.Commit, error) {
	_, commit, err := g.Repo.FirstOf(id)
	if err == nil && commit == nil {
		err = missingHistory(fmt.Sprintf("%s (%s)", role, git.Short(id)), "fetch-depth: 0")
	}
	return commit, err
}

func missingHistory(what, depth string) error {
	return noBaseError{fmt.Errorf("the clone is too shallow: it lacks %s; set %s on actions/checkout", what, depth)}
}
