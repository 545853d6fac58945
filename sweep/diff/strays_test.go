package diff_test

import (
	"fmt"
	"testing"

	"github.com/sweeplint/sweeplint/internal/sweeptest"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/sweep/diff"
)

func TestStraysAreChangedCopiesOfTheProjectsFiles(t *testing.T) {
	base := sweeptest.Repo{"e2e/perf-changelog.yaml": "[]", "e2e/configs/a-master.yaml": "{}", "kept/perf-changelog.yaml": "[]"}
	for _, c := range []struct {
		name  string
		edits sweeptest.Repo
		want  string
	}{
		{"the project's own files", sweeptest.Repo{"e2e/perf-changelog.yaml": "[a]", "e2e/configs/a-master.yaml": "a: {}"}, "[]"},
		{"a changelog at the top", sweeptest.EmptyFilesAt("perf-changelog.yaml"), "[perf-changelog.yaml]"},
		{"an edited copy", sweeptest.EmptyFilesAt("kept/perf-changelog.yaml"), "[kept/perf-changelog.yaml]"},
		{"a file beside an untouched copy", sweeptest.EmptyFilesAt("kept/other"), "[]"},
		{"masters of the same name", sweeptest.EmptyFilesAt(".github/configs/a-master.yaml x/configs/a-master.yaml"), "[.github/configs/a-master.yaml x/configs/a-master.yaml]"},
		{"a master of another name", sweeptest.EmptyFilesAt("x/configs/b-master.yaml"), "[]"},
		{"a hidden folder", sweeptest.EmptyFilesAt(".old/perf-changelog.yaml"), "[]"},
		{"links to the project's files", sweeptest.Repo{"perf-changelog.yaml": "-> e2e/perf-changelog.yaml", "x/configs/a-master.yaml": "-> ../../e2e/configs/a-master.yaml"}, "[]"},
		{"a link to nothing", sweeptest.Repo{"perf-changelog.yaml": "-> nothing"}, "[]"},
	} {
		head := base.With(c.edits)
		for _, sides := range [][2]sweep.Files{{base.Tree(t), head.Tree(t)}, {committed(t, base), committed(t, head)}} {
			if got := fmt.Sprint(diff.Compare(sweeptest.Load(t, sides[0]), sweeptest.Load(t, sides[1]), nil).Strays()); got != c.want {
				t.Errorf("%s in %T: got %s, want %s", c.name, sides[1], got, c.want)
			}
		}
	}
}

func TestAConfiguredProjectHasNoStrays(t *testing.T) {
	head, err := sweep.Load(
		sweeptest.EmptyFilesAt("a/perf-changelog.yaml b/perf-changelog.yaml").Tree(t),
		sweep.Layout{Changelog: "a/perf-changelog.yaml"},
		nil,
	)
	if err != nil {
		t.Fatal(err)
	}
	if got := diff.Compare(sweeptest.EmptyFilesAt("a/perf-changelog.yaml").Load(t), head, nil).Strays(); got != nil {
		t.Errorf("got %v", got)
	}
}
