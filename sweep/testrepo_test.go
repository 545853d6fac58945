package sweep_test

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/sweeplint/sweeplint/internal/git/filetree"
	"github.com/sweeplint/sweeplint/internal/support/wildcard"
	"github.com/sweeplint/sweeplint/sweep"
)

// A testRepo holds texts by path. The text "-> target" makes a symbolic link.
type testRepo map[string]string

// emptyFilesAt has a file at each of the paths, which spaces divide.
func emptyFilesAt(paths string) testRepo {
	repo := testRepo{}
	for name := range strings.FieldsSeq(paths) {
		repo[name] = ""
	}
	return repo
}

func (r testRepo) with(other testRepo) testRepo {
	both := testRepo{}
	maps.Copy(both, r)
	maps.Copy(both, other)
	return both
}

func (r testRepo) tree(t *testing.T) *filetree.Tree {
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

func (r testRepo) load(t *testing.T) *sweep.Snapshot {
	t.Helper()
	return snapshotOfFiles(t, r.tree(t))
}

func snapshotOfFiles(t *testing.T, files sweep.Files) *sweep.Snapshot {
	t.Helper()
	side, err := sweep.Load(files, sweep.Layout{}, nil)
	if err != nil {
		t.Fatal(err)
	}
	return side
}

const masterPath = "configs/a-master.yaml"

func masterOf(t *testing.T, text string) *sweep.Snapshot {
	t.Helper()
	return testRepo{masterPath: text}.load(t)
}

// configWithRows writes a config on one line. The fields may be empty.
func configWithRows(key, fields, rows string) string {
	return key + ": {scenarios: {agentic-coding: [{search-space: [" + rows + "]}]}, " + fields + "}\n"
}

func agenticConfig(key, fields, row string) string {
	return configWithRows(key, fields, "{"+row+"}")
}

// afterEdits applies edits that are in file order.
func afterEdits(text string, edits []sweep.Edit) string {
	for _, edit := range slices.Backward(edits) {
		text = text[:edit.At.Start] + edit.Text + text[edit.At.End:]
	}
	return text
}

// failingFiles cannot read or list the paths that fit a pattern.
type failingFiles struct {
	sweep.Files
	pattern string
}

func (f failingFiles) Read(name string) (string, error) {
	if wildcard.Match(f.pattern, name) {
		return "", errors.New("cannot read " + name)
	}
	return f.Files.Read(name)
}

func (f failingFiles) List(dir string) ([]sweep.DirEntry, error) {
	if wildcard.Match(f.pattern, dir) {
		return nil, errors.New("cannot list " + dir)
	}
	return f.Files.List(dir)
}

// committedFiles gives files and folders IDs as a commit does, and notes what is read or listed.
type committedFiles struct {
	*filetree.Tree
	repo    testRepo
	visited sync.Map
}

func (r testRepo) committed(t *testing.T) *committedFiles {
	t.Helper()
	return &committedFiles{Tree: r.tree(t), repo: r}
}

func (c *committedFiles) Read(name string) (string, error) {
	c.visited.Store(name, true)
	return c.Tree.Read(name)
}

func (c *committedFiles) List(dir string) ([]sweep.DirEntry, error) {
	c.visited.Store(dir, true)
	entries, err := c.Tree.List(dir)
	for i, entry := range entries {
		name := path.Join(c.RealPath(dir), entry.Name)
		if strings.HasPrefix(c.repo[name], "-> ") {
			continue
		}
		content := maps.Clone(c.repo)
		maps.DeleteFunc(content, func(other, _ string) bool { return !strings.HasPrefix(other+"/", name+"/") })
		entries[i].ID = fmt.Sprint(content)
	}
	return entries, err
}

func (c *committedFiles) hasVisited(name string) bool {
	_, ok := c.visited.Load(name)
	return ok
}
