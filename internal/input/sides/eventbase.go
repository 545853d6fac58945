package sides

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/internal/input/filetree"
	"github.com/sweeplint/sweeplint/internal/input/git"
)

func (s *Sides) useEventBase(targetBranch string) error {
	switch e := s.event; {
	case e.MergeGroup != nil:
		return s.useQueueBase()
	case e.is("push"):
		return s.usePushBase(targetBranch)
	}
	return s.usePullRequestBase()
}

func (s *Sides) usePullRequestBase() error {
	var baseSHA, headSHA string
	branch := s.event.env.BaseRef
	if pr := s.event.PullRequest; pr != nil {
		branch, baseSHA, headSHA = cmp.Or(pr.Base.Ref, branch), pr.Base.SHA, pr.Head.SHA
	}
	parents := s.top.Parents
	isTrialMerge := len(parents) == 2 && s.top.ID != headSHA &&
		(parents[1] == headSHA || s.top.ID == s.event.env.SHA && !s.event.is("pull_request_target"))
	if isTrialMerge {
		// The payload's base.sha can be older than what was merged, and would blame the pull request for others' commits.
		base, err := s.eventCommit(parents[0], "the merge's first parent", "fetch-depth: 0 (at least fetch-depth: 2)")
		if err != nil {
			return err
		}
		s.setBase(cmp.Or(branch, "the merge's first parent"), base)
		_, authored, err := s.Repo.FirstOf(parents[1])
		if authored != nil {
			s.Authored = filetree.Commit(s.Repo, authored)
		}
		return err
	}
	name, target, err := s.Repo.FirstOf("origin/"+branch, baseSHA)
	if err != nil {
		return err
	}
	if target == nil {
		return missingHistory("the pull request's target branch", "fetch-depth: 0")
	}
	if headSHA != "" && s.top.ID != headSHA && s.top.ID == target.ID {
		return errors.New("the target branch is checked out and not the pull request, so there would be nothing to check; drop ref from actions/checkout, or pass --head")
	}
	return s.useMergeBase(name, target)
}

func (s *Sides) useQueueBase() error {
	group := s.event.MergeGroup
	base, err := s.eventCommit(group.BaseSHA, "the merge queue's base", "fetch-depth: 0")
	if err != nil {
		return err
	}
	s.setBase("the merge queue's base", base)
	// The ref names the group's last pull request, so its number holds only if there is no other.
	if s.isOneStepFrom(base) {
		_, _ = fmt.Sscanf(path.Base(group.HeadRef), "pr-%d-", &s.PullRequest.Number)
	}
	return nil
}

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
		// A branch may rework its own entry and merge the target in, so it is judged as a whole.
		err := s.useTarget(e.branch(targetBranch))
		if _, none := errors.AsType[noBase](err); !none || before == nil || e.Forced {
			return err
		}
	}
	switch {
	case before != nil:
		err = s.useMergeBase("the tip before the push", before)
	case !created && s.Repo.Shallow:
		err = missingHistory("the tip before the push", "fetch-depth: 0")
	default:
		err = s.usePushedCommits()
	}
	if err == nil && s.PullRequest.Landed && s.isOneStepFrom(s.Base.Commit) {
		s.PullRequest.Number = s.top.PullRequest()
	}
	return err
}

// usePushedCommits serves a new or rewritten target branch, whose old tip no clone can have.
func (s *Sides) usePushedCommits() error {
	oldest := s.top
	if len(s.event.Commits) > 0 {
		var err error
		if oldest, err = s.eventCommit(s.event.Commits[0].ID, "the first pushed commit", "fetch-depth: 0"); err != nil {
			return err
		}
	}
	s.Notes = append(s.Notes, "the branch is new or was force-pushed, so the check starts at commit "+git.Short(oldest.ID))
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
