package diff_test

import (
	"fmt"
	"maps"
	"path"
	"strings"
	"sync"
	"testing"

	"github.com/sweeplint/sweeplint/internal/git/filetree"
	"github.com/sweeplint/sweeplint/internal/sweeptest"
	"github.com/sweeplint/sweeplint/sweep"
)

// committedFiles gives files and folders IDs as a commit does, and notes what is read or listed.
type committedFiles struct {
	*filetree.Tree
	repo    sweeptest.Repo
	visited sync.Map
}

func committed(t *testing.T, r sweeptest.Repo) *committedFiles {
	t.Helper()
	return &committedFiles{Tree: r.Tree(t), repo: r}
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
