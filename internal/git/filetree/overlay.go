package filetree

import (
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/sweep"
)

// An Overlay is a sweep.Files in which Texts replace or add to the files of Under.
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
		// A replaced file and the folders above it lose their IDs, which describe the old content.
		child, _, nested := strings.Cut(rest, "/")
		i, found := slices.BinarySearchFunc(entries, child, compareName)
		if found {
			entries[i].ID = ""
		} else {
			entries = slices.Insert(entries, i, sweep.DirEntry{Name: child, Dir: nested})
		}
	}
	return entries, err
}

// RealPath follows symbolic links if the underlying files are a Tree, and otherwise returns name.
func (o Overlay) RealPath(name string) string {
	if tree, ok := o.Under.(*Tree); ok {
		return tree.RealPath(name)
	}
	return name
}

// Submodule returns the commit of the submodule at a path in the underlying files, or "".
func (o Overlay) Submodule(name string) string {
	if tree, ok := o.Under.(*Tree); ok {
		return tree.Submodule(name)
	}
	return ""
}

// Links returns the symbolic links of the underlying files that are at or below the given paths.
func (o Overlay) Links(paths []string) ([]string, error) {
	if tree, ok := o.Under.(*Tree); ok {
		return tree.Links(paths)
	}
	return nil, nil
}

func compareName(e sweep.DirEntry, name string) int { return strings.Compare(e.Name, name) }
