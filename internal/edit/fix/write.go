package fix

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/sweeplint/sweeplint/internal/input/filetree"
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

// Current reports whether the file on disk still has the text that was checked.
func (r Rewrite) Current(root string) bool {
	_, err := r.onDisk(root)
	return err == nil
}

// onDisk returns the bytes to write. A checkout with converted line endings keeps them.
func (r Rewrite) onDisk(root string) (string, error) {
	text, err := filetree.ReadFile(filepath.Join(root, r.Path))
	switch {
	case r.Created && errors.Is(err, fs.ErrNotExist), err == nil && text == r.Before:
		return r.After, nil
	case err != nil:
		return "", err
	case strings.ReplaceAll(text, "\r\n", "\n") == r.Before:
		return strings.ReplaceAll(r.After, "\n", "\r\n"), nil
	}
	return "", ErrChanged
}

// Write replaces files atomically. All new texts are on disk before the first
// file is replaced, so a full disk leaves every file as it was.
func Write(root string, rewrites []Rewrite) error {
	drafts := make([]string, len(rewrites))
	for i, r := range rewrites {
		text, err := r.onDisk(root)
		if err == nil {
			drafts[i], err = writeDraft(filepath.Join(root, r.Path), text)
		}
		if err != nil {
			return fmt.Errorf("cannot write %s: %w", r.Path, err)
		}
		defer discard(drafts[i])
	}
	for _, r := range rewrites {
		if _, err := r.onDisk(root); err != nil {
			return fmt.Errorf("cannot write %s: %w", r.Path, err)
		}
	}
	for i, r := range rewrites {
		if err := os.Rename(drafts[i], filepath.Join(root, r.Path)); err != nil {
			return fmt.Errorf("cannot write %s: %w", r.Path, err)
		}
	}
	return nil
}

// writeDraft writes text beside a file, with that file's mode.
func writeDraft(name, text string) (string, error) {
	mode := fs.FileMode(0o644)
	if info, err := os.Stat(name); err == nil {
		mode = info.Mode().Perm()
	}
	draft, err := os.CreateTemp(filepath.Dir(name), ".sweeplint-*.tmp")
	if err != nil {
		return "", err
	}
	_, err = draft.WriteString(text)
	if err = errors.Join(err, draft.Chmod(mode), draft.Sync(), draft.Close()); err != nil {
		discard(draft.Name())
		return "", err
	}
	return draft.Name(), nil
}

// discard removes a draft, unless it has been renamed into place.
func discard(name string) { _ = os.Remove(name) }
