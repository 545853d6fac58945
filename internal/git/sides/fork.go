package sides

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/internal/git"
	"github.com/sweeplint/sweeplint/internal/git/filetree"
)

// A clone with the remotes origin and upstream has one of two uses. A contributor's changes merge into upstream.
// A fork that runs its own sweeps merges them into origin, and upstream is its parent, whose work it only takes over.

// IsOwnFork reports whether origin is known to be the project and upstream its parent.
func IsOwnFork(repo *git.Repo, repository string) bool {
	parent := repo.GitHubRepository("upstream")
	switch {
	case repository == "", strings.EqualFold(repository, parent):
		return false
	case strings.EqualFold(repository, repo.PossibleGitHubRepository("origin")):
		return true
	}
	return repo.GitHubRepository("origin") == "" && parent != ""
}

func (s *Sides) isOwnFork() bool {
	return IsOwnFork(s.Repo, cmp.Or(s.project.Repository, s.PullRequest.Repository))
}

// withoutParent drops upstream's copies of the target where the change will merge into origin.
func (s *Sides) withoutParent(copies []target) ([]target, error) {
	own := slices.DeleteFunc(slices.Clone(copies), target.isUpstream)
	if len(own) == 0 || len(own) == len(copies) {
		return copies, nil
	}
	if s.isOwnFork() {
		return own, nil
	}
	repository := s.Repo.PossibleGitHubRepository("origin")
	first := own[0]
	if s.project.Repository+s.PullRequest.Repository != "" || s.project.LinkedFork == nil || repository == "" || first.isLocal() || first.commit.ID == copies[0].commit.ID {
		return copies, nil
	}
	// A link in the very branch that is being checked may be the slip that the check should find.
	if isChecked, err := s.isOwnBranch(first); err != nil || isChecked {
		return copies, err
	}
	if linked := s.project.LinkedFork(filetree.Commit(s.Repo, first.commit), repository); linked != "" {
		s.PullRequest.Repository = linked
		return own, nil
	}
	return copies, nil
}

// ParentBranch returns the name and commit of upstream's copy of a branch, or else of its default branch. The commit is nil if there is none.
func ParentBranch(repo *git.Repo, branch string) (string, *git.Commit, error) {
	if !repo.HasRefsOf("upstream") {
		return "", nil, nil
	}
	refs := []string{upstream + "HEAD", upstream + "main", upstream + "master"}
	if branch != "" {
		refs = slices.Insert(refs, 0, upstream+branch)
	}
	ref, commit, err := repo.FirstOf(refs...)
	return git.ShortRef(ref), commit, err
}

// addParent makes part of the base whatever the head has taken from the parent, since that is not the fork's to mend.
// The branch is the one that the change merges into, if it is known.
func (s *Sides) addParent(branch string) error {
	if s.Base == nil || s.Base.Commit == nil || s.top == nil {
		return nil
	}
	name, parent, err := ParentBranch(s.Repo, branch)
	if parent == nil {
		return err
	}
	s.Parent = filetree.Commit(s.Repo, parent)
	shared, err := s.Repo.MergeBases(parent, s.heads()...)
	if err != nil {
		return err
	}
	var taken []*git.Commit
	for _, commit := range shared {
		bases, err := s.Repo.MergeBases(commit, s.bases...)
		if err != nil {
			return err
		}
		if len(bases) > 0 && bases[0].ID != commit.ID {
			taken = append(taken, commit)
		}
	}
	if len(taken) == 0 {
		return nil
	}
	s.note("what the head takes from %s (up to %s) counts as old, so it is neither checked nor planned", name, git.Short(taken[0].ID))
	s.BaseName += fmt.Sprintf(" with %s (%s)", name, git.Short(taken[0].ID))
	s.OwnBase = s.Base.Files
	s.bases = append(s.bases, taken...)
	s.Base.Files, err = s.mergedFiles(s.bases, s.Head.Files)
	return err
}

// addParentIfForked is addParent for a base that is a bare commit. If that lies
// in upstream's history, the aim may be to check upstream's own commits.
func (s *Sides) addParentIfForked() error {
	_, parent, err := ParentBranch(s.Repo, s.project.TargetBranch)
	if parent == nil || s.Base.Commit == nil {
		return err
	}
	if !s.isOwnFork() {
		if held, err := s.Repo.Holds(parent, s.Base.Commit); err != nil || held {
			return err
		}
	}
	return s.addParent(s.project.TargetBranch)
}
