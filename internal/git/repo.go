// Package git reads a repository through the git program, which honours
// GIT_INDEX_FILE, linked worktrees and partial clones.
package git

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"

	"github.com/sweeplint/sweeplint/internal/support/redact"
)

// ErrNoRepository is the cause of Open's failure outside a repository.
var ErrNoRepository = errors.New("not inside a git repository")

// A Repo is an open repository. It is safe for concurrent use, and must be closed.
type Repo struct {
	// Root is the top of the working tree, or the repository itself if it is bare.
	Root   string
	GitDir string
	Bare   bool
	// Shallow is what IsShallow said when the repository was opened.
	Shallow bool

	ctx        context.Context
	commonDir  string // what linked worktrees share
	deltaCache string

	mu     sync.Mutex
	reader *objectReader
	recent []object
}

// Open finds the repository that holds dir.
func Open(ctx context.Context, dir string) (*Repo, error) {
	// Filling git's cache of deltas takes longer than the reading, and is of no use for two revisions, so it is kept small.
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
	// Started now, the object reader is ready by the time that it is asked. If it fails, asking starts another.
	var starting sync.WaitGroup
	starting.Go(func() { r.reader, _ = r.startReader() })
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
	r.Shallow = r.IsShallow()
	return r, nil
}

// IsShallow reports whether the clone's history is cut off now. A fetch can change that either way.
func (r *Repo) IsShallow() bool {
	_, err := os.Stat(filepath.Join(r.commonDir, "shallow"))
	return err == nil
}

// Refresh lets a repository that stays open see what other programs have done to it. The
// process that reads objects remembers the configuration and a shallow clone's edges, and
// keeps deleted packs open, so it is replaced unless nothing has been read yet.
func (r *Repo) Refresh() {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.reader != nil && r.reader.used {
		r.dropReader()
	}
}

// Close ends the process that reads objects.
func (r *Repo) Close() {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.reader != nil {
		r.dropReader()
	}
}

func (r *Repo) dropReader() {
	go r.reader.stop() // if this process ends first, git sees its input close
	r.reader = nil
}

// An ExitError is a git command's failure.
type ExitError struct {
	Command string
	Code    int
	Stderr  string
}

func (e *ExitError) Error() string { return fmt.Sprintf("git %s failed: %s", e.Command, e.Stderr) }

// Run runs git at the repository's root and returns its output, which it also does for an ExitError.
func (r *Repo) Run(args ...string) (string, error) { return r.Feed("", args...) }

// Feed is Run with a standard input.
func (r *Repo) Feed(input string, args ...string) (string, error) {
	return Command(r.ctx, r.Root, input, args...)
}

// Command runs git in a folder that need not be in a repository.
func Command(ctx context.Context, dir, input string, args ...string) (string, error) {
	cmd := command(ctx, dir, args...)
	if input != "" {
		cmd.Stdin = strings.NewReader(input)
	}
	out, err := cmd.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && ctx.Err() == nil {
		return string(out), &ExitError{args[0], exit.ExitCode(), redact.Message(string(bytes.TrimSpace(exit.Stderr)))}
	}
	return string(out), startError(ctx, err)
}

func command(ctx context.Context, dir string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, "git", args...)
	cmd.Dir = dir
	// Messages are matched in English, and paths from a linted repository are never patterns.
	cmd.Env = append(cmd.Environ(), "LC_ALL=C", "GIT_LITERAL_PATHSPECS=1", "GIT_OPTIONAL_LOCKS=0")
	return cmd
}

func startError(ctx context.Context, err error) error {
	switch {
	case err != nil && ctx.Err() != nil:
		return ctx.Err()
	case errors.Is(err, exec.ErrNotFound):
		return errors.New("git is not on the PATH; install it, or compare two folders with --base-dir")
	}
	return err
}
