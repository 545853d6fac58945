package sweep_test

import (
	"fmt"
	"strings"
	"testing"
)

// originOf returns the path of the deleted file that benchmarks/new/r.yaml comes from. Each word of a text is a line.
func originOf(t *testing.T, deleted testRepo, text string) string {
	t.Helper()
	lines := func(words string) string { return strings.ReplaceAll(words, " ", "\n") + "\n" }
	before := testRepo{"benchmarks/edited.yaml": lines(text)}
	for name, words := range deleted {
		before["benchmarks/"+name+".yaml"] = lines(words)
	}
	change := changeOfFiles(t, testRepo{masterPath: "{}"}, before, testRepo{"benchmarks/edited.yaml": "", "benchmarks/new/r.yaml": lines(text)})
	if old := change.BaseFile(change.Head.File("benchmarks/new/r.yaml")); old != nil {
		return strings.TrimSuffix(strings.TrimPrefix(old.Path, "benchmarks/"), ".yaml")
	}
	return ""
}

func TestAMovedFileComesFromTheMostAlike(t *testing.T) {
	for _, c := range []struct {
		name       string
		deleted    testRepo
		text, want string
	}{
		{"a file that stays is no origin", nil, "1 2", ""},
		{"the same text beats the same lines", testRepo{"a": "2 1", "b": "1 2"}, "1 2", "b"},
		{"two with the same text beat the same lines", testRepo{"a": "2 1", "b": "1 2", "c": "1 2"}, "1 2", "b"},
		{"of two with the same text, the name wins", testRepo{"a": "1 2", "r": "1 2"}, "1 2", "r"},
		{"of two as alike, the name wins", testRepo{"a": "1 2 x y", "r": "3 4 x y", "z/r": "x"}, "1 2 3 4", "r"},
		{"the name does not beat more lines", testRepo{"a": "1 2 3 x", "r": "1 2 x y"}, "1 2 3 4", "a"},
		{"another file has all of its lines too", testRepo{"a": "1 2 3 w x y z", "b": "1 2 3 x"}, "1 2 3 4", "b"},
		{"the name is not enough", testRepo{"r": "1 x y z"}, "1 2 3 4", ""},
		{"half of a longer old file", testRepo{"a": "1 2 3 4"}, "1 2", "a"},
		{"less than half of a longer old file", testRepo{"a": "1 2 3 4 5"}, "1 2", ""},
		{"less than half of a longer new file", testRepo{"a": "1 2"}, "1 2 3 4 5", ""},
		{"a repeated line counts as often as both have it", testRepo{"a": "1 x y z"}, "1 1 1 1", ""},
	} {
		if got := originOf(t, c.deleted, c.text); got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func TestRareLinesFindTheOriginAmongManyFiles(t *testing.T) {
	deleted := testRepo{"z": "header rare rare rare"}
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
