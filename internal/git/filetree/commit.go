package filetree

import "github.com/sweeplint/sweeplint/internal/git"

// Commit returns the files of a commit, or none if it is nil.
func Commit(repo *git.Repo, commit *git.Commit) *Tree {
	if commit == nil {
		return Memory(nil)
	}
	return newTree(objects{repo}, commit.Tree)
}

type objects struct{ repo *git.Repo }

func (o objects) list(_ string, self entry) ([]entry, error) {
	children, err := o.repo.Tree(self.ID)
	var entries []entry
	for _, child := range children {
		entries = append(entries, gitEntry(child.Name, child.Mode, child.ID))
	}
	return entries, err
}

func (o objects) read(_ string, self entry) (string, error) { return o.repo.Blob(self.ID) }
