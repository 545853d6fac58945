package filetree

import (
	"path"
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/sweep"
)

// A listing is a source's folders, built from the paths of its files.
type listing map[string][]entry

func (l listing) list(dir string, _ entry) ([]entry, error) { return l[dir], nil }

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

type memory struct {
	listing
	texts map[string]string
}

func (m memory) read(name string, _ entry) (string, error) { return m.texts[name], nil }

// Memory returns files with the given texts.
func Memory(texts map[string]string) *Tree {
	m := memory{listing{}, texts}
	for name := range texts {
		m.add(name, entry{})
	}
	return newTree(m, "")
}

// An Overlay is Files with some of them replaced or added.
type Overlay struct {
	Under sweep.Files
	Texts map[string]string
}

// Read implements sweep.Files.
func (o Overlay) Read(name string) (string, error) {
	if text, ok := o.Texts[name]; ok {
		return text, nil
	}
	if text, ok := o.Texts[o.RealPath(name)]; ok {
		return text, nil
	}
	return o.Under.Read(name)
}

// List implements sweep.Files.
func (o Overlay) List(dir string) ([]sweep.DirEntry, error) {
	entries, err := o.Under.List(dir)
	for name := range o.Texts {
		rest, inside := strings.CutPrefix(name, dir+"/")
		if !inside && dir != "." {
			continue
		}
		// What is replaced, and each folder above it, no longer has its ID.
		child, _, nested := strings.Cut(rest, "/")
		i, found := slices.BinarySearchFunc(entries, child, func(e sweep.DirEntry, name string) int { return strings.Compare(e.Name, name) })
		if found {
			entries[i].ID = ""
		} else {
			entries = slices.Insert(entries, i, sweep.DirEntry{Name: child, Dir: nested})
		}
	}
	return entries, err
}

// RealPath is Tree.RealPath where the files beneath have links, and else returns name.
func (o Overlay) RealPath(name string) string {
	if tree, ok := o.Under.(*Tree); ok {
		return tree.RealPath(name)
	}
	return name
}

// Submodule is Tree.Submodule of the files beneath.
func (o Overlay) Submodule(name string) string {
	if tree, ok := o.Under.(*Tree); ok {
		return tree.Submodule(name)
	}
	return ""
}
