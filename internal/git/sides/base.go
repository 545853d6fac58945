package sides

import (
	"fmt"
	"strings"

	"github.com/sweeplint/sweeplint/internal/git"
	"github.com/sweeplint/sweeplint/internal/git/filetree"
)

const deepen = "fetch more history: git fetch --unshallow, or fetch-depth: 0 for actions/checkout"

// noBase says that no base could be inferred, which Options.BaseOptional forgives. A wrong --base is another error.
type noBase struct{ error }

func (e noBase) Unwrap() error { return e.error }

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
	s.setBase(name, bases[0])
	if bases[0].ID != target.ID {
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
		common := mergeSide{files: ancestor}
		if len(ancestors) > 0 {
			common.commit = ancestors[0]
		}
		ours := mergeSide{commits[0], files}
		theirs := mergeSide{commits[i], filetree.Commit(s.Repo, commits[i])}
		files, err = s.mergeFollowingRenames(common, ours, theirs, resolved)
		if err != nil {
			return nil, err
		}
	}
	return files, nil
}

// setBase takes a commit as the base, or the empty tree if it is nil.
func (s *Sides) setBase(name string, commit *git.Commit) {
	if commit != nil {
		s.bases = []*git.Commit{commit}
	}
	side := s.commitSide(commit)
	s.Base = &side
	switch {
	case commit == nil:
		s.BaseName = "the empty tree"
	case strings.HasPrefix(commit.ID, name):
		s.BaseName = git.Short(commit.ID)
	default:
		s.BaseName = fmt.Sprintf("%s (%s)", name, git.Short(commit.ID))
	}
}
