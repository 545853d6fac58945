// Package pyindex looks up the classes, functions, constants and types in the Python files of one commit.
//
// It resolves no import: a name means the definition in the file that uses the name, or else the only other definition.
// Whatever is ambiguous or computed is reported as not found or as incomplete, so that nothing is judged by a guess.
package pyindex

import (
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/internal/learn/python"
	"github.com/sweeplint/sweeplint/internal/support/wording"
)

// An Index is the Python files of one commit.
type Index struct {
	// Files are parsed, and in the order of their paths.
	Files   []*File
	reserve reserve

	classFields map[string]classFields
}

// New returns an empty index.
func New() *Index {
	return &Index{reserve: reserve{}, classFields: map[string]classFields{}}
}

// Add parses a file, and makes its definitions known to every look-up.
func (x *Index) Add(path string, text []byte) {
	byPath := func(f *File, path string) int { return strings.Compare(f.Path, path) }
	at, _ := slices.BinarySearchFunc(x.Files, path, byPath)
	x.Files = slices.Insert(x.Files, at, newFile(path, python.Parse(string(text))))
}

// Under returns the files whose path starts with any of the prefixes.
func (x *Index) Under(prefixes ...string) []*File {
	return slices.DeleteFunc(slices.Clone(x.Files), func(f *File) bool { return !wording.HasAnyPrefix(f.Path, prefixes...) })
}

// definer returns the file that defines a name: the file that uses the name, or else the only other file with that definition.
func definer(files []*File, user *File, has func(*File) bool) *File {
	if user != nil && has(user) {
		return user
	}
	first := slices.IndexFunc(files, has)
	if first < 0 || slices.ContainsFunc(files[first+1:], has) {
		return nil
	}
	return files[first]
}
