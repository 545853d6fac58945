package snapshot

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/sweeplint/sweeplint/internal/git"
	"github.com/sweeplint/sweeplint/sweep"
)

// Folder returns the files below dir, without git.
func Folder(dir string) *Tree { return newTree(folder(dir), "") }

type folder string

func (f folder) list(dir string, _ entry) ([]entry, error) {
	children, err := os.ReadDir(filepath.Join(string(f), dir))
	entries := make([]entry, len(children))
	for i, child := range children {
		entries[i] = entry{sweep.DirEntry{Name: child.Name(), Dir: child.IsDir()}, child.Type() == fs.ModeSymlink}
	}
	return entries, err
}

func (f folder) read(name string, self entry) (string, error) {
	name = filepath.Join(string(f), name)
	if self.link {
		return os.Readlink(name)
	}
	return ReadFile(name)
}

// ReadFile reads a regular file within the size limit.
func ReadFile(name string) (string, error) {
	info, err := os.Stat(name)
	switch {
	case err != nil:
		return "", err
	case !info.Mode().IsRegular():
		return "", errors.New("it is not a regular file")
	case info.Size() > git.MaxFileSize:
		return "", git.ErrTooLarge
	}
	data, err := os.ReadFile(name)
	return string(data), err
}
