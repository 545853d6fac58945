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
	place     Place
	temporary gitDir
	requests  retrier
	// idLength is the length of the source's object IDs. It is 0 until the clones are made.
	idLength int
	// content has single commits with their listings and some of their files. Later commits reuse the files.
	content gitDir
	// history has commits alone. It is kept apart since git sends no listing for a commit that a clone already has.
	history gitDir
	depth   int
	// allBranches is set once history has every commit of the source.
	allBranches bool
}

func newRemote(place Place, timeout time.Duration) (*remote, error) {
	temporary, err := os.MkdirTemp("", "sweeplint-source-")
	if err != nil {
		return nil, err
	}
	folder := func(name string) gitDir {
		return gitDir{path: filepath.Join(temporary, name), timeout: timeout, mayBeBare: true}
	}
	return &remote{place: place, temporary: folder("."), content: folder("content"), history: folder("history")}, nil
}

func (r *remote) close() { _ = os.RemoveAll(r.temporary.path) } // the system clears what is left

// request runs a git command that contacts the source, with retries, and returns what git prints.
func (r *remote) request(ctx context.Context, in gitDir, input string, args ...string) (string, error) {
	var output string
	err := r.requests.do(ctx, func() (err error) {
		// A fetch that was ended for its silence leaves this lock behind.
		_ = os.Remove(filepath.Join(in.path, "shallow.lock"))
		output, err = in.output(ctx, input, args...)
		if reports(err, missingRef) {
			return ErrMissing
		}
		return err
	})
	if r.place.hasCredentials() {
		return output, withoutQuotes(err)
	}
	return output, err
}

// makeClones creates both clones with the source's hash function, since git cannot fetch from one function into another.
func (r *remote) makeClones(ctx context.Context) error {
	id, err := r.anyID(ctx)
	if err != nil {
		return err
	}
	format := "sha1"
	if len(id) == sha256Length {
		format = "sha256"
	}
	for _, clone := range []gitDir{r.content, r.history} {
		if err := r.temporary.run(ctx, "", io.Discard, "init", "--bare", "--template=", "--object-format="+format, filepath.Base(clone.path)); err != nil {
			return err
		}
		if err := clone.run(ctx, "", io.Discard, "config", "--", "remote.origin.url", string(r.place)); err != nil {
			return err
		}
	}
	r.idLength = len(id)
	return nil
}

// anyID returns the ID of one of the source's objects. It asks for the tags first, since all refs include one for each pull request.
func (r *remote) anyID(ctx context.Context) (string, error) {
	for _, command := range [][]string{{"ls-remote", "--tags"}, {"ls-remote"}} {
		refs, err := r.request(ctx, r.temporary, "", append(command, "--", string(r.place))...)
		if err != nil {
			return "", err
		}
		if id, _, found := strings.Cut(refs, "\t"); found {
			return id, nil
		}
	}
	return "", ErrMissing // the source is empty
}

// fetch runs a fetch command for the refspecs or IDs in wants, one to a line.
func (r *remote) fetch(ctx context.Context, into gitDir, wants string, command ...string) error {
	// Progress reports show that a slow transfer is alive.
	always := []string{"--progress", "--keep", "--no-tags", "--no-write-fetch-head", "--recurse-submodules=no", "--stdin", "origin"}
	_, err := r.request(ctx, into, wants, slices.Concat(command, always)...)
	return err
}

func (r *remote) find(ctx context.Context, ref Ref) (string, error) {
	if r.idLength == 0 {
		if err := r.makeClones(ctx); err != nil {
			return "", err
		}
	}
	if len(ref.id) > r.idLength {
		return "", ErrMissing
	}
	if ref.tag == "" && len(ref.id) < r.idLength {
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
			depth := max(firstDepth, 2*r.depth)
			// If HEAD names no branch, the clone stays empty and is not shallow, so the other branches come next.
			if err := r.fetch(ctx, r.history, "+HEAD:refs/default\n", "fetch", "--depth="+strconv.Itoa(depth), "--filter=tree:0"); err != nil && !errors.Is(err, ErrMissing) {
				return "", err
			}
			r.depth = depth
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
