package sides

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/internal/input/git"
)

func (s *Sides) useQueueBase() error {
	group := s.event.MergeGroup
	base, err := s.eventCommit(group.BaseSHA, "the merge queue's base", "fetch-depth: 0")
	if err != nil {
		return err
	}
	s.setBase("the merge queue's base", base)
	// The ref names only the last of the group's pull requests, so a larger group has no one number.
	if s.isOneStepFrom(base) {
		_, _ = fmt.Sscanf(path.Base(group.HeadRef), "pr-%d-", &s.PullRequest.Number)
	}
	return nil
}

// isOneStepFrom reports whether the head is a single commit, or a single merge, on top of base.
func (s *Sides) isOneStepFrom(base *git.Commit) bool {
	return base != nil && slices.Index(s.top.Parents, base.ID) == 0
}

func (s *Sides) usePushBase(targetBranch string) error {
	e := s.event
	created := strings.Trim(e.Before, "0") == ""
	_, before, err := s.Repo.FirstOf(e.Before)
	if err != nil {
		return err
	}
	if !s.PullRequest.Landed {
		// Since its last push, a branch may have reworded its own entry or merged other people's
		// in. So it is compared with the target, unless a complete clone shows that there is none.
		err := s.useTarget(e.branch(targetBranch))
		_, toBranch := e.pushedBranch()
		if _, none := errors.AsType[noBase](err); !none || before == nil || e.Forced || toBranch && s.Repo.IsShallow() {
			return err
		}
		s.note("there is no target branch to compare with, so only this push is checked; set target-branch in .sweeplint.yaml")
	}
	switch {
	case before != nil:
		err = s.useMergeBase("the tip before the push", before)
	case !created && s.Repo.IsShallow():
		err = missingHistory("the tip before the push", "fetch-depth: 0")
	default:
		err = s.usePushedCommits()
	}
	if err == nil && s.PullRequest.Landed && s.isOneStepFrom(s.Base.Commit) {
		s.PullRequest.Number = s.top.PullRequest()
	}
	return err
}

// usePushedCommits starts at the first commit that the event lists. It is for a target branch
// that is new, or whose old tip a force push has put out of every clone's reach.
func (s *Sides) usePushedCommits() error {
	oldest := s.top
	if len(s.event.Commits) > 0 {
		var err error
		if oldest, err = s.eventCommit(s.event.Commits[0].ID, "the first pushed commit", "fetch-depth: 0"); err != nil {
			return err
		}
	}
	s.note("the branch is new or was force-pushed, so the check starts at commit %s", git.Short(oldest.ID))
	if len(oldest.Parents) == 0 {
		s.setBase("", nil)
		return nil
	}
	base, err := s.eventCommit(oldest.Parents[0], "the parent of the first pushed commit", "fetch-depth: 0")
	if err == nil {
		s.setBase("", base)
	}
	return err
}

// eventCommit returns a commit that the event names. Role and depth word the error if the clone lacks it.
func (s *Sides) eventCommit(id, role, depth string) (*git.Commit, error) {
	_, commit, err := s.Repo.FirstOf(id)
	if err == nil && commit == nil {
		err = missingHistory(fmt.Sprintf("%s (%s)", role, git.Short(id)), depth)
	}
	return commit, err
}

func missingHistory(what, depth string) error {
	return noBase{fmt.Errorf("the clone is too shallow: it lacks %s; set %s on actions/checkout", what, depth)}
}
