package fix

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
)

func folderWith(t *testing.T, texts map[string]string) string {
	root := t.TempDir()
	for name, text := range texts {
		if err := os.WriteFile(filepath.Join(root, name), []byte(text), 0o750); err != nil {
			t.Fatal(err)
		}
	}
	return root
}

func expectFolder(t *testing.T, root string, want map[string]string) {
	t.Helper()
	if entries, _ := os.ReadDir(root); len(entries) != len(want) {
		t.Errorf("the folder holds %v", entries)
	}
	for name, text := range want {
		if got, _ := os.ReadFile(filepath.Join(root, name)); string(got) != text {
			t.Errorf("%s holds %q, want %q", name, got, text)
		}
	}
}

func TestWriteKeepsModeAndLineEndings(t *testing.T) {
	root := folderWith(t, map[string]string{"a": "one\r\n"})
	before, _ := os.Stat(filepath.Join(root, "a"))
	if err := Write(root, []Rewrite{{Path: "a", Before: "one\n", After: "one\ntwo\n"}, {Path: "b", After: "new\n", Created: true}}); err != nil {
		t.Fatal(err)
	}
	expectFolder(t, root, map[string]string{"a": "one\r\ntwo\r\n", "b": "new\n"})
	if after, _ := os.Stat(filepath.Join(root, "a")); after.Mode() != before.Mode() {
		t.Errorf("the mode went from %v to %v", before.Mode(), after.Mode())
	}
}

func TestWriteLeavesAllAloneIfOneChanged(t *testing.T) {
	texts := map[string]string{"a": "one\n", "b": "edited meanwhile\n"}
	root := folderWith(t, texts)
	err := Write(root, []Rewrite{{Path: "a", Before: "one\n", After: "1\n"}, {Path: "b", Before: "two\n", After: "2\n"}})
	if !errors.Is(err, ErrChanged) {
		t.Errorf("got %v", err)
	}
	expectFolder(t, root, texts)
}
