package sides

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/internal/git"
)

// A target is one copy of the target branch, such as origin/main or the local main.
type target struct {
	ref    string
	commit *git.Commit
}

func (t target) name() string     { return git.ShortRef(t.ref) }
func (t target) isLocal() bool    { return !strings.HasPrefix(t.ref, git.Remotes) }
func (t target) isUpstream() bool { return strings.HasPrefix(t.ref, upstream) }

// branch returns the branch's name without the remote's name.
func (t target) branch() string {
	if t.isLocal() {
		return t.name()
	}
	_, branch, _ := strings.Cut(t.name(), "/")
	return branch
}

const (
	upstream   = git.Remotes + "upstream/"
	origin     = git.Remotes + "origin/"
	originHead = origin + "HEAD"
)

func targetRefs(branch string) []string {
	if branch == "" {
		return []string{
			upstream + "main", originHead, origin + "main", origin + "master", upstream + "master",
			git.Heads + "main", git.Heads + "master",
		}
	}
	return []string{upstream + branch, origin + branch, git.Heads + branch}
}

// TargetNames returns the revisions under which the target branch is looked for, in order.
func TargetNames(targetBranch string) []string {
	names := targetRefs(targetBranch)
	for i, ref := range names {
		names[i] = git.ShortRef(ref)
	}
	return names
}

func (s *Sides) useTarget(branch string) error {
	copies, err := s.findTargets(branch)
	if err != nil {
		return err
	}
	if len(copies) == 0 {
		remedy := "pass --base REV, or set target-branch in .sweeplint.yaml"
		if s.Repo.IsShallow() {
			remedy = "this clone is shallow, so fetch the target branch with its history (fetch-depth: 0 for actions/checkout), or " + remedy
		}
		tried := strings.Join(TargetNames(branch), ", ")
		return noBaseError{fmt.Errorf("no target branch to compare with (tried %s); %s", tried, remedy)}
	}
	copies, err = s.withoutParent(copies)
	if err != nil {
		return err
	}
	chosen, err := s.newest(copies)
	if err != nil {
		return err
	}
	if oldTip := s.options.Env.PreCommit.oldTipOf(chosen.ref); oldTip != "" {
		// The target branch itself is being pushed, and only the pre-push hook's variables give the remote's current commit.
		return s.useNamedBase(oldTip)
	}
	if err := s.useMergeBase(chosen.name(), chosen.commit); err != nil || slices.ContainsFunc(copies, target.isUpstream) {
		return err
	}
	return s.addParent(chosen.branch())
}

// findTargets returns the copies of the target branch, the most trusted first.
func (s *Sides) findTargets(branch string) ([]target, error) {
	copies, err := s.existingTargets(targetRefs(branch)...)
	switch {
	case err != nil:
		return nil, err
	case len(copies) == 0:
		return s.existingTargets(branch) // the target may be configured as a tag, or as REMOTE/BRANCH
	case copies[0].isLocal():
		ref, err := s.Repo.Tracked(copies[0].name())
		if err != nil {
			return nil, err
		}
		tracked, err := s.existingTargets(ref)
		return append(tracked, copies...), err
	}
	return s.placeOriginHead(copies)
}

func (s *Sides) existingTargets(refs ...string) ([]target, error) {
	var found []target
	for _, ref := range refs {
		_, commit, err := s.Repo.FirstOf(ref)
		if err != nil {
			return nil, err
		}
		if commit != nil {
			found = append(found, target{ref, commit})
		}
	}
	return found, nil
}

// placeOriginHead replaces origin/HEAD with the branch that it points to, and ranks that branch among the copies.
// origin/HEAD is the remote's default branch, or merely the branch that was checked out in the cloned repository.
func (s *Sides) placeOriginHead(copies []target) ([]target, error) {
	i := slices.IndexFunc(copies, func(t target) bool { return t.ref == originHead })
	if i < 0 {
		return copies, nil
	}
	branch, err := s.Repo.RemoteHead("origin")
	if err != nil {
		return nil, err
	}
	copies[i].ref = origin + cmp.Or(branch, "HEAD")
	if isUsualTarget(branch) || i > 0 {
		return copies, nil
	}
	first := copies[0]
	others := copies[1:]
	own, err := s.isOwnBranch(first)
	switch {
	case err != nil:
		return nil, err
	case own && len(others) == 0:
		s.note("the only target in this clone is %s, the branch's own copy, so what is pushed counts as old; "+
			"if it will merge into another branch, fetch that", first.name())
	case own:
		s.note("origin/HEAD is the branch being checked, so %s is taken as its target; "+
			"to choose another, set target-branch in .sweeplint.yaml", others[0].name())
		return append(others, first), nil
	case len(others) > 0 && !others[0].isLocal() && others[0].commit.ID != first.commit.ID:
		if fromMain, err := s.startedFrom(others[0].commit, first.commit); err != nil || fromMain {
			return append(others, first), err
		}
	}
	return copies, nil
}

// startedFrom reports whether the head contains commits that only tip has, and no commits that only other has.
func (s *Sides) startedFrom(tip, other *git.Commit) (bool, error) {
	if more, err := s.sharesMore(tip, other); err != nil || !more {
		return false, err
	}
	more, err := s.sharesMore(other, tip)
	return !more, err
}

func isUsualTarget(branch string) bool { return branch == "main" || branch == "master" }
