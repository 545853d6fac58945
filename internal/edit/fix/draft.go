package fix

import (
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
)

// A draft is a file's new text under a temporary name beside it.
type draft struct {
	Rewrite
	root *os.Root
	name string
	// old is what the file holds on disk.
	old string
}

var draftName = regexp.MustCompile(`^\.sweeplint-[A-Z2-7]{26,}\.tmp$`)

func newDraft(root *os.Root, r Rewrite) (*draft, error) {
	old, err := r.onDisk(root.Name())
	if err != nil {
		return nil, err
	}
	d := &draft{Rewrite: r, root: root, old: old, name: filepath.Join(filepath.Dir(r.Path), ".sweeplint-"+rand.Text()+".tmp")}
	file, err := root.OpenFile(d.name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return nil, err
	}
	var modeErr error
	if info, err := root.Stat(r.Path); err == nil {
		keepOwner(file, info)
		modeErr = file.Chmod(info.Mode().Perm())
	}
	_, err = file.WriteString(r.replacing(old))
	if err = errors.Join(modeErr, err, file.Sync(), file.Close()); err != nil {
		d.discard()
		return nil, err
	}
	return d, nil
}

// place gives the draft the file's name. As when git writes a file, its other hard links keep the old text.
func (d *draft) place() error {
	// Editors take no lock, so look once more at the last moment.
	if now, err := d.onDisk(d.root.Name()); err != nil {
		return err
	} else if now != d.old {
		return ErrChanged
	}
	if d.Created {
		// Unlike a rename, a link never replaces a file. Not every file system has links.
		switch err := d.root.Link(d.name, d.Path); {
		case err == nil:
			return nil
		case errors.Is(err, fs.ErrExist):
			return ErrChanged
		}
	}
	return d.root.Rename(d.name, d.Path)
}

// undo reverses place, unless the file has changed again.
func (d *draft) undo() error {
	reverse := Rewrite{Path: d.Path, Before: d.replacing(d.old), After: d.old}
	if d.Created {
		if _, err := reverse.onDisk(d.root.Name()); err != nil {
			return err
		}
		return d.root.Remove(d.Path)
	}
	back, err := newDraft(d.root, reverse)
	if err != nil {
		return err
	}
	defer back.discard()
	return back.place()
}

// discard removes the temporary name, if it is still there.
func (d *draft) discard() { _ = d.root.Remove(d.name) }

// removeStaleDrafts clears up after a run that was killed. The folder must be locked, or a draft may be in use.
func removeStaleDrafts(folder string) {
	entries, _ := os.ReadDir(folder) // litter is no reason to refuse a write
	for _, entry := range entries {
		if draftName.MatchString(entry.Name()) {
			_ = os.Remove(filepath.Join(folder, entry.Name()))
		}
	}
}
