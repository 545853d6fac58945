// Package source reads files of an engine's or another program's source code at one commit, with git. It reads a folder in place, and from
// a URL it fetches only that commit's trees and the selected files. It checks nothing out and runs nothing.
//
// A failed request is tried three times, or once if the server refuses or stays silent until the time-out.
// After two failed requests in a row, the source is given up.
package source

import (
	"context"
	"errors"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"time"
)

// Errors for a ref that matches no commit, or several.
var (
	ErrMissing   = errors.New("no such commit")
	ErrAmbiguous = errors.New("several such commits")
)

// A Selection specifies which files of a commit to read.
type Selection struct {
	// Paths are the files and folders to look in. A path that the commit lacks is ignored.
	Paths []string
	Wants func(path string) bool
	// MaxSize is the size in bytes above which a file is left out.
	MaxSize int
}

// A Repo is an open repository with the source code of an engine. It is not safe for concurrent use, and must be closed.
type Repo struct {
	local  gitDir
	remote *remote // the temporary clone of a URL; nil if the source is a local folder
}

// Open opens a source in a folder or at a URL, and makes no request yet. Later git commands fail if they print nothing for timeout.
func Open(place Place, timeout time.Duration) (*Repo, error) {
	if !place.isURL() {
		return openFolder(gitDir{path: string(place), timeout: timeout, mayBeBare: true})
	}
	remote, err := newRemote(place, timeout)
	if err != nil {
		return nil, err
	}
	return &Repo{remote.content, remote}, nil
}

// OpenSubmodule opens a source that is a submodule of the linted repository. The returned Repo needs no closing.
func OpenSubmodule(dir string, timeout time.Duration) (*Repo, error) {
	return openFolder(gitDir{path: dir, timeout: timeout})
}

func openFolder(folder gitDir) (*Repo, error) {
	dir, err := filepath.Abs(folder.path)
	if err == nil {
		dir, err = filepath.EvalSymlinks(dir)
	}
	if errors.Is(err, fs.ErrNotExist) {
		return nil, errors.New("there is no such folder; name a clone or a URL")
	} else if err != nil {
		return nil, err
	}
	if info, err := os.Stat(dir); err != nil || !info.IsDir() {
		return nil, errors.New("it is not a folder; name a clone or a URL")
	}
	folder.path = dir
	return &Repo{local: folder}, nil
}

// Close deletes the temporary clones of a source at a URL.
func (r *Repo) Close() {
	if r.remote != nil {
		r.remote.close()
	}
}

// Find returns the full ID of the commit that a ref names.
func (r *Repo) Find(ctx context.Context, ref Ref) (string, error) {
	if r.remote != nil {
		return r.remote.find(ctx, ref)
	}
	return r.local.find(ctx, ref)
}

// Read calls use with an iterator over the paths and contents of the selected files. The commit must come from Find.
// A file's content is valid only until the next iteration. If Read fails, use may have seen only some of the files.
func (r *Repo) Read(ctx context.Context, commit string, selection Selection, use func(iter.Seq2[string, []byte])) error {
	if r.remote != nil {
		if err := r.remote.fetchCommit(ctx, Ref{id: commit}); err != nil {
			return err
		}
	}
	files, err := r.local.list(ctx, commit, selection)
	if err == nil && r.remote != nil {
		err = r.remote.fetchFiles(ctx, commit, files)
	}
	if err != nil {
		return err
	}
	return r.local.read(ctx, files, selection.MaxSize, use)
}
