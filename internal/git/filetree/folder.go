package filetree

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
		entries[i] = entry{DirEntry: sweep.DirEntry{Name: child.Name(), Dir: child.IsDir()}, link: child.Type() == fs.ModeSymlink}
	}
	return entries, err
}

// read goes through a root, so that not even a folder that has just become a link leads outside.
func (f folder) read(name string, self entry) (string, error) {
	root, err := os.OpenRoot(string(f))
	if err != nil {
		return "", err
	}
	defer func() { _ = root.Close() }() // it was only read
	if self.link {
		return root.Readlink(name)
	}
	return readRegular(name, root.Stat, root.ReadFile)
}

// ReadFile reads a regular file within the size limit.
func ReadFile(name string) (string, error) { return readRegular(name, os.Stat, os.ReadFile) }

func readRegular(name string, stat func(string) (fs.FileInfo, error), read func(string) ([]byte, error)) (string, error) {
	info, err := stat(name)
	switch {
	case err != nil:
		return "", err
	case !info.Mode().IsRegular():
		return "", errors.New("it is not a regular file")
	case info.Size() > git.MaxFileSize:
		return "", git.ErrTooLarge
	}
	data, err := read(name)
	return string(data), err
}
