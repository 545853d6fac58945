package sides

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/internal/git"
	"github.com/sweeplint/sweeplint/internal/git/filetree"
)

// IsOwnFork reports whether changes are known to merge into the remote origin, and the remote upstream is its parent repository.
//
// A clone with both remotes has one of two uses. A contributor's changes merge into upstream.
// A fork that runs its own sweeps merges changes into origin, and only copies commits from upstream.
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

// withoutParent removes the remote upstream's copies of the target branch if the change will merge into origin.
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
	repositoryIsKnown := s.project.Repository != "" || s.PullRequest.Repository != ""
	canReadLinks := s.project.LinkedFork != nil && repository != "" && !first.isLocal()
	if repositoryIsKnown || !canReadLinks || first.commit.ID == copies[0].commit.ID {
		return copies, nil
	}
	// A pr-link in the branch being checked is no evidence of a fork: that link may be the mistake that the check should find.
	if isChecked, err := s.isOwnBranch(first); err != nil || isChecked {
		return copies, err
	}
	if linked := s.project.LinkedFork(filetree.Commit(s.Repo, first.commit), repository); linked != "" {
		s.PullRequest.Repository = linked
		return own, nil
	}
	return copies, nil
}

// ParentBranch returns the name and commit of a branch on the remote upstream, or else of that remote's default branch.
// The commit is nil if the clone has neither.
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

// addParent adds to the base the commits that the head has merged from a fork's parent repository, since the fork need not fix their faults.
// The argument is the branch that the change merges into, or "" if that is unknown.
func (s *Sides) addParent(branch string) error {
	if s.Base == nil || s.Base.Commit == nil || s.headCommit == nil {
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

// addParentIfForked calls addParent for a base that was given as a commit and not as a branch. Outside a known fork,
// a base in the history of the remote upstream stays as it is, since the user may want to check upstream's own commits.
func (s *Sides) addParentIfForked() error {
	_, parent, err := ParentBranch(s.Repo, s.project.TargetBranch)
	if parent == nil || s.Base.Commit == nil {
		return err
	}
	if !s.isOwnFork() {
		if contained, err := s.Repo.Contains(parent, s.Base.Commit); err != nil || contained {
			return err
		}
	}
	return s.addParent(s.project.TargetBranch)
}
