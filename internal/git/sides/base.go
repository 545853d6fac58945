package sides

import (
	"fmt"
	"strings"

	"github.com/sweeplint/sweeplint/internal/git"
	"github.com/sweeplint/sweeplint/internal/git/filetree"
)

const deepen = "fetch more history: git fetch --unshallow, or fetch-depth: 0 for actions/checkout"

// A noBaseError reports that no base could be inferred. Options.BaseOptional ignores this error, but not a wrong --base.
type noBaseError struct{ error }

func (e noBaseError) Unwrap() error { return e.error }

// useMergeBase sets the base to the merge base of the head and a target.
func (s *Sides) useMergeBase(name string, target *git.Commit) error {
	if s.headCommit == nil {
		s.setBase(name, target)
		return nil
	}
	bases, err := s.Repo.MergeBases(target, s.heads()...)
	switch {
	case err != nil:
		return err
	case bases == nil && s.Repo.IsShallow():
		return noBaseError{fmt.Errorf("this shallow clone lacks the commit where the head left %s; %s", name, deepen)}
	case bases == nil:
		return noBaseError{fmt.Errorf("%s and the head have no common history; pass another --base", name)}
	case s.Head.Commit != nil && bases[0].ID == s.headCommit.ID:
		s.note("%s already holds the head, so the change is empty; to check that commit, pass its parent as --base", name)
	}
	s.setBase(name, bases[0])
	if bases[0].ID != target.ID {
		s.Tip = filetree.Commit(s.Repo, target)
	}
	if len(bases) > 1 {
		// Each merge base has commits of the target that the others lack. With a single merge base, those commits would count as part of the change.
		s.note("the head and %s have %d merge bases, so the base is a merge of them", name, len(bases))
		s.bases = bases
		s.Base.Files, err = s.mergedFiles(bases, filetree.Commit(s.Repo, target))
	}
	return err
}

// heads returns the commits whose work is in the head. During a merge, the list has HEAD and the commits being merged.
func (s *Sides) heads() []*git.Commit {
	heads := []*git.Commit{s.headCommit}
	if s.Head.Commit == nil {
		for _, id := range append(s.Repo.Merging(), s.options.Env.MergeHeads...) {
			if commit, err := s.Repo.Commit(id); err == nil {
				heads = append(heads, commit)
			}
		}
	}
	return heads
}

// mergedFiles merges commits in the way that git merges several merge bases, but resolves conflicts as in the resolved tree.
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

// setBase sets the base to a commit, or to the empty tree if the commit is nil.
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
