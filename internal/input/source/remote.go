package source

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"
)

// firstDepth is how many commits are fetched first in the search for an abbreviated ID. Each later round doubles it.
const firstDepth = 32

// A remote is a source at a URL, with temporary partial clones of it.
type remote struct {
	temporary string
	// content has single commits with their listings and some of their files. Later commits reuse the files.
	content gitDir
	// history has commits alone. It is kept apart since git sends no listing for a commit that a clone already has.
	history gitDir
	depth   int
	// allBranches is set once history has every commit of the source.
	allBranches bool
	// failure is the first fetch that failed. A source that hangs is waited for once, and not for each commit.
	failure error
}

func newRemote(ctx context.Context, place Place, timeout time.Duration) (*remote, error) {
	temporary, err := os.MkdirTemp("", "sweeplint-source-")
	if err != nil {
		return nil, err
	}
	r := &remote{temporary: temporary, content: gitDir{filepath.Join(temporary, "content"), timeout}, history: gitDir{filepath.Join(temporary, "history"), timeout}}
	for _, clone := range []gitDir{r.content, r.history} {
		err = gitDir{temporary, timeout}.run(ctx, "", io.Discard, "init", "--bare", "--template=", filepath.Base(clone.path))
		if err == nil {
			err = clone.run(ctx, "", io.Discard, "config", "--", "remote.origin.url", string(place))
		}
		if err != nil {
			r.close()
			return nil, err
		}
	}
	return r, nil
}

func (r *remote) close() { _ = os.RemoveAll(r.temporary) } // the system clears what is left

// missingReplies are how git says that a server lacks a tag or a commit.
var missingReplies = []string{"couldn't find remote ref", "not our ref"}

// fetch runs a fetch command for the refspecs or IDs in wants, one to a line.
func (r *remote) fetch(ctx context.Context, into gitDir, wants string, command ...string) error {
	if r.failure != nil {
		return r.failure
	}
	// Progress reports show that a slow transfer is alive.
	always := []string{"--progress", "--keep", "--no-tags", "--no-write-fetch-head", "--recurse-submodules=no", "--stdin", "origin"}
	err := into.run(ctx, wants, io.Discard, slices.Concat(command, always)...)
	if err != nil && slices.ContainsFunc(missingReplies, func(reply string) bool { return strings.Contains(err.Error(), reply) }) {
		return ErrMissing
	}
	r.failure = err
	return err
}

func (r *remote) find(ctx context.Context, ref Ref) (string, error) {
	if ref.tag == "" && ref.FullID() == "" {
		return r.searchHistory(ctx, ref)
	}
	if err := r.fetchCommit(ctx, ref); err != nil {
		return "", err
	}
	return r.content.find(ctx, ref)
}

// fetchCommit fetches a tag's or a full ID's commit and its listing, without its parents and files.
func (r *remote) fetchCommit(ctx context.Context, ref Ref) error {
	if _, err := r.content.find(ctx, ref); !errors.Is(err, ErrMissing) {
		return err
	}
	// With a ref to it, the next fetch leaves out the folders that are the same.
	want := ref.id + ":refs/commits/" + ref.id
	if ref.tag != "" {
		want = "refs/tags/" + ref.tag + ":refs/tags/" + ref.tag
	}
	return r.fetch(ctx, r.content, want+"\n", "fetch", "--depth=1", "--filter=blob:none")
}

// searchHistory finds an abbreviated ID, which a server cannot be asked for. It fetches ever more commits of the
// default branch, from which nightly images are built, and only then those of the other branches.
func (r *remote) searchHistory(ctx context.Context, ref Ref) (string, error) {
	for {
		commit, err := r.history.find(ctx, ref)
		if !errors.Is(err, ErrMissing) || r.allBranches {
			return commit, err
		}
		if _, err := os.Stat(filepath.Join(r.history.path, "shallow")); err == nil || r.depth == 0 {
			r.depth = max(firstDepth, 2*r.depth)
			// If HEAD names no branch, the clone stays empty and is not shallow, so the other branches come next.
			if err := r.fetch(ctx, r.history, "+HEAD:refs/default\n", "fetch", "--depth="+strconv.Itoa(r.depth), "--filter=tree:0"); err != nil && !errors.Is(err, ErrMissing) {
				return "", err
			}
			continue
		}
		if err := r.fetch(ctx, r.history, "+refs/heads/*:refs/heads/*\n+refs/tags/*:refs/tags/*\n", "fetch", "--filter=tree:0"); err != nil {
			return "", err
		}
		r.allBranches = true
	}
}

// fetchFiles fetches, in one request, those of a commit's files that are not here yet.
func (r *remote) fetchFiles(ctx context.Context, commit string, files []file) error {
	objects, err := r.content.output(ctx, "", "rev-list", "--objects", "--no-walk", "--quiet", "--missing=print", commit)
	if err != nil {
		return err
	}
	missing := map[string]bool{}
	for line := range strings.FieldsSeq(objects) {
		missing[strings.TrimPrefix(line, "?")] = true
	}
	var wants strings.Builder
	for _, f := range files {
		if missing[f.id] {
			wants.WriteString(f.id + "\n")
			delete(missing, f.id)
		}
	}
	if wants.Len() == 0 {
		return nil
	}
	// A server that is told which commits are here would leave their files out.
	return r.fetch(ctx, r.content, wants.String(), "-c", "fetch.negotiationAlgorithm=noop", "fetch", "--filter=blob:none")
}
