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

	"github.com/sweeplint/sweeplint/internal/input/filetree"
	"github.com/sweeplint/sweeplint/internal/input/git"
	"github.com/sweeplint/sweeplint/internal/output/report"
	"github.com/sweeplint/sweeplint/lint"
	"github.com/sweeplint/sweeplint/sweep"
)

// Options say how commits are checked.
type Options struct {
	// Request is the template for each commit's check.
	Request  lint.Request
	Layout   sweep.Layout
	Progress func(done, total int)
}

// Run audits the first-parent commits of a range, oldest first. It leaves out
// a root commit, and commits where neither side has files to lint.
func Run(ctx context.Context, repo *git.Repo, revisions string, options Options) ([]report.AuditedCommit, error) {
	ids, err := list(repo, revisions)
	if err != nil {
		return nil, err
	}
	a := &auditor{Options: options, total: len(ids)}
	// Each worker takes a run of neighbours, so that one commit's head is the next one's base.
	runs := slices.Collect(slices.Chunk(ids, 1+len(ids)/min(runtime.GOMAXPROCS(0), maxWorkers)))
	results := make([][]report.AuditedCommit, len(runs))
	workers, ctx := errgroup.WithContext(ctx)
	for i, run := range runs {
		workers.Go(func() (err error) {
			results[i], err = a.checkRun(ctx, repo.Root, run)
			return err
		})
	}
	if err := workers.Wait(); err != nil {
		return nil, err
	}
	return slices.Concat(results...), nil
}

// maxWorkers bounds memory, since each worker has a git process and snapshots of its own.
const maxWorkers = 8

func list(repo *git.Repo, revisions string) ([]string, error) {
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
	return strings.Fields(out), err
}

type auditor struct {
	Options
	cache sweep.Cache

	mu          sync.Mutex
	done, total int
}

// A revision is a commit with its files.
type revision struct {
	*git.Commit
	snapshot *sweep.Snapshot
}

func (a *auditor) checkRun(ctx context.Context, root string, ids []string) (audited []report.AuditedCommit, err error) {
	repo, err := git.OpenForHistory(ctx, root)
	if err != nil {
		return nil, err
	}
	defer repo.Close()
	var base, head revision
	for _, id := range ids {
		base = head
		if head, err = a.load(repo, id); err == nil && len(head.Parents) > 0 {
			if base.Commit == nil || base.ID != head.Parents[0] {
				base, err = a.load(repo, head.Parents[0])
			}
			if err == nil && (!base.snapshot.IsEmpty() || !head.snapshot.IsEmpty()) {
				var commit report.AuditedCommit
				commit, err = a.check(ctx, repo, base, head)
				audited = append(audited, commit)
			}
		}
		if errors.Is(err, git.ErrMissing) && repo.Shallow {
			return nil, fmt.Errorf("this shallow clone lacks the parent of %s; run git fetch --unshallow, or audit a shorter range", git.Short(id))
		} else if err != nil {
			return nil, fmt.Errorf("commit %s: %w", git.Short(id), err)
		}
		a.count()
	}
	return audited, nil
}

func (a *auditor) count() {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.done++
	a.Progress(a.done, a.total)
}

func (a *auditor) load(repo *git.Repo, id string) (revision, error) {
	commit, err := repo.Commit(id)
	if err != nil {
		return revision{}, err
	}
	files, err := sweep.Load(filetree.Commit(repo, commit), a.Layout, &a.cache)
	return revision{commit, files}, err
}

func (a *auditor) check(ctx context.Context, repo *git.Repo, base, head revision) (report.AuditedCommit, error) {
	request := a.Request
	request.Head, request.Change = head.snapshot, sweep.Compare(base.snapshot, head.snapshot, nil)
	request.PullRequest.Number, request.PullRequest.Landed = head.PullRequest(), true
	request.Commits = func() (lint.Commits, error) {
		messages, cutOff, err := repo.Messages(base.Commit, head.Commit)
		return lint.Commits{Messages: messages, CutOff: cutOff}, err
	}
	audited := report.AuditedCommit{Base: base.ID, Head: head.ID, PR: head.PullRequest(), Subject: report.Plain(head.Subject())}
	result, err := lint.Run(ctx, request)
	if err == nil {
		audited.Findings, audited.Skipped = report.Flatten(result)
	}
	return audited, err
}
