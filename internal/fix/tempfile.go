package fix

import (
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
)

// A tempFile is a file's new text under a temporary name beside it.
type tempFile struct {
	Rewrite
	root *os.Root
	name string
	// old is what the file holds on disk.
	old string
}

var tempName = regexp.MustCompile(`^\.sweeplint-[A-Z2-7]{26,}\.tmp$`)

func newTempFile(root *os.Root, r Rewrite) (*tempFile, error) {
	old, err := r.onDisk(root.Name())
	if err != nil {
		return nil, err
	}
	t := &tempFile{Rewrite: r, root: root, old: old, name: filepath.Join(filepath.Dir(r.Path), ".sweeplint-"+rand.Text()+".tmp")}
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

// place gives the temporary file the file's name. As when git writes a file, its other hard links keep the old text.
func (t *tempFile) place() error {
	// Editors take no lock, so look once more at the last moment.
	if now, err := t.onDisk(t.root.Name()); err != nil {
		return err
	} else if now != t.old {
		return ErrChanged
	}
	if t.Created {
		// Unlike a rename, a link never replaces a file. Not every file system has links.
		switch err := t.root.Link(t.name, t.Path); {
		case err == nil:
			return nil
		case errors.Is(err, fs.ErrExist):
			return ErrChanged
		}
	}
	return t.root.Rename(t.name, t.Path)
}

// undo reverses place, unless the file has changed again.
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

// discard removes the temporary name, if it is still there.
func (t *tempFile) discard() { _ = t.root.Remove(t.name) }

// removeStaleTempFiles clears up after a run that was killed. The folder must be locked, or one may be in use.
func removeStaleTempFiles(folder string) {
	entries, _ := os.ReadDir(folder) // a leftover file is no reason to refuse a write
	for _, entry := range entries {
		if tempName.MatchString(entry.Name()) {
			_ = os.Remove(filepath.Join(folder, entry.Name()))
		}
	}
}
