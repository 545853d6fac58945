package source

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"
)

// A Commit is a commit's full ID with its committer's date.
type Commit struct {
	ID   string
	Date time.Time
}

// A Period is the state of a source's main branch at the start and at the end of a span of time.
type Period struct {
	// First is the branch's commit at the start, or its first commit if the branch begins within the period.
	First Commit
	// Last is the branch's commit at the end.
	Last Commit
	// Complete is set if the branch has a commit after the period. Otherwise a later push or fetch may still change Last.
	Complete bool
}

// MainDuring returns the commits that the main branch had at start and at end. A source without a branch named
// main is read at its default branch. The error is ErrMissing if the branch has no commit before end.
func (r *Repo) MainDuring(ctx context.Context, start, end time.Time) (Period, error) {
	if r.remote != nil {
		if err := r.remote.fetchMainSince(ctx, start); err != nil {
			return Period{}, err
		}
		return r.remote.mainBranch.period(ctx, fetchedMain, start, end)
	}
	tip, err := r.local.mainTip(ctx)
	if err != nil {
		return Period{}, err
	}
	return r.local.period(ctx, tip.ID, start, end)
}

// localMainRefs are the refs that may be a clone's main branch, best first. Within a group the newest commit
// counts, since git fetch moves only the remote-tracking branch. HEAD is last, since a user may check out any branch.
var localMainRefs = [][]string{
	{"refs/heads/main", "refs/remotes/origin/main"},
	{"refs/remotes/origin/HEAD"},
	{"refs/heads/master", "refs/remotes/origin/master"},
	{"HEAD"},
}

// mainTip returns the newest commit of a local clone's main branch.
func (d gitDir) mainTip(ctx context.Context) (Commit, error) {
	for _, refs := range localMainRefs {
		tip, err := d.firstListed(ctx, append([]string{"--ignore-missing"}, refs...)...)
		if !errors.Is(err, ErrMissing) {
			return tip, err
		}
	}
	return Commit{}, ErrMissing
}

// period finds the commits that the branch with the given tip had at start and at end.
func (d gitDir) period(ctx context.Context, tip string, start, end time.Time) (Period, error) {
	newest, err := d.firstListed(ctx, tip)
	if err != nil {
		return Period{}, err
	}
	last, err := d.commitBefore(ctx, tip, end)
	if err != nil {
		return Period{}, err
	}
	first, err := d.commitBefore(ctx, last.ID, start)
	if errors.Is(err, ErrMissing) {
		first, err = d.oldestCommit(ctx, last.ID)
	}
	return Period{First: first, Last: last, Complete: newest.ID != last.ID}, err
}

// commitBefore returns the commit that a branch had just before a moment.
func (d gitDir) commitBefore(ctx context.Context, tip string, moment time.Time) (Commit, error) {
	return d.firstListed(ctx, fmt.Sprintf("--min-age=%d", moment.Unix()-1), tip)
}

// oldestCommit returns a branch's first commit or, in a shallow clone, the oldest commit that was fetched.
func (d gitDir) oldestCommit(ctx context.Context, tip string) (Commit, error) {
	return d.firstListed(ctx, "--max-parents=0", tip)
}

// firstListed returns the first commit that git rev-list prints, or ErrMissing. It follows first parents
// only: a commit of a merged branch is dated before the merge, when the main branch did not have the commit yet.
func (d gitDir) firstListed(ctx context.Context, args ...string) (Commit, error) {
	command := append([]string{"rev-list", "--max-count=1", "--first-parent", "--timestamp"}, args...)
	line, err := d.output(ctx, "", append(command, "--")...)
	if err != nil {
		return Commit{}, err
	}
	timestamp, id, found := strings.Cut(strings.TrimSpace(line), " ")
	if !found {
		return Commit{}, ErrMissing
	}
	seconds, err := strconv.ParseInt(timestamp, 10, 64)
	return Commit{ID: id, Date: time.Unix(seconds, 0).UTC()}, err
}

// fetchedMain is the ref under which the main branch of a source at a URL is stored.
const fetchedMain = "refs/heads/main"

// fetchMainSince fetches the main branch's commits, without trees, back to the last commit before start.
func (r *remote) fetchMainSince(ctx context.Context, start time.Time) error {
	if err := r.fetchMainTip(ctx); err != nil {
		return err
	}
	oldest, err := r.mainBranch.oldestCommit(ctx, fetchedMain)
	if err != nil || oldest.Date.Before(start) {
		return err
	}
	if err := r.fetchMainByDate(ctx, start); err != nil {
		return err
	}
	// A cut by date stops one commit short, or sooner at the merge of an old branch.
	var previous Commit
	for step := 1; ; step *= 2 {
		oldest, err := r.mainBranch.oldestCommit(ctx, fetchedMain)
		hasNoOlderCommit := oldest.ID == previous.ID
		if err != nil || oldest.Date.Before(start) || hasNoOlderCommit {
			return err
		}
		if err := r.fetchMain(ctx, r.mainRef, fmt.Sprintf("--deepen=%d", step)); err != nil {
			return err
		}
		previous = oldest
	}
}

// fetchMainByDate fetches the main branch's commits since start, or only the newest commit if the server cannot cut by date.
func (r *remote) fetchMainByDate(ctx context.Context, start time.Time) error {
	err := r.fetchMain(ctx, r.mainRef, fmt.Sprintf("--shallow-since=@%d", start.Unix()))
	if err == nil {
		// A server that is itself shallow does not report where its history ends, which leaves a commit without its parent.
		_, err = r.mainBranch.oldestCommit(ctx, fetchedMain)
	}
	if err != nil {
		return r.fetchMain(ctx, r.mainRef, "--depth=1")
	}
	return nil
}

// fetchMainTip fetches the newest commit of the main branch, once.
func (r *remote) fetchMainTip(ctx context.Context) error {
	if r.mainRef != "" {
		return nil
	}
	if err := r.makeClones(ctx); err != nil {
		return err
	}
	for _, ref := range []string{"refs/heads/main", "HEAD", "refs/heads/master"} {
		err := r.fetchMain(ctx, ref, "--depth=1")
		if err == nil {
			r.mainRef = ref
		}
		if !errors.Is(err, ErrMissing) {
			return err
		}
	}
	return ErrMissing
}

func (r *remote) fetchMain(ctx context.Context, ref, limit string) error {
	return r.fetch(ctx, r.mainBranch, "+"+ref+":"+fetchedMain+"\n", "fetch", limit, "--filter=tree:0")
}
