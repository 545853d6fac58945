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

	"github.com/sweeplint/sweeplint/internal/git"
	"github.com/sweeplint/sweeplint/internal/support/memo"
	"github.com/sweeplint/sweeplint/sweep"
)

// An entry is a file, folder, symbolic link or submodule in a source.
type entry struct {
	sweep.DirEntry
	link bool
	// submodule is set if the entry's ID is a commit of another repository. Tree.List and Tree.Read hide such an entry.
	submodule bool
}

func (e entry) exists() bool { return e.Name != "" }

// A source lists folders and reads files by paths that contain no symbolic links. Reading a link returns its target.
type source interface {
	list(dir string, self entry) ([]entry, error)
	read(name string, self entry) (string, error)
}

// A Tree implements sweep.Files for a commit, the index or a folder. It resolves symbolic links
// itself, so that no link leads out of the repository.
type Tree struct {
	source  source
	root    entry
	folders memo.Map[string, []entry]  // each folder's entries, sorted by name
	links   memo.Map[string, []string] // the results of Links, by the searched paths
}

func newTree(s source, rootID string) *Tree {
	return &Tree{source: s, root: gitEntry("", git.ModeTree, rootID)}
}

// ID returns git's ID of the tree, or "" if the files are not a commit's.
func (t *Tree) ID() string { return t.root.ID }

// Read implements sweep.Files.
func (t *Tree) Read(name string) (string, error) {
	actual, found, err := t.resolve(name)
	if found.Dir || found.submodule {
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
	isFile := err == nil && !found.Dir
	if isFile || errors.Is(err, fs.ErrNotExist) {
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
			e.ID = "" // a link's ID covers only its target's path, and not the target's content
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

// Submodule returns the commit that is pinned at a path, or "" if there is no submodule. For a working tree, it returns the staged commit.
func (t *Tree) Submodule(name string) string {
	if _, found, err := t.resolve(name); err == nil && found.submodule {
		return found.ID
	}
	return ""
}

// gitEntry returns the entry for a git object with the given mode.
func gitEntry(name, mode, id string) entry {
	return entry{
		DirEntry:  sweep.DirEntry{Name: name, Dir: mode == git.ModeTree, ID: id},
		link:      mode == git.ModeLink,
		submodule: mode == git.ModeSubmodule,
	}
}

// RealPath returns the path that name leads to once links are followed, or name if there is no such file.
func (t *Tree) RealPath(name string) string {
	if actual, _, err := t.resolve(name); err == nil {
		return actual
	}
	return name
}

func (t *Tree) folder(dir string, self entry) ([]entry, error) {
	return t.folders.Try(dir, func() ([]entry, error) {
		entries, err := t.source.list(dir, self)
		if err != nil {
			return nil, err
		}
		slices.SortFunc(entries, func(a, b entry) int { return strings.Compare(a.Name, b.Name) })
		return entries, nil
	})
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
	return "", entry{}, errors.New("its symbolic links form a loop; replace one of the links with a file")
}

// walk follows a path until it ends or reaches a symbolic link. It returns the path so far, the entry there, and the rest of the path.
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
