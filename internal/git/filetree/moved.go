package filetree

import (
	"path"
	"slices"
)

// Moved returns a tree in which some files lie at other paths. The map gives each file's new path by its old one.
// A file that the tree lacks is passed over.
func Moved(tree *Tree, newPaths map[string]string) *Tree {
	if len(newPaths) == 0 {
		return tree
	}
	m := moved{under: tree, newPaths: newPaths, oldPaths: map[string]string{}, arrivals: map[string][]entry{}, affected: map[string]bool{}}
	for from, to := range newPaths {
		at, file, _, err := tree.walk(from)
		if err != nil || at != from || file.Dir {
			continue
		}
		m.oldPaths[to] = from
		file.Name = path.Base(to)
		m.arrive(path.Dir(to), file)
		for dir := path.Dir(from); dir != "."; dir = path.Dir(dir) {
			m.affected[dir] = true
		}
	}
	return newTree(m, "")
}

type moved struct {
	under              *Tree
	newPaths, oldPaths map[string]string
	// arrivals has, by folder, the moved files and the folders that lead to them.
	arrivals map[string][]entry
	// affected has the folders that have lost a file, so that their IDs no longer describe them.
	affected map[string]bool
}

// arrive adds an entry to a folder, and that folder to its parent.
func (m moved) arrive(dir string, arrival entry) {
	isKnown := len(m.arrivals[dir]) > 0
	m.arrivals[dir] = append(m.arrivals[dir], arrival)
	if dir == "." || isKnown {
		return
	}
	var folder entry
	folder.Name = path.Base(dir)
	folder.Dir = true
	m.arrive(path.Dir(dir), folder)
}

func (m moved) list(dir string, _ entry) ([]entry, error) {
	staying, err := m.under.entriesByName(dir)
	entries := slices.Clone(m.arrivals[dir])
	for _, arrival := range entries {
		delete(staying, arrival.Name)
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

func (m moved) read(name string, self entry) (string, error) {
	if from, isMoved := m.oldPaths[name]; isMoved {
		name = from
	}
	return m.under.source.read(name, self)
}
