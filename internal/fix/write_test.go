package fix

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"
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
	if !errors.Is(err, errChanged) {
		t.Errorf("got %v", err)
	}
	expectFolder(t, root, texts)
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestOneOfConcurrentWritersWins(t *testing.T) {
	for round := range 20 {
		before := ""
		texts := map[string]string{}
		if round%2 == 0 {
			before = "old\n"
			texts["a"] = "old\n"
		}
		root := folderWith(t, texts)
		results := make([]error, 6)
		var writers sync.WaitGroup
		for i := range results {
			writers.Go(func() {
				results[i] = Write(root, []Rewrite{{Path: "a", Before: before, After: fmt.Sprint(i), Created: before == ""}})
			})
		}
		writers.Wait()
		winners := 0
		for i, err := range results {
			if err == nil {
				winners++
				expectFolder(t, root, map[string]string{"a": fmt.Sprint(i)})
			} else if !errors.Is(err, errChanged) {
				t.Error(err)
			}
		}
		if winners != 1 {
			t.Fatalf("%d writers succeeded", winners)
		}
	}
}

func TestLockHoldsUnderAnyRootUntilReleased(t *testing.T) {
	root := t.TempDir()
	must(t, os.Mkdir(filepath.Join(root, "sub"), 0o755))
	unlock, err := lockFolders(root, []Rewrite{{Path: "sub/a"}, {Path: "sub/b"}}, lockTimeout)
	must(t, err)
	inner := filepath.Join(root, "sub")
	if _, err := lockFolders(inner, []Rewrite{{Path: "a"}}, 20*time.Millisecond); err == nil || !strings.Contains(err.Error(), "another process") {
		t.Errorf("got %v", err)
	}
	unlock()
	must(t, Write(inner, []Rewrite{{Path: "a", After: "new", Created: true}}))
	expectFolder(t, inner, map[string]string{"a": "new"})
}

func TestWriteRefusesWhatCameOrWent(t *testing.T) {
	texts := map[string]string{"empty": "", "a": "one\n", "link": "one\n", "dangling": ""}
	root := folderWith(t, map[string]string{"empty": "", "a": "one\n"})
	must(t, os.Symlink("a", filepath.Join(root, "link")))
	must(t, os.Symlink("nowhere", filepath.Join(root, "dangling")))
	rewrites := []Rewrite{
		{Path: "empty", Created: true},
		{Path: "gone", Before: "one\n"},
		{Path: "link", Before: "one\n"},
		{Path: "dangling", Created: true},
	}
	for _, r := range rewrites {
		r.After = "new\n"
		if err := Write(root, []Rewrite{r}); !errors.Is(err, errChanged) {
			t.Errorf("%s: got %v", r.Path, err)
		}
	}
	expectFolder(t, root, texts)
}

func TestWriteStaysInside(t *testing.T) {
	texts := map[string]string{"a": "one\n"}
	root := t.TempDir()
	outside := folderWith(t, texts)
	must(t, os.Symlink(outside, filepath.Join(root, "sub")))
	if err := Write(root, []Rewrite{{Path: "sub/a", Before: "one\n", After: "two\n"}}); err == nil {
		t.Error("a link was followed")
	}
	// The base of a check may be a copy made of hard links, which a write must not change.
	must(t, os.Link(filepath.Join(outside, "a"), filepath.Join(root, "a")))
	must(t, Write(root, []Rewrite{{Path: "a", Before: "one\n", After: "two\n"}}))
	expectFolder(t, outside, texts)
}

func TestOneFileUnderTwoNames(t *testing.T) {
	root := folderWith(t, map[string]string{"a": "one\n"})
	first := Rewrite{Path: "a", Before: "one\n", After: "1\n"}
	second := Rewrite{Path: "a", Before: "one\n", After: "2\n"}
	if err := Write(root, []Rewrite{first, second}); err == nil || !strings.Contains(err.Error(), "two names") {
		t.Errorf("got %v", err)
	}
	must(t, Write(root, []Rewrite{first, first}))
	expectFolder(t, root, map[string]string{"a": "1\n"})
}

func TestLateFailurePutsFilesBack(t *testing.T) {
	dir := folderWith(t, map[string]string{"a": "one\r\nmixed\n", "c": "three\n"})
	root, err := os.OpenRoot(dir)
	must(t, err)
	defer func() { must(t, root.Close()) }()
	var temps []*tempFile
	rewrites := []Rewrite{
		{Path: "a", Before: "one\nmixed\n", After: "1\n"},
		{Path: "b", After: "2\n", Created: true},
		{Path: "c", Before: "three\n", After: "3\n"},
	}
	for _, r := range rewrites {
		d, err := newTempFile(root, r)
		must(t, err)
		temps = append(temps, d)
	}
	must(t, root.WriteFile("c", []byte("saved by an editor\n"), 0o644))
	if err := placeAll(temps, nil); !errors.Is(err, errChanged) {
		t.Errorf("got %v", err)
	}
	for _, d := range temps {
		d.discard()
	}
	expectFolder(t, dir, map[string]string{"a": "one\r\nmixed\n", "c": "saved by an editor\n"})
}

func TestUndoSparesALaterEdit(t *testing.T) {
	root := folderWith(t, map[string]string{"a": "one\n"})
	err := writeThen(root, []Rewrite{{Path: "a", Before: "one\n", After: "1\n"}}, func() error {
		must(t, os.WriteFile(filepath.Join(root, "a"), []byte("later\n"), 0o644))
		return errors.New("the last step failed")
	})
	if err == nil || !strings.Contains(err.Error(), "a was rewritten and cannot be put back") {
		t.Errorf("got %v", err)
	}
	expectFolder(t, root, map[string]string{"a": "later\n"})
}

func TestWriteClearsUpAfterAKilledRun(t *testing.T) {
	dir := folderWith(t, map[string]string{"a": "one\n", ".sweeplint-notes.tmp": "the user's"})
	root, err := os.OpenRoot(dir)
	must(t, err)
	r := Rewrite{Path: "a", Before: "one\n", After: "1\n"}
	_, err = newTempFile(root, r)
	must(t, errors.Join(err, root.Close()))
	must(t, Write(dir, []Rewrite{r}))
	expectFolder(t, dir, map[string]string{"a": "1\n", ".sweeplint-notes.tmp": "the user's"})
}
