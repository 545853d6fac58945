package fix

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/sweeplint/sweeplint/internal/changelog/entrylines"
	"github.com/sweeplint/sweeplint/internal/git/filetree"
	"github.com/sweeplint/sweeplint/internal/support/interrupt"
)

// A Rewrite is a file's text as it was checked, and as it should be.
type Rewrite struct {
	// Path is relative to the repository's root, and free of symbolic links.
	Path          string
	Before, After string
	// Created is set if the file did not exist.
	Created bool
}

// ErrChanged is the refusal to write over a file that no longer has the text that was checked.
var ErrChanged = errors.New("it changed while sweeplint ran, and was left alone; run again")

// onDisk returns the file's bytes, provided that they are the text that was checked, or that text with converted line endings.
func (r Rewrite) onDisk(root string) (string, error) {
	name := filepath.Join(root, r.Path)
	info, err := os.Lstat(name)
	switch absent := errors.Is(err, fs.ErrNotExist); {
	case absent && r.Created:
		return "", nil
	case absent:
		return "", fmt.Errorf("it is not checked out, or %w", ErrChanged)
	case err != nil:
		return "", err
	case info.Mode().Type() == fs.ModeSymlink:
		return "", fmt.Errorf("it is a symbolic link that leads nowhere, or %w", ErrChanged)
	case r.Created:
		return "", fmt.Errorf("git ignores it, or %w", ErrChanged)
	}
	text, err := filetree.ReadFile(name)
	if err == nil && text != r.Before && entrylines.Plain(text) != r.Before {
		err = ErrChanged
	}
	return text, err
}

// replacing returns the bytes that take the place of those on disk. A checkout with converted line endings keeps them.
func (r Rewrite) replacing(onDisk string) string {
	if onDisk == r.Before {
		return r.After
	}
	return strings.ReplaceAll(entrylines.Plain(r.After), "\n", "\r\n")
}

func (r Rewrite) failed(err error) error { return fmt.Errorf("cannot write %s: %w", r.Path, err) }

// Write replaces all of the files, each atomically, or none. It waits for other
// runs that write there, and then fails with ErrChanged if a text is no longer the one that was checked.
func Write(root string, rewrites []Rewrite) error {
	return writeThen(root, rewrites, func() error { return nil })
}

// writeThen is Write with a last step, whose failure puts the files back.
func writeThen(dir string, rewrites []Rewrite, last func() error) error {
	if len(rewrites) == 0 {
		return nil
	}
	// Through a root, not even a folder that has just become a link leads outside.
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer func() { _ = root.Close() }() // it holds no data
	unlock, err := lockFolders(dir, rewrites, lockTimeout)
	if err != nil {
		return err
	}
	defer unlock()
	guard := interrupt.Process
	defer guard.Hold()()
	// All new texts are on disk before the first file is replaced, so a full disk or a signal leaves nothing to undo.
	var temps []*tempFile
	byPath := map[string]Rewrite{}
	for _, r := range rewrites {
		if other, repeated := byPath[r.Path]; other == r {
			continue
		} else if repeated {
			return r.failed(errors.New("links give it two names, and their edits differ; replace one link with a file"))
		}
		byPath[r.Path] = r
		if err := guard.Err(); err != nil {
			return err
		}
		t, err := newTempFile(root, r)
		if err != nil {
			return r.failed(err)
		}
		defer t.discard()
		temps = append(temps, t)
	}
	if err := guard.Commit(); err != nil {
		return err
	}
	return placeAll(temps, last)
}

func placeAll(temps []*tempFile, last func() error) error {
	for i, t := range temps {
		if err := t.place(); err != nil {
			return undoAll(temps[:i], t.failed(err))
		}
	}
	if err := last(); err != nil {
		return undoAll(temps, err)
	}
	return nil
}

// undoAll puts the old texts back. It returns the cause, with the files that stay rewritten.
func undoAll(placed []*tempFile, cause error) error {
	for _, t := range placed {
		if err := t.undo(); err != nil {
			cause = fmt.Errorf("%w; %s was rewritten and cannot be put back: %w", cause, t.Path, err)
		}
	}
	return cause
}
