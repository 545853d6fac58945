package diff_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/sweeplint/sweeplint/internal/sweeptest"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/sweep/diff"
)

// originOf returns the path of the deleted file that benchmarks/new/r.yaml comes from. Each word of a text is a line.
func originOf(t *testing.T, deleted sweeptest.Repo, text string) string {
	t.Helper()
	lines := func(words string) string { return strings.ReplaceAll(words, " ", "\n") + "\n" }
	before := sweeptest.Repo{"benchmarks/edited.yaml": lines(text)}
	for name, words := range deleted {
		before["benchmarks/"+name+".yaml"] = lines(words)
	}
	change := changeOfFiles(
		t,
		sweeptest.Repo{sweeptest.MasterPath: "{}"},
		before,
		sweeptest.Repo{"benchmarks/edited.yaml": "", "benchmarks/new/r.yaml": lines(text)},
	)
	if old := change.BaseFile(change.Head.File("benchmarks/new/r.yaml")); old != nil {
		return strings.TrimSuffix(strings.TrimPrefix(old.Path, "benchmarks/"), ".yaml")
	}
	return ""
}

func TestAMovedFileComesFromTheMostAlike(t *testing.T) {
	for _, c := range []struct {
		name       string
		deleted    sweeptest.Repo
		text, want string
	}{
		{"a file that stays is no origin", nil, "1 2", ""},
		{"the same text beats the same lines", sweeptest.Repo{"a": "2 1", "b": "1 2"}, "1 2", "b"},
		{"two with the same text beat the same lines", sweeptest.Repo{"a": "2 1", "b": "1 2", "c": "1 2"}, "1 2", "b"},
		{"of two with the same text, the name wins", sweeptest.Repo{"a": "1 2", "r": "1 2"}, "1 2", "r"},
		{"of two as alike, the name wins", sweeptest.Repo{"a": "1 2 x y", "r": "3 4 x y", "z/r": "x"}, "1 2 3 4", "r"},
		{"the name does not beat more lines", sweeptest.Repo{"a": "1 2 3 x", "r": "1 2 x y"}, "1 2 3 4", "a"},
		{"another file has all of its lines too", sweeptest.Repo{"a": "1 2 3 w x y z", "b": "1 2 3 x"}, "1 2 3 4", "b"},
		{"the name is not enough", sweeptest.Repo{"r": "1 x y z"}, "1 2 3 4", ""},
		{"half of a longer old file", sweeptest.Repo{"a": "1 2 3 4"}, "1 2", "a"},
		{"less than half of a longer old file", sweeptest.Repo{"a": "1 2 3 4 5"}, "1 2", ""},
		{"less than half of a longer new file", sweeptest.Repo{"a": "1 2"}, "1 2 3 4 5", ""},
		{"a repeated line counts as often as both have it", sweeptest.Repo{"a": "1 x y z"}, "1 1 1 1", ""},
	} {
		if got := originOf(t, c.deleted, c.text); got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func TestRareLinesFindTheOriginAmongManyFiles(t *testing.T) {
	deleted := sweeptest.Repo{"z": "header rare rare rare"}
	for i := range 30 {
		deleted[fmt.Sprint("a", i)] = "header x y z"
	}
	if got := originOf(t, deleted, "header rare rare new"); got != "z" {
		t.Errorf("got %q", got)
	}
	// A line that one file repeats is still rare.
	deleted["z"] = "header" + strings.Repeat(" rare", 40)
	if got := originOf(t, deleted, deleted["z"]+" new"); got != "z" {
		t.Errorf("with a repeated line, got %q", got)
	}
}

func TestMovedFilesAreFoundInTheBase(t *testing.T) {
	load := func(texts map[string]string) *sweep.Snapshot {
		files := sweeptest.Repo{"configs/nvidia-master.yaml": "{}"}
		for name, text := range texts {
			files["benchmarks/"+name+".yaml"] = strings.ReplaceAll(text, " ", "\n") + "\n"
		}
		return files.Load(t)
	}
	change := diff.Compare(
		load(map[string]string{"old/a": "t t", "old/b": "t t", "old/c": "1 2 3 4", "old/d": "1 2 5 6", "old/e": "e f", "kept": "k l"}),
		load(map[string]string{
			"new/b": "t t", "new/twin": "t t", "new/near": "1 2 5 7", "new/d": "1 2 8 9", "new/same": "e f",
			"new/far": "1 x y z", "new/copy": "k l", "kept": "k l",
		}),
		nil)
	for name, want := range map[string]string{
		"new/b": "old/b", "new/twin": "old/a", "new/near": "old/d", "new/d": "old/d", "new/same": "old/e",
		"new/far": "", "new/copy": "", "kept": "kept",
	} {
		got := ""
		if old := change.BaseFile(change.Head.File("benchmarks/" + name + ".yaml")); old != nil {
			got = strings.TrimSuffix(strings.TrimPrefix(old.Path, "benchmarks/"), ".yaml")
		}
		if got != want {
			t.Errorf("%s comes from %q, want %q", name, got, want)
		}
	}
}
