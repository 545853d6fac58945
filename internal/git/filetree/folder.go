package filetree

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/sweeplint/sweeplint/internal/git"
)

// Folder returns the files on disk below dir. It does not use git.
func Folder(dir string) *Tree { return newTree(diskSource(dir), "") }

// A diskSource reads the files below a folder on disk.
type diskSource string

func (d diskSource) list(dir string, _ entry) ([]entry, error) {
	children, err := os.ReadDir(filepath.Join(string(d), dir))
	entries := make([]entry, len(children))
	for i, child := range children {
		entries[i].Name = child.Name()
		entries[i].Dir = child.IsDir()
		entries[i].link = child.Type() == fs.ModeSymlink
	}
	return entries, err
}

// read opens the file through os.Root, which stays inside the repository even if a folder has just been replaced with a link.
func (d diskSource) read(name string, self entry) (string, error) {
	root, err := os.OpenRoot(string(d))
	if err != nil {
		return "", err
	}
	defer func() { _ = root.Close() }() // closing a folder that was only read cannot lose data
	if self.link {
		return root.Readlink(name)
	}
	return readRegular(name, root.Stat, root.ReadFile)
}

// ReadFile reads a regular file, and refuses a file that is larger than git.MaxFileSize.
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
