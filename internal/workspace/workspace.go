// Package workspace is the core that the commands and the language server share.
//
// A Workspace is a repository that stays open, with a cache of parsed files. A View is the repository's change at one moment,
// optionally with unsaved file contents in place of the head's. A View can be checked, fixed, planned and written.
// Check, --fix, audit and the language server all work through views, so their results cannot disagree.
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

// Options say which repository, sides, configuration and rules a Workspace uses.
type Options struct {
	sides.Options
	// ConfigFile, if set, is read instead of the repository's .sweeplint.yaml.
	ConfigFile string
	// ConfigFrom says whether the base's or the head's configuration is used to check the change.
	ConfigFrom ConfigFrom
	Rules      []*lint.Rule
	// OnWrite, if set, is called after a view has replaced files on disk.
	OnWrite func()
}

// A Workspace is an open repository with a cache of its parsed files. It is safe for concurrent use, and must be closed.
type Workspace struct {
	options Options
	repo    *git.Repo // the git repository; nil when plain folders are compared without git
	cache   *yamldoc.Cache

	mu     sync.Mutex
	recent []cachedSnapshot
}

// A cachedSnapshot is the parsed files of a commit. A commit never changes, so later views can reuse the snapshot.
type cachedSnapshot struct {
	key      string
	snapshot *sweep.Snapshot
}

// maxRecentSnapshots is enough to cache the base, the target branch's tip, the head and one snapshot that has just been superseded.
const maxRecentSnapshots = 4

// Open opens a repository without reading any of its files.
func Open(ctx context.Context, options Options) (*Workspace, error) {
	repo, err := sides.OpenRepository(ctx, options.Options)
	return &Workspace{options: options, repo: repo, cache: &yamldoc.Cache{}}, err
}

// Fork returns a second workspace on the same repository, with its own git process, for reading many commits. The caller must close the new workspace.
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

// Repo returns the git repository, or nil when plain folders are compared.
func (w *Workspace) Repo() *git.Repo { return w.repo }

// load reads one side of a change. The snapshots of recently read commits are reused.
func (w *Workspace) load(files sweep.Files, layout sweep.Layout) (*sweep.Snapshot, error) {
	tree, ok := files.(*filetree.Tree)
	if !ok || tree.ID() == "" {
		return sweep.Load(files, layout, w.cache)
	}
	key := fmt.Sprintf("%s %q", tree.ID(), layout)
	if snapshot := w.findRecent(key); snapshot != nil {
		return snapshot, nil
	}
	snapshot, err := sweep.Load(files, layout, w.cache)
	if err == nil {
		w.addRecent(key, snapshot)
	}
	return snapshot, err
}

// findRecent returns a cached snapshot and marks the snapshot as the most recently used, or returns nil.
func (w *Workspace) findRecent(key string) *sweep.Snapshot {
	w.mu.Lock()
	defer w.mu.Unlock()
	// A read error may be temporary, so a snapshot that has had a read error is not reused.
	w.recent = slices.DeleteFunc(w.recent, func(c cachedSnapshot) bool { return c.snapshot.Err() != nil })
	i := slices.IndexFunc(w.recent, func(c cachedSnapshot) bool { return c.key == key })
	if i < 0 {
		return nil
	}
	found := w.recent[i]
	w.recent = append(slices.Delete(w.recent, i, i+1), found)
	return found.snapshot
}

// addRecent caches a snapshot. If the cache is full, the least recently used snapshot is dropped.
func (w *Workspace) addRecent(key string, snapshot *sweep.Snapshot) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if len(w.recent) == maxRecentSnapshots {
		w.recent = slices.Delete(w.recent, 0, 1)
	}
	w.recent = append(w.recent, cachedSnapshot{key, snapshot})
}
