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

// firstDepth is how many commits are fetched first in the search for an abbreviated ID. Each later fetch doubles the depth.
const firstDepth = 32

// A remote is a source at a URL, which is read through temporary partial clones.
type remote struct {
	place     Place
	temporary gitDir
	requests  retrier
	// idLength is the length of the source's object IDs, or 0 until the clones are made.
	idLength int
	// content is the clone for single commits with their trees and selected files. Later commits reuse the files.
	content gitDir
	// history is the clone for commits without trees. A second clone is needed since git sends no trees for a commit that a clone already has.
	history gitDir
	depth   int
	// previousBoundary lists the commits at which the history clone was cut before it was last deepened.
	previousBoundary string
	// allBranches is set once the history clone has every commit of the source.
	allBranches bool
	// mainBranch is the clone for the main branch's commits back to a date. The history clone is cut by depth, which would undo a cut by date.
	mainBranch gitDir
	// mainRef is the source's name for its main branch, or "" until the branch is fetched.
	mainRef string
}

func newRemote(place Place, timeout time.Duration) (*remote, error) {
	temporary, err := os.MkdirTemp("", "sweeplint-source-")
	if err != nil {
		return nil, err
	}
	folder := func(name string) gitDir {
		return gitDir{path: filepath.Join(temporary, name), timeout: timeout, mayBeBare: true}
	}
	return &remote{
		place:      place,
		temporary:  folder("."),
		content:    folder("content"),
		history:    folder("history"),
		mainBranch: folder("main"),
	}, nil
}

func (r *remote) close() { _ = os.RemoveAll(r.temporary.path) } // if removing fails, the system clears its temporary folder later

// request runs a git command that contacts the source, with retries, and returns what git prints.
func (r *remote) request(ctx context.Context, in gitDir, input string, args ...string) (string, error) {
	var output string
	err := r.requests.do(ctx, func() (err error) {
		// A fetch that was killed after a time-out leaves shallow.lock behind.
		_ = os.Remove(filepath.Join(in.path, "shallow.lock"))
		output, err = in.output(ctx, input, args...)
		if stderrMatches(err, missingRef()) {
			return ErrMissing
		}
		return err
	})
	if r.place.hasCredentials() {
		return output, withoutCredentials(err)
	}
	return output, err
}

// makeClones creates the clones once, with the source's hash function, since git cannot fetch between SHA-1 and SHA-256 repositories.
func (r *remote) makeClones(ctx context.Context) error {
	if r.idLength != 0 {
		return nil
	}
	id, err := r.anyID(ctx)
	if err != nil {
		return err
	}
	format := "sha1"
	if len(id) == sha256Length {
		format = "sha256"
	}
	for _, clone := range []gitDir{r.content, r.history, r.mainBranch} {
		name := filepath.Base(clone.path)
		if err := r.temporary.run(ctx, "", io.Discard, "init", "--bare", "--template=", "--object-format="+format, name); err != nil {
			return err
		}
		if err := clone.run(ctx, "", io.Discard, "config", "--", "remote.origin.url", string(r.place)); err != nil {
			return err
		}
	}
	r.idLength = len(id)
	return nil
}

// anyID returns the ID of some object of the source. It lists the tags first, since the full list has a ref for each pull request.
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
	return "", ErrMissing // the source repository has no commit yet
}

// fetch runs a fetch command for the refspecs or IDs in wants, one to a line.
func (r *remote) fetch(ctx context.Context, into gitDir, wants string, command ...string) error {
	// With --progress, a slow transfer keeps printing and so does not time out.
	always := []string{"--progress", "--keep", "--no-tags", "--no-write-fetch-head", "--recurse-submodules=no", "--stdin", "origin"}
	_, err := r.request(ctx, into, wants, slices.Concat(command, always)...)
	return err
}

func (r *remote) find(ctx context.Context, ref Ref) (string, error) {
	if err := r.makeClones(ctx); err != nil {
		return "", err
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

// fetchCommit fetches the commit of a tag or a full ID, with its trees but without its parents and files.
func (r *remote) fetchCommit(ctx context.Context, ref Ref) error {
	if _, err := r.content.find(ctx, ref); !errors.Is(err, ErrMissing) {
		return err
	}
	// The commit is stored under a ref, so that the next fetch leaves out the trees that both commits share.
	want := ref.id + ":refs/commits/" + ref.id
	if ref.tag != "" {
		want = "refs/tags/" + ref.tag + ":refs/tags/" + ref.tag
	}
	return r.fetch(ctx, r.content, want+"\n", "fetch", "--depth=1", "--filter=blob:none")
}

// searchHistory finds an abbreviated ID, which git cannot ask a server for. It fetches ever more commits of the
// default branch, from which nightly images are built. The other branches are fetched last.
func (r *remote) searchHistory(ctx context.Context, ref Ref) (string, error) {
	for {
		commit, err := r.history.find(ctx, ref)
		if !errors.Is(err, ErrMissing) || r.allBranches {
			return commit, err
		}
		if err := r.fetchMoreHistory(ctx); err != nil {
			return "", err
		}
	}
}

// fetchMoreHistory deepens the default branch or, once that branch is complete, fetches all branches and tags.
func (r *remote) fetchMoreHistory(ctx context.Context) error {
	// A complete clone has no file named shallow. If the source is itself shallow, the file stops changing instead.
	boundary, _ := os.ReadFile(filepath.Join(r.history.path, "shallow"))
	isComplete := len(boundary) == 0 || string(boundary) == r.previousBoundary
	if r.depth > 0 && isComplete {
		err := r.fetch(ctx, r.history, "+refs/heads/*:refs/heads/*\n+refs/tags/*:refs/tags/*\n", "fetch", "--update-shallow", "--filter=tree:0")
		r.allBranches = err == nil
		return err
	}
	depth := max(firstDepth, 2*r.depth)
	err := r.fetch(ctx, r.history, "+HEAD:refs/default\n", "fetch", "--depth="+strconv.Itoa(depth), "--filter=tree:0")
	// If the source's HEAD names no branch, the clone stays empty and is not shallow, so the next call fetches all branches.
	if err != nil && !errors.Is(err, ErrMissing) {
		return err
	}
	r.depth = depth
	r.previousBoundary = string(boundary)
	return nil
}

// fetchFiles fetches, in one request, the given files that the content clone lacks.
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
	// Negotiation is turned off, since a server leaves out the files of the commits that the clone says it has.
	return r.fetch(ctx, r.content, wants.String(), "-c", "fetch.negotiationAlgorithm=noop", "fetch", "--filter=blob:none")
}
