package filetree

import (
	"path"
	"slices"
)

// Moved returns a copy of a tree in which some files are renamed. newPaths maps each file's old path to its new path.
// An old path that the tree lacks is ignored.
func Moved(tree *Tree, newPaths map[string]string) *Tree {
	if len(newPaths) == 0 {
		return tree
	}
	m := movedSource{
		under:    tree,
		newPaths: newPaths,
		oldPaths: map[string]string{},
		added:    listing{},
		affected: map[string]bool{},
	}
	for from, to := range newPaths {
		at, file, _, err := tree.walk(from)
		if err != nil || at != from || file.Dir {
			continue
		}
		m.oldPaths[to] = from
		m.added.add(to, file)
		for dir := path.Dir(from); dir != "."; dir = path.Dir(dir) {
			m.affected[dir] = true
		}
	}
	return newTree(m, "")
}

type movedSource struct {
	under              *Tree
	newPaths, oldPaths map[string]string
	// added lists the moved files at their new paths, and the folders above those paths.
	added listing
	// affected is the set of folders that have lost a file, and whose IDs are therefore out of date.
	affected map[string]bool
}

func (m movedSource) list(dir string, _ entry) ([]entry, error) {
	staying, err := m.under.entriesByName(dir)
	entries := slices.Clone(m.added[dir])
	for _, added := range entries {
		delete(staying, added.Name)
	}
	for name, e := range staying {
		full := path.Join(dir, name)
		if m.affected[full] {
			e.ID = ""
		}
		if e.Dir || m.newPaths[full] == "" {
			entries = append(entries, e)
		}
	}
	return entries, err
}

func (m movedSource) read(name string, self entry) (string, error) {
	if from, isMoved := m.oldPaths[name]; isMoved {
		name = from
	}
	return m.under.source.read(name, self)
}
