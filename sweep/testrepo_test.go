package sweep_test

import (
	"errors"
	"slices"

	"github.com/sweeplint/sweeplint/internal/support/wildcard"
	"github.com/sweeplint/sweeplint/sweep"
)

// afterEdits applies edits that are in file order.
func afterEdits(text string, edits []sweep.Edit) string {
	for _, edit := range slices.Backward(edits) {
		text = text[:edit.At.Start] + edit.Text + text[edit.At.End:]
	}
	return text
}

// failingFiles cannot read or list the paths that fit a pattern.
type failingFiles struct {
	sweep.Files
	pattern string
}

func (f failingFiles) Read(name string) (string, error) {
	if wildcard.Match(f.pattern, name) {
		return "", errors.New("cannot read " + name)
	}
	return f.Files.Read(name)
}

func (f failingFiles) List(dir string) ([]sweep.DirEntry, error) {
	if wildcard.Match(f.pattern, dir) {
		return nil, errors.New("cannot list " + dir)
	}
	return f.Files.List(dir)
}
