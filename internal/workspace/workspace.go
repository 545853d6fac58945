// Package workspace is the core that the commands and the language server share.
//
// A Workspace is a repository that stays open. A View is its change at one moment,
// perhaps with unsaved texts laid over the head, and can be checked, fixed, planned and written.
package workspace

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"github.com/sweeplint/sweeplint/internal/git"
	"github.com/sweeplint/sweeplint/internal/git/filetree"
	"github.com/sweeplint/sweeplint/internal/git/sides"
	"github.com/sweeplint/sweeplint/lint"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// Options say what to open.
type Options struct {
	sides.Options
	// ConfigFile replaces the repository's own configuration.
	ConfigFile string
	// ConfigFrom says whose configuration judges the change.
	ConfigFrom ConfigFrom
	Rules      []*lint.Rule
	// OnWrite, if set, is called after a view has replaced files on disk.
	OnWrite func()
}

// A Workspace is an open repository, and what has been parsed of it. It is safe for concurrent use, and must be closed.
type Workspace struct {
	options Options
	repo    *git.Repo // nil for plain folders
	cache   *yamldoc.Cache

	mu     sync.Mutex
	recent []loaded
}

// A loaded is a snapshot of a commit, which never changes and so can serve later views.
type loaded struct {
	key      string
	snapshot *sweep.Snapshot
}

// recentSnapshots is enough for a base, a tip and a head, and one that they replace.
const recentSnapshots = 4

// Open opens the repository. It reads nothing yet.
func Open(ctx context.Context, options Options) (*Workspace, error) {
	repo, err := sides.OpenRepository(ctx, options.Options)
	return &Workspace{options: options, repo: repo, cache: &yamldoc.Cache{}}, err
}

// Fork returns a workspace for reading many commits of the same repository, with a git process of its own. It must be closed too.
func (w *Workspace) Fork(ctx context.Context) (*Workspace, error) {
	repo, err := git.OpenForHistory(ctx, w.repo.Root)
	return &Workspace{options: w.options, repo: repo, cache: w.cache}, err
}

// Close releases the repository.
func (w *Workspace) Close() {
	if w.repo != nil {
		w.repo.Close()
	}
}

// Repo returns the repository, or nil for plain folders.
func (w *Workspace) Repo() *git.Repo { return w.repo }

// load reads a side, unless it is a commit that was read lately.
func (w *Workspace) load(files sweep.Files, layout sweep.Layout) (*sweep.Snapshot, error) {
	tree, ok := files.(*filetree.Tree)
	if !ok || tree.ID() == "" {
		return sweep.Load(files, layout, w.cache)
	}
	key := fmt.Sprintf("%s %q", tree.ID(), layout)
	w.mu.Lock()
	// A failure to read may pass, so such a snapshot is not kept.
	w.recent = slices.DeleteFunc(w.recent, func(l loaded) bool { return l.snapshot.Err() != nil })
	i := slices.IndexFunc(w.recent, func(l loaded) bool { return l.key == key })
	if i >= 0 {
		found := w.recent[i]
		w.recent = append(slices.Delete(w.recent, i, i+1), found)
		w.mu.Unlock()
		return found.snapshot, nil
	}
	w.mu.Unlock()
	snapshot, err := sweep.Load(files, layout, w.cache)
	if err == nil {
		w.mu.Lock()
		w.recent = append(slices.Delete(w.recent, 0, max(0, len(w.recent)+1-recentSnapshots)), loaded{key, snapshot})
		w.mu.Unlock()
	}
	return snapshot, err
}
