package sides

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/sweeplint/sweeplint/internal/input/filetree"
	"github.com/sweeplint/sweeplint/internal/input/git"
)

const deepen = "fetch more history: git fetch --unshallow, or fetch-depth: 0 for actions/checkout"

// noBase is the failure to infer a base, as opposed to a wrong one being named.
type noBase struct{ error }

// ChooseBase sets the base. The target branch may be empty.
func (s *Sides) ChooseBase(targetBranch string) error {
	s.PullRequest.Landed = s.event.lands(targetBranch)
	err := s.chooseBase(targetBranch)
	if _, inferred := errors.AsType[noBase](err); inferred && s.options.BaseOptional {
		return nil
	}
	return err
}

func (s *Sides) chooseBase(targetBranch string) error {
	switch {
	case s.options.BaseDir != "":
		return s.useBaseFolder()
	case s.Repo == nil:
		return nil
	case s.options.Base != "":
		target, err := s.resolve("--base", s.options.Base)
		if err != nil {
			return err
		}
		return s.useMergeBase(s.options.Base, target)
	case s.top == nil:
		s.setBase("", nil)
		return nil
	case s.event.hasBase():
		return s.useEventBase(targetBranch)
	}
	return s.useTarget(targetBranch)
}

// TargetNames returns the revisions under which the target branch is looked for, in order.
func TargetNames(targetBranch string) []string {
	if targetBranch == "" {
		return []string{"upstream/main", "origin/HEAD", "origin/main", "main", "master"}
	}
	return []string{"upstream/" + targetBranch, "origin/" + targetBranch, targetBranch}
}

func (s *Sides) useTarget(targetBranch string) error {
	names := TargetNames(targetBranch)
	name, target, err := s.Repo.FirstOf(names...)
	if err != nil {
		return err
	}
	if target == nil {
		remedy := "pass --base REV, or set target-branch in .sweeplint.yaml"
		if s.Repo.Shallow {
			remedy = "this clone is shallow, so fetch the target branch with its history (fetch-depth: 0 for actions/checkout), or " + remedy
		}
		return noBase{fmt.Errorf("no target branch to compare with (tried %s); %s", strings.Join(names, ", "), remedy)}
	}
	if name == "origin/HEAD" {
		return s.useRemoteHead(target)
	}
	return s.useMergeBase(name, target)
}

// useRemoteHead calls the remote's default branch by its own name where that is the usual one.
func (s *Sides) useRemoteHead(target *git.Commit) error {
	name, commit, err := s.Repo.FirstOf("origin/main", "origin/master")
	if err != nil {
		return err
	}
	if commit == nil || commit.ID != target.ID {
		name = "origin/HEAD"
	}
	return s.useMergeBase(name, target)
}

func (s *Sides) useMergeBase(name string, target *git.Commit) error {
	if s.top == nil {
		s.setBase(name, target)
		return nil
	}
	heads := []*git.Commit{s.top}
	if s.Head.Commit == nil {
		// While a merge is concluded, the other side's entries are in the files but not yet below HEAD.
		for _, id := range append(s.Repo.Merging(), s.options.Env.MergeHeads...) {
			if commit, err := s.Repo.Commit(id); err == nil {
				heads = append(heads, commit)
			}
		}
	}
	base, err := s.Repo.MergeBase(target, heads...)
	switch {
	case err != nil:
		return err
	case base == nil && s.Repo.Shallow:
		return noBase{fmt.Errorf("this shallow clone lacks the commit where the head left %s; %s", name, deepen)}
	case base == nil:
		return noBase{fmt.Errorf("%s and the head have no common history; pass another --base", name)}
	case s.Head.Commit != nil && base.ID == s.top.ID:
		s.Notes = append(s.Notes, fmt.Sprintf("%s already holds the head, so the change is empty; to check that commit, pass its parent as --base", name))
	}
	if s.setBase(name, base); base.ID != target.ID {
		s.Tip = filetree.Commit(s.Repo, target)
	}
	return nil
}

func (s *Sides) setBase(name string, commit *git.Commit) {
	side := s.commitSide(commit)
	switch s.Base = &side; {
	case commit == nil:
		s.BaseName = "the empty tree"
	case strings.HasPrefix(commit.ID, name):
		s.BaseName = git.Short(commit.ID)
	default:
		s.BaseName = fmt.Sprintf("%s (%s)", name, git.Short(commit.ID))
	}
}

func (s *Sides) useBaseFolder() error {
	head, err := os.Stat(s.Root)
	if err != nil {
		return err
	}
	problem := "is not a folder"
	for _, dir := range Candidates(s.options.Dir, s.options.BaseDir) {
		info, err := os.Stat(dir)
		switch {
		case err != nil || !info.IsDir():
		case os.SameFile(info, head):
			problem = "is the folder being checked, so nothing would differ"
		default:
			s.Base, s.BaseName = &Side{Files: filetree.Folder(dir), ID: s.options.BaseDir}, s.options.BaseDir
			return nil
		}
	}
	return fmt.Errorf("--base-dir %s %s; name a folder with the files as they were before the change", s.options.BaseDir, problem)
}

// Candidates returns where a path from the command line may lie: below the -C folder, or else below the current one.
func Candidates(dir, name string) []string {
	if filepath.IsAbs(name) {
		return []string{name}
	}
	return []string{filepath.Join(dir, name), name}
}
