package filetree

import "github.com/sweeplint/sweeplint/internal/git"

// Commit returns the files of a commit, or an empty tree if the commit is nil.
func Commit(repo *git.Repo, commit *git.Commit) *Tree {
	if commit == nil {
		return Memory(nil)
	}
	return newTree(commitSource{repo}, commit.Tree)
}

// A commitSource reads folders and files from git's objects.
type commitSource struct{ repo *git.Repo }

func (c commitSource) list(_ string, self entry) ([]entry, error) {
	children, err := c.repo.Tree(self.ID)
	var entries []entry
	for _, child := range children {
		entries = append(entries, gitEntry(child.Name, child.Mode, child.ID))
	}
	return entries, err
}

func (c commitSource) read(_ string, self entry) (string, error) { return c.repo.Blob(self.ID) }
