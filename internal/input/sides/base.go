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

// noBase says that no base could be inferred, which Options.BaseOptional forgives. A wrong --base is another error.
type noBase struct{ error }

func (e noBase) Unwrap() error { return e.error }

// ChooseBase sets the base, once for each ChooseHead. The target branch is the configured one, and may be empty.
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
		return s.useNamedBase(s.options.Base)
	case s.top == nil:
		s.setBase("", nil)
		return nil
	case s.event.MergeGroup != nil:
		return s.useQueueBase()
	case s.event.is("push"):
		return s.usePushBase(targetBranch)
	case s.event.isPullRequest():
		return s.usePullRequestBase()
	}
	return s.useTarget(targetBranch)
}

// useNamedBase does as the user says, and notes where that makes other people's commits part of the change.
func (s *Sides) useNamedBase(revision string) error {
	named, err := s.resolve("--base", revision)
	if err == nil {
		err = s.useMergeBase(revision, named)
	}
	if err != nil || s.top == nil {
		return err
	}
	var copies []target
	if branch := strings.TrimPrefix(revision, "origin/"); branch != "HEAD" && !strings.ContainsAny(branch, "~^@:") {
		if copies, err = s.existing(upstream+branch, origin+branch); err != nil {
			return err
		}
	}
	if s.trialMerge != nil && s.trialMerge.onto != nil {
		copies = append(copies, target{"the trial merge's first parent", s.trialMerge.onto})
	}
	for _, newer := range copies {
		matters, err := s.Repo.IsAhead(newer.commit, named)
		if matters {
			matters, err = s.sharesMore(newer.commit, named)
		}
		if err != nil {
			return err
		}
		if matters {
			s.note("the base %s is behind %s, whose newer commits therefore count as part of the change", revision, newer.name())
			break
		}
	}
	return nil
}

// useMergeBase takes as the base all that the head has from a target.
func (s *Sides) useMergeBase(name string, target *git.Commit) error {
	if s.top == nil {
		s.setBase(name, target)
		return nil
	}
	bases, err := s.Repo.MergeBases(target, s.heads()...)
	switch {
	case err != nil:
		return err
	case bases == nil && s.Repo.IsShallow():
		return noBase{fmt.Errorf("this shallow clone lacks the commit where the head left %s; %s", name, deepen)}
	case bases == nil:
		return noBase{fmt.Errorf("%s and the head have no common history; pass another --base", name)}
	case s.Head.Commit != nil && bases[0].ID == s.top.ID:
		s.note("%s already holds the head, so the change is empty; to check that commit, pass its parent as --base", name)
	}
	if s.setBase(name, bases[0]); bases[0].ID != target.ID {
		s.Tip = filetree.Commit(s.Repo, target)
	}
	if len(bases) > 1 {
		// Each holds commits of the target that the others lack, so with any one alone some would count as the change's.
		s.note("the head and %s have %d merge bases, so the base is a merge of them", name, len(bases))
		s.bases = bases
		s.Base.Files, err = s.mergedFiles(bases, filetree.Commit(s.Repo, target))
	}
	return err
}

// heads returns the commits whose work is in the head. While a merge is concluded, that is more than HEAD.
func (s *Sides) heads() []*git.Commit {
	heads := []*git.Commit{s.top}
	if s.Head.Commit == nil {
		for _, id := range append(s.Repo.Merging(), s.options.Env.MergeHeads...) {
			if commit, err := s.Repo.Commit(id); err == nil {
				heads = append(heads, commit)
			}
		}
	}
	return heads
}

// mergedFiles merges commits as git does its merge bases, but settles conflicts as the resolved tree has.
func (s *Sides) mergedFiles(commits []*git.Commit, resolved *filetree.Tree) (*filetree.Tree, error) {
	if len(commits) == 0 {
		return filetree.Commit(s.Repo, nil), nil
	}
	files := filetree.Commit(s.Repo, commits[0])
	for i := 1; i < len(commits); i++ {
		ancestors, err := s.Repo.MergeBases(commits[i], commits[:i]...)
		if err != nil {
			return nil, err
		}
		ancestor, err := s.mergedFiles(ancestors, resolved)
		if err != nil {
			return nil, err
		}
		files = filetree.Merged(ancestor, files, filetree.Commit(s.Repo, commits[i]), resolved)
	}
	return files, nil
}

// setBase takes a commit as the base, or the empty tree if it is nil.
func (s *Sides) setBase(name string, commit *git.Commit) {
	if commit != nil {
		s.bases = []*git.Commit{commit}
	}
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
