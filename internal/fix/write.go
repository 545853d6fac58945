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

// A Rewrite is a file's text as it was checked, and the text to write instead.
type Rewrite struct {
	// Path is relative to the repository's root, and free of symbolic links.
	Path          string
	Before, After string
	// Created is set if the file did not exist.
	Created bool
}

// errChanged is returned instead of overwriting a file that no longer has the text that was checked.
var errChanged = errors.New("it changed while sweeplint ran, and was left alone; run again")

// onDisk returns the file's current bytes.
// It fails unless they are the text that was checked, apart from converted line endings.
func (r Rewrite) onDisk(root string) (string, error) {
	name := filepath.Join(root, r.Path)
	info, err := os.Lstat(name)
	switch absent := errors.Is(err, fs.ErrNotExist); {
	case absent && r.Created:
		return "", nil
	case absent:
		return "", fmt.Errorf("it is not checked out, or %w", errChanged)
	case err != nil:
		return "", err
	case info.Mode().Type() == fs.ModeSymlink:
		return "", fmt.Errorf("it is a symbolic link that leads nowhere, or %w", errChanged)
	case r.Created:
		return "", fmt.Errorf("git ignores it, or %w", errChanged)
	}
	text, err := filetree.ReadFile(name)
	if err == nil && text != r.Before && entrylines.Plain(text) != r.Before {
		err = errChanged
	}
	return text, err
}

// replacing returns the bytes to write over the file on disk.
// If git has converted the checkout to CRLF, the new bytes use CRLF too.
func (r Rewrite) replacing(onDisk string) string {
	if onDisk == r.Before {
		return r.After
	}
	return strings.ReplaceAll(entrylines.Plain(r.After), "\n", "\r\n")
}

func (r Rewrite) failed(err error) error { return fmt.Errorf("cannot write %s: %w", r.Path, err) }

// Write replaces either all of the files, each atomically, or none. It waits for other runs that write in the same folders,
// and then fails with errChanged if a file differs from the text that was checked.
func Write(root string, rewrites []Rewrite) error {
	return writeThen(root, rewrites, func() error { return nil })
}

// writeThen writes files as Write does, and then runs a last step. If that step fails, the files are restored.
func writeThen(dir string, rewrites []Rewrite, last func() error) error {
	if len(rewrites) == 0 {
		return nil
	}
	// os.Root keeps all writes inside the repository, even if a folder has just been replaced by a symbolic link.
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer func() { _ = root.Close() }() // closing a folder cannot lose data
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

// undoAll restores the old texts of rewritten files. It returns the cause, extended by the files that could not be restored.
func undoAll(placed []*tempFile, cause error) error {
	for _, t := range placed {
		if err := t.undo(); err != nil {
			cause = fmt.Errorf("%w; %s was rewritten and cannot be put back: %w", cause, t.Path, err)
		}
	}
	return cause
}
