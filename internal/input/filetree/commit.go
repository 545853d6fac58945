package filetree

import (
	"github.com/sweeplint/sweeplint/internal/input/git"
	"github.com/sweeplint/sweeplint/sweep"
)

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
		if child.Mode != git.ModeSubmodule {
			entries = append(entries, entry{sweep.DirEntry{Name: child.Name, Dir: child.Mode == git.ModeTree, ID: child.ID}, child.Mode == git.ModeLink})
		}
	}
	return entries, err
}

func (o objects) read(_ string, self entry) (string, error) { return o.repo.Blob(self.ID) }
