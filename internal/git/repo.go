// Package git reads a repository through the git program. Unlike a Go library, that program
// honours GIT_INDEX_FILE, linked worktrees and partial clones.
//
// Starting git takes milliseconds. So one git cat-file process reads all objects of a check, and
// questions that every check asks, such as a remote's URL, are answered from the files in .git.
package git

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/sweeplint/sweeplint/internal/support/memo"
)

// ErrNoRepository is the error that Open wraps for a folder outside any repository.
var ErrNoRepository = errors.New("not inside a git repository")

// A Repo is an open repository. It is safe for concurrent use, and must be closed.
type Repo struct {
	// Root is the top of the working tree, or the repository itself if it is bare.
	Root   string
	GitDir string
	Bare   bool

	ctx        context.Context
	commonDir  string                   // the git directory that linked worktrees share
	deltaCache string                   // the value of git's setting core.deltaBaseCacheLimit
	contents   memo.Map[string, string] // files and trees, by object ID

	mu      sync.Mutex
	catFile *catFileProcess
}

// Open finds the repository that contains dir.
func Open(ctx context.Context, dir string) (*Repo, error) {
	// Git's delta cache is kept small: for two revisions, filling the cache takes longer than it saves.
	return open(ctx, dir, "1m")
}

// OpenForHistory is Open for reading many revisions, whose delta chains overlap.
func OpenForHistory(ctx context.Context, dir string) (*Repo, error) { return open(ctx, dir, "32m") }

func open(ctx context.Context, dir, deltaCache string) (*Repo, error) {
	dir, err := filepath.Abs(dir)
	if err == nil {
		dir, err = filepath.EvalSymlinks(dir)
	}
	if err != nil {
		return nil, err
	}
	r := &Repo{ctx: ctx, Root: dir, deltaCache: deltaCache}
	r.contents.Limit = cachedObjects
	// Start git cat-file early, so that it is ready for the first read. If it fails to start, the first read tries again.
	var starting sync.WaitGroup
	starting.Go(func() { r.catFile, _ = r.startCatFile() })
	out, err := r.Run("rev-parse", "--is-bare-repository", "--git-common-dir", "--absolute-git-dir", "--show-cdup")
	starting.Wait()
	if err != nil {
		r.Close()
		if strings.Contains(err.Error(), "not a git repository") {
			return nil, fmt.Errorf("%s is %w; run sweeplint in a clone, pass -C DIR, or compare two folders with --base-dir", dir, ErrNoRepository)
		}
		return nil, err
	}
	lines := append(strings.Split(out, "\n"), "", "", "")
	r.Bare = lines[0] == "true"
	r.commonDir = lines[1]
	r.GitDir = lines[2]
	r.Root = filepath.Join(dir, lines[3])
	if !filepath.IsAbs(r.commonDir) {
		r.commonDir = filepath.Join(dir, r.commonDir)
	}
	return r, nil
}

// IsShallow reports whether the clone's history is truncated. A fetch can change the answer either way.
func (r *Repo) IsShallow() bool {
	_, err := os.Stat(filepath.Join(r.commonDir, "shallow"))
	return err == nil
}

// Refresh makes the changes of other programs visible in a repository that stays open. It restarts
// git cat-file, which caches the configuration and a shallow clone's boundary, and keeps deleted packs open.
func (r *Repo) Refresh() {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.catFile != nil && r.catFile.used {
		r.stopCatFile()
	}
}

// Close ends the repository's git cat-file process.
func (r *Repo) Close() {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.catFile != nil {
		r.stopCatFile()
	}
}

func (r *Repo) stopCatFile() {
	go r.catFile.stop() // if sweeplint exits before git is killed, git ends because its input closes
	r.catFile = nil
}
