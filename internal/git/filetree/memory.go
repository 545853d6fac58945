package filetree

import (
	"path"
	"slices"

	"github.com/sweeplint/sweeplint/sweep"
)

// A listing maps each folder's path to its entries. It is built from the paths of files.
type listing map[string][]entry

func (l listing) list(dir string, _ entry) ([]entry, error) { return slices.Clone(l[dir]), nil }

func (l listing) add(name string, file entry) {
	for name != "." {
		dir := path.Dir(name)
		known := l[dir] != nil
		file.Name = path.Base(name)
		l[dir] = append(l[dir], file)
		if known {
			return
		}
		name = dir
		file = entry{DirEntry: sweep.DirEntry{Dir: true}}
	}
}

// A memorySource reads files from a map.
type memorySource struct {
	listing
	texts map[string]string
}

func (m memorySource) read(name string, _ entry) (string, error) { return m.texts[name], nil }

// Memory returns a tree of in-memory files, given as texts by path.
func Memory(texts map[string]string) *Tree {
	m := memorySource{listing{}, texts}
	for name := range texts {
		m.add(name, entry{})
	}
	return newTree(m, "")
}
