package sweep_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/sweeplint/sweeplint/internal/git/filetree"
	"github.com/sweeplint/sweeplint/sweep"
)

// projectsAt returns a loader for a repository with a project in each of the folders.
func projectsAt(folders string) func(root string) (*sweep.Snapshot, error) {
	texts := map[string]string{}
	for folder := range strings.FieldsSeq(folders) {
		prefix := strings.TrimPrefix(folder+"/", "./")
		texts[prefix+"perf-changelog.yaml"] = "[]"
		texts[prefix+"configs/a-master.yaml"] = "{}"
	}
	return func(root string) (*sweep.Snapshot, error) {
		return sweep.Load(filetree.Memory(texts), sweep.Layout{Root: root}, nil)
	}
}

func TestBothSidesTakeTheBasesRoot(t *testing.T) {
	for _, c := range []struct{ name, base, head, want string }{
		{"a copy at the top", "e2e", ". e2e", "e2e e2e"},
		{"a copy beside it", "e2e", "copy e2e", "e2e e2e"},
		{"a copy is deleted", "copy e2e", "e2e", "e2e e2e"},
		{"a move", ".", "e2e", ". e2e"},
		{"a first project", "", "e2e", ". e2e"},
		{"two first projects", "", "a b", "both a/ and b/"},
		{"two projects throughout", "a b", "a b", "both a/ and b/"},
		{"two projects give way to a third", "a b", "c", "in the base: both a/ and b/"},
	} {
		var got string
		if base, head, err := sweep.LoadSides(projectsAt(c.base), projectsAt(c.head)); err != nil {
			got = err.Error()
		} else {
			got = base.Root + " " + head.Root
		}
		if !strings.HasPrefix(got, c.want) {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func TestOnlyAnAmbiguousSideIsLoadedAgain(t *testing.T) {
	unreadable := func(root string) (*sweep.Snapshot, error) {
		if root != "" {
			t.Errorf("a side that cannot be read is loaded again at %s", root)
		}
		return nil, errors.New("unreadable")
	}
	if _, _, err := sweep.LoadSides(unreadable, projectsAt("e2e")); fmt.Sprint(err) != "in the base: unreadable" {
		t.Errorf("an unreadable base gives %v", err)
	}
	if _, _, err := sweep.LoadSides(projectsAt("e2e"), unreadable); fmt.Sprint(err) != "unreadable" {
		t.Errorf("an unreadable head gives %v", err)
	}
}
