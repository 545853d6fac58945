package sides

import (
	"github.com/sweeplint/sweeplint/internal/git"
	"github.com/sweeplint/sweeplint/lint"
)

// Landed returns the sides for a merged commit: the commit is the head, and its first parent is the base. The commit must have a parent.
func Landed(repo *git.Repo, commit *git.Commit, project Project) (*Sides, error) {
	parent, err := repo.Commit(commit.Parents[0])
	if err != nil {
		return nil, err
	}
	s := newSides(repo, Options{})
	s.Root = repo.Root
	s.headCommit = commit
	s.project = project
	s.Head = s.commitSide(commit)
	s.PullRequest = lint.PullRequest{Number: commit.PullRequest(), Landed: true}
	s.setBase("", parent)
	if len(commit.Parents) > 1 {
		err = s.addParentIfForked()
	}
	return s, err
}
