package fix

import (
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
)

// A tempFile is a file's new text, written under a temporary name in the same folder.
type tempFile struct {
	Rewrite
	root *os.Root
	name string
	// old is the file's text on disk before the rewrite.
	old string
}

var tempName = regexp.MustCompile(`^\.sweeplint-[A-Z2-7]{26,}\.tmp$`)

func newTempFile(root *os.Root, r Rewrite) (*tempFile, error) {
	old, err := r.onDisk(root.Name())
	if err != nil {
		return nil, err
	}
	name := filepath.Join(filepath.Dir(r.Path), ".sweeplint-"+rand.Text()+".tmp")
	t := &tempFile{Rewrite: r, root: root, old: old, name: name}
	file, err := root.OpenFile(t.name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return nil, err
	}
	var modeErr error
	if info, err := root.Stat(r.Path); err == nil {
		keepOwner(file, info)
		modeErr = file.Chmod(info.Mode().Perm())
	}
	_, err = file.WriteString(r.replacing(old))
	err = errors.Join(modeErr, err, file.Sync(), file.Close())
	if err != nil {
		t.discard()
		return nil, err
	}
	return t, nil
}

// place renames the temporary file over the real file. As when git writes a file, other hard links keep the old text.
func (t *tempFile) place() error {
	// Editors take no lock, so compare the file on disk once more just before the rename.
	if now, err := t.onDisk(t.root.Name()); err != nil {
		return err
	} else if now != t.old {
		return errChanged
	}
	if t.Created {
		// Create a new file with a hard link, which unlike a rename never replaces a file.
		// Fall back to a rename where links are unsupported.
		switch err := t.root.Link(t.name, t.Path); {
		case err == nil:
			return nil
		case errors.Is(err, fs.ErrExist):
			return errChanged
		}
	}
	return t.root.Rename(t.name, t.Path)
}

// undo restores a rewritten file's old text, unless the file has changed again.
func (t *tempFile) undo() error {
	reverse := Rewrite{Path: t.Path, Before: t.replacing(t.old), After: t.old}
	if t.Created {
		if _, err := reverse.onDisk(t.root.Name()); err != nil {
			return err
		}
		return t.root.Remove(t.Path)
	}
	back, err := newTempFile(t.root, reverse)
	if err != nil {
		return err
	}
	defer back.discard()
	return back.place()
}

// discard removes the temporary file, if it has not been renamed.
func (t *tempFile) discard() { _ = t.root.Remove(t.name) }

// removeStaleTempFiles removes the temporary files of a run that was killed.
// The folder must be locked, since another run may otherwise be using such a file.
func removeStaleTempFiles(folder string) {
	entries, _ := os.ReadDir(folder) // a leftover temporary file is no reason to refuse a write
	for _, entry := range entries {
		if tempName.MatchString(entry.Name()) {
			_ = os.Remove(filepath.Join(folder, entry.Name()))
		}
	}
}
