// Package audit checks each commit of a range against its first parent.
package audit

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/sweeplint/sweeplint/internal/config"
	"github.com/sweeplint/sweeplint/internal/git"
	"github.com/sweeplint/sweeplint/internal/git/sides"
	"github.com/sweeplint/sweeplint/internal/report"
	"github.com/sweeplint/sweeplint/internal/report/findings"
	"github.com/sweeplint/sweeplint/internal/workspace"
)

// Options say how the commits of an audit are checked.
type Options struct {
	Check    workspace.Check
	Config   *config.Config
	Progress func(done, total int)
}

// Run audits the first-parent commits of a range, oldest first. It leaves out a root commit and
// commits where neither side has files to lint. In a fork it also leaves out the commits of the parent repository.
func Run(ctx context.Context, w *workspace.Workspace, revisions string, options Options) (*Report, error) {
	ids, err := listCommits(w.Repo(), revisions, options.Config)
	if err != nil {
		return nil, err
	}
	a := &auditor{Options: options, total: len(ids)}
	// Each worker checks consecutive commits, so that one commit's parsed head can be reused as the next commit's base.
	batchSize := 1 + len(ids)/min(runtime.GOMAXPROCS(0), maxWorkers)
	batches := slices.Collect(slices.Chunk(ids, batchSize))
	results := make([][]Commit, len(batches))
	workers, ctx := errgroup.WithContext(ctx)
	for i, batch := range batches {
		workers.Go(func() (err error) {
			results[i], err = a.checkBatch(ctx, w, batch)
			return err
		})
	}
	if err := workers.Wait(); err != nil {
		return nil, err
	}
	return &Report{Version: report.JSONVersion, Commits: slices.Concat(results...)}, nil
}

// maxWorkers limits an audit's memory, since each worker has its own git process and snapshots.
const maxWorkers = 8

func listCommits(repo *git.Repo, revisions string, cfg *config.Config) ([]string, error) {
	if err := git.CheckRevision(revisions); err != nil {
		return nil, err
	}
	out, err := repo.Run("rev-list", "--first-parent", "--reverse", revisions, "--")
	if _, failed := errors.AsType[*git.ExitError](err); failed {
		return nil, fmt.Errorf("%s is no revision or range in this clone; write one such as origin/main~200..origin/main", revisions)
	}
	if err == nil && out == "" {
		err = fmt.Errorf("%s holds no commits; write the older end first, as in origin/main~200..origin/main", revisions)
	}
	if err != nil || !sides.IsOwnFork(repo, cfg.Settings.Repository) {
		return strings.Fields(out), err
	}
	name, parent, err := sides.ParentBranch(repo, cfg.TargetBranch)
	if parent != nil {
		out, err = repo.Run("rev-list", "--first-parent", "--reverse", revisions, "^"+parent.ID, "--")
		if err == nil && out == "" {
			err = fmt.Errorf("%s holds only commits of %s, which are the parent's; choose a range with this fork's own", revisions, name)
		}
	}
	return strings.Fields(out), err
}

type auditor struct {
	Options

	mu          sync.Mutex
	done, total int
}

func (a *auditor) checkBatch(ctx context.Context, shared *workspace.Workspace, ids []string) (audited []Commit, err error) {
	w, err := shared.Fork(ctx)
	if err != nil {
		return nil, err
	}
	defer w.Close()
	for _, id := range ids {
		commit, err := a.check(ctx, w, id)
		switch {
		case errors.Is(err, workspace.ErrNoFiles):
		case errors.Is(err, git.ErrMissing) && w.Repo().IsShallow():
			return nil, fmt.Errorf("this shallow clone lacks the parent of %s; run git fetch --unshallow, or audit a shorter range", git.Short(id))
		case err != nil:
			return nil, fmt.Errorf("commit %s: %w", git.Short(id), err)
		default:
			audited = append(audited, commit)
		}
		a.countDone()
	}
	return audited, nil
}

func (a *auditor) countDone() {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.done++
	a.Progress(a.done, a.total)
}

func (a *auditor) check(ctx context.Context, w *workspace.Workspace, id string) (audited Commit, err error) {
	commit, err := w.Repo().Commit(id)
	if err != nil {
		return audited, err
	}
	if len(commit.Parents) == 0 {
		return audited, workspace.ErrNoFiles
	}
	view, err := w.Landed(commit, a.Config)
	if err != nil {
		return audited, err
	}
	audited = Commit{Base: view.BaseID(), Head: commit.ID, PR: commit.PullRequest(), Subject: report.Plain(commit.Subject())}
	result, err := view.Check(ctx, a.Check)
	if err == nil {
		audited.Findings, audited.Skipped = findings.Flatten(result)
	}
	return audited, err
}
