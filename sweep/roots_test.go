package sweep_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/sweeplint/sweeplint/internal/git/filetree"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/sweep/diff"
)

// projectsAt returns a loader for a repository with a project in each of the folders.
func projectsAt(folders string) func(root string) (*sweep.Snapshot, error) {
	texts := map[string]string{}
	for folder := range strings.FieldsSeq(folders) {
		prefix := strings.TrimPrefix(folder+"/", "./")
		texts[prefix+"perf-changelog.yaml"], texts[prefix+"configs/a-master.yaml"] = "[]", "{}"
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

func TestStraysAreChangedCopiesOfTheProjectsFiles(t *testing.T) {
	base := testRepo{"e2e/perf-changelog.yaml": "[]", "e2e/configs/a-master.yaml": "{}", "kept/perf-changelog.yaml": "[]"}
	for _, c := range []struct {
		name  string
		edits testRepo
		want  string
	}{
		{"the project's own files", testRepo{"e2e/perf-changelog.yaml": "[a]", "e2e/configs/a-master.yaml": "a: {}"}, "[]"},
		{"a changelog at the top", emptyFilesAt("perf-changelog.yaml"), "[perf-changelog.yaml]"},
		{"an edited copy", emptyFilesAt("kept/perf-changelog.yaml"), "[kept/perf-changelog.yaml]"},
		{"a file beside an untouched copy", emptyFilesAt("kept/other"), "[]"},
		{"masters of the same name", emptyFilesAt(".github/configs/a-master.yaml x/configs/a-master.yaml"), "[.github/configs/a-master.yaml x/configs/a-master.yaml]"},
		{"a master of another name", emptyFilesAt("x/configs/b-master.yaml"), "[]"},
		{"a hidden folder", emptyFilesAt(".old/perf-changelog.yaml"), "[]"},
		{"links to the project's files", testRepo{"perf-changelog.yaml": "-> e2e/perf-changelog.yaml", "x/configs/a-master.yaml": "-> ../../e2e/configs/a-master.yaml"}, "[]"},
		{"a link to nothing", testRepo{"perf-changelog.yaml": "-> nothing"}, "[]"},
	} {
		head := base.with(c.edits)
		for _, sides := range [][2]sweep.Files{{base.tree(t), head.tree(t)}, {base.committed(t), head.committed(t)}} {
			if got := fmt.Sprint(diff.Compare(snapshotOfFiles(t, sides[0]), snapshotOfFiles(t, sides[1]), nil).Strays()); got != c.want {
				t.Errorf("%s in %T: got %s, want %s", c.name, sides[1], got, c.want)
			}
		}
	}
}

func TestAConfiguredProjectHasNoStrays(t *testing.T) {
	head, err := sweep.Load(emptyFilesAt("a/perf-changelog.yaml b/perf-changelog.yaml").tree(t), sweep.Layout{Changelog: "a/perf-changelog.yaml"}, nil)
	if err != nil {
		t.Fatal(err)
	}
	if got := diff.Compare(emptyFilesAt("a/perf-changelog.yaml").load(t), head, nil).Strays(); got != nil {
		t.Errorf("got %v", got)
	}
}
