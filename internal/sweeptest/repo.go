// Package sweeptest builds small repositories, configs and recipes for the tests of sweep and the packages around it.
package sweeptest

import (
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/sweeplint/sweeplint/internal/git/filetree"
	"github.com/sweeplint/sweeplint/sweep"
)

// A Repo maps file paths to their texts. The text "-> target" makes a symbolic link.
type Repo map[string]string

// EmptyFilesAt returns a repository with an empty file at each of the space-separated paths.
func EmptyFilesAt(paths string) Repo {
	repo := Repo{}
	for name := range strings.FieldsSeq(paths) {
		repo[name] = ""
	}
	return repo
}

// With returns a copy of the repository in which the other repository's files are added or replaced.
func (r Repo) With(other Repo) Repo {
	both := Repo{}
	maps.Copy(both, r)
	maps.Copy(both, other)
	return both
}

// Tree returns the repository's files: in memory, or in a temporary folder if there are symbolic links.
func (r Repo) Tree(t *testing.T) *filetree.Tree {
	t.Helper()
	if !slices.ContainsFunc(slices.Collect(maps.Values(r)), func(text string) bool { return strings.HasPrefix(text, "-> ") }) {
		return filetree.Memory(r)
	}
	dir := t.TempDir()
	for name, text := range r {
		name = filepath.Join(dir, name)
		err := os.MkdirAll(filepath.Dir(name), 0o755)
		if target, isLink := strings.CutPrefix(text, "-> "); isLink {
			err = errors.Join(err, os.Symlink(target, name))
		} else {
			err = errors.Join(err, os.WriteFile(name, []byte(text), 0o644))
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	return filetree.Folder(dir)
}

// Load returns the repository's snapshot.
func (r Repo) Load(t *testing.T) *sweep.Snapshot {
	t.Helper()
	return Load(t, r.Tree(t))
}

// Load returns the snapshot of a tree of files, and fails the test on an error.
func Load(t *testing.T, files sweep.Files) *sweep.Snapshot {
	t.Helper()
	side, err := sweep.Load(files, sweep.Layout{}, nil)
	if err != nil {
		t.Fatal(err)
	}
	return side
}

// LoadMaster returns a snapshot whose only file is a master with the given text.
func LoadMaster(t *testing.T, text string) *sweep.Snapshot {
	t.Helper()
	return Repo{MasterPath: text}.Load(t)
}

// LoadRunners returns a snapshot with an empty master and the given runners.yaml.
func LoadRunners(t *testing.T, text string) *sweep.Snapshot {
	t.Helper()
	return Repo{"configs/a-master.yaml": "", "configs/runners.yaml": text}.Load(t)
}
