// Package filetree presents commits, the index, the working tree and plain
// folders as sweep.Files.
package filetree

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/sweeplint/sweeplint/internal/git"
	"github.com/sweeplint/sweeplint/sweep"
)

// An entry is a file, folder, symbolic link or submodule in a source.
type entry struct {
	sweep.DirEntry
	link bool
	// submodule is set where ID is the commit of another repository. Only Tree.Submodule sees such an entry.
	submodule bool
}

// A source lists folders and reads files by paths that hold no links. Reading a link gives its target.
type source interface {
	list(dir string, self entry) ([]entry, error)
	read(name string, self entry) (string, error)
}

// A Tree is the sweep.Files of a source. It follows symbolic links itself, so
// that none leads out of the repository.
type Tree struct {
	source source
	root   entry

	mu      sync.Mutex
	folders map[string][]entry
}

func newTree(s source, rootID string) *Tree {
	return &Tree{source: s, root: entry{DirEntry: sweep.DirEntry{Dir: true, ID: rootID}}, folders: map[string][]entry{}}
}

// ID returns the ID of the tree in git. It is empty unless the files are a commit's.
func (t *Tree) ID() string { return t.root.ID }

// Read implements sweep.Files.
func (t *Tree) Read(name string) (string, error) {
	actual, found, err := t.resolve(name)
	if err == nil && (found.Dir || found.submodule) {
		err = fs.ErrNotExist
	}
	var text string
	if err == nil {
		text, err = t.source.read(actual, found)
	}
	if err != nil {
		return "", fmt.Errorf("cannot read %s: %w", name, err)
	}
	return text, nil
}

// List implements sweep.Files.
func (t *Tree) List(dir string) ([]sweep.DirEntry, error) {
	actual, found, err := t.resolve(dir)
	if errors.Is(err, fs.ErrNotExist) || err == nil && !found.Dir {
		return nil, nil
	}
	var entries []entry
	if err == nil {
		entries, err = t.folder(actual, found)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot list %s: %w", dir, err)
	}
	list := make([]sweep.DirEntry, 0, len(entries))
	for _, e := range entries {
		if e.link {
			e.ID = "" // the same link may lead to other content
		}
		if !e.submodule {
			list = append(list, e.DirEntry)
		}
	}
	return list, nil
}

// Has reports whether there is a file, a link or a submodule at a path. It reads no file.
func (t *Tree) Has(name string) bool {
	at, found, _, err := t.walk(name)
	return err == nil && at == name && !found.Dir
}

// Submodule returns the commit that is pinned at a path, or "" if there is no submodule. In a working tree, it is the staged one.
func (t *Tree) Submodule(name string) string {
	if _, found, err := t.resolve(name); err == nil && found.submodule {
		return found.ID
	}
	return ""
}

// gitEntry returns the entry for an object of one of git's modes.
func gitEntry(name, mode, id string) entry {
	return entry{sweep.DirEntry{Name: name, Dir: mode == git.ModeTree, ID: id}, mode == git.ModeLink, mode == git.ModeSubmodule}
}

// RealPath returns the path that name leads to once links are followed, or name if there is none.
func (t *Tree) RealPath(name string) string {
	if actual, _, err := t.resolve(name); err == nil {
		return actual
	}
	return name
}

func (t *Tree) folder(dir string, self entry) ([]entry, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	entries, ok := t.folders[dir]
	if !ok {
		var err error
		entries, err = t.source.list(dir, self)
		if err != nil {
			return nil, err
		}
		slices.SortFunc(entries, func(a, b entry) int { return strings.Compare(a.Name, b.Name) })
		t.folders[dir] = entries
	}
	return entries, nil
}

const maxLinks = 16

var errOutside = errors.New("it leads outside the repository; replace the link or path with a file inside")

func (t *Tree) resolve(name string) (string, entry, error) {
	for range maxLinks {
		name = path.Clean(name)
		if !fs.ValidPath(name) {
			return "", entry{}, errOutside
		}
		at, found, rest, err := t.walk(name)
		if err != nil || !found.link {
			return at, found, err
		}
		target, err := t.source.read(at, found)
		if err != nil {
			return "", entry{}, err
		}
		if path.IsAbs(target) {
			return "", entry{}, errOutside
		}
		name = path.Join(path.Dir(at), target, rest)
	}
	return "", entry{}, errors.New("its symbolic links form a loop; replace one with a file")
}

// walk follows name up to its end or its first link.
func (t *Tree) walk(name string) (at string, found entry, rest string, err error) {
	at = "."
	found = t.root
	for rest = name; rest != "" && rest != "." && !found.link; {
		if !found.Dir {
			return "", entry{}, "", fs.ErrNotExist
		}
		entries, err := t.folder(at, found)
		if err != nil {
			return "", entry{}, "", err
		}
		var part string
		part, rest, _ = strings.Cut(rest, "/")
		i, ok := slices.BinarySearchFunc(entries, part, func(e entry, name string) int { return strings.Compare(e.Name, name) })
		if !ok {
			return "", entry{}, "", fs.ErrNotExist
		}
		at = path.Join(at, part)
		found = entries[i]
	}
	return at, found, rest, nil
}
