package diff_test

import (
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/sweeplint/sweeplint/internal/git/filetree"
	"github.com/sweeplint/sweeplint/internal/sweeptest"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/sweep/diff"
)

func TestChangedFilesByPattern(t *testing.T) {
	change := changeOfFiles(t, sweeptest.Repo{"e2e/perf-changelog.yaml": "", "e2e/d/same": "1"},
		sweeptest.Repo{"e2e/d/edited": "1", "e2e/d/deep/gone": "", "e2e/d/swap": "1", "e2e/dx/edited": "1", "e2e/.git/x": "1", "top": "1"},
		sweeptest.Repo{"e2e/d/edited": "2", "e2e/d/new/added": "", "e2e/d/swap/in": "1", "e2e/dx/edited": "2", "e2e/.git/x": "2", "top": "2"})
	for patterns, want := range map[string]string{
		"*":                 "d/deep/gone d/edited d/new/added d/swap d/swap/in dx/edited",
		"d/*":               "d/deep/gone d/edited d/new/added d/swap d/swap/in",
		"d*/edited":         "d/edited dx/edited",
		"dx/* *edited":      "d/edited dx/edited",
		"d/new/added":       "d/new/added",
		"d/same d/new top":  "",
		"/top /e2e/d/edit*": "/e2e/d/edited /top",
	} {
		if got := strings.Join(change.Files(strings.Fields(patterns)...), " "); got != want {
			t.Errorf("%s gives %q, want %q", patterns, got, want)
		}
	}
}

// watchedFiles gives entries the IDs in a table, and records what is listed or read below w/.
type watchedFiles struct {
	sweep.Files
	ids     map[string]string
	touched chan<- string
}

func (w watchedFiles) touch(name string) {
	if strings.HasPrefix(name, "w/") {
		w.touched <- name
	}
}

func (w watchedFiles) Read(name string) (string, error) {
	w.touch(name)
	return w.Files.Read(name)
}

func (w watchedFiles) List(dir string) ([]sweep.DirEntry, error) {
	w.touch(dir)
	entries, err := w.Files.List(dir)
	for i, entry := range entries {
		entries[i].ID = w.ids[path.Join(dir, entry.Name)]
	}
	return entries, err
}

func TestIDsAndPatternsSpareReading(t *testing.T) {
	touched := make(chan string, 100)
	load := func(text string, ids map[string]string) *sweep.Snapshot {
		files := filetree.Memory(sweeptest.Repo{
			sweeptest.MasterPath:  "{}",
			"perf-changelog.yaml": "",
			"w/in/same/a":         "1",
			"w/in/edited":         text,
			"w/in/old-id":         "1",
			"w/in/new-id":         "1",
			"w/in/no-id":          text,
			"w/plain-too/a":       text,
			"w/other/a":           text,
		})
		side, err := sweep.Load(watchedFiles{files, ids, touched}, sweep.Layout{}, nil)
		if err != nil {
			t.Fatal(err)
		}
		return side
	}
	change := diff.Compare(
		load("1", map[string]string{"w/in/same": "s", "w/in/edited": "e1", "w/in/old-id": "o"}),
		load("2", map[string]string{"w/in/same": "s", "w/in/edited": "e2", "w/in/new-id": "n"}), nil)
	if got := change.Files("w/in/*", "w/plain"); !slices.Equal(got, []string{"w/in/edited", "w/in/no-id"}) {
		t.Errorf("the changed files are %q", got)
	}
	close(touched)
	for name := range touched {
		if !slices.Contains([]string{"w/in", "w/in/old-id", "w/in/new-id", "w/in/no-id"}, name) {
			t.Errorf("%s was looked into", name)
		}
	}
}

func TestAFileChangesWithTheTargetOfItsLink(t *testing.T) {
	load := func(text string) *sweep.Snapshot {
		return sweeptest.Repo{"target": text, "benchmarks/link.sh": "-> ../target"}.Load(t)
	}
	change := diff.Compare(load("1"), load("2"), nil)
	scripts := change.Files("*.sh")
	others := change.Files("*.py")
	if !slices.Equal(scripts, []string{"benchmarks/link.sh"}) || len(others) > 0 {
		t.Errorf("*.sh gives %q, and *.py gives %q", scripts, others)
	}
}

func TestOnlyANewlyBrokenRecipeIsUnparsed(t *testing.T) {
	const sound, broken = "a: 1\n", "a: b: c\n"
	for _, name := range []string{"benchmarks/multi_node/srt-slurm-recipes/r.yaml", "configs/srt-recipes/agentic.yaml"} {
		for _, c := range []struct {
			before, after sweeptest.Repo
			want          bool
		}{
			{sweeptest.Repo{name: sound}, sweeptest.Repo{name: broken}, true},
			{sweeptest.Repo{name: sound}, sweeptest.Repo{name: "a: 2\n"}, false},
			{sweeptest.Repo{name: broken}, sweeptest.Repo{name: broken + "d: 1\n"}, false},
			{sweeptest.Repo{name: broken}, sweeptest.Repo{name: sound}, false},
			{nil, sweeptest.Repo{name: broken}, false},
			{sweeptest.Repo{name: sound}, nil, false},
		} {
			if err := changeOfFiles(t, sweeptest.Repo{sweeptest.MasterPath: "{}"}, c.before, c.after).UnparsedRecipe(); (err != nil) != c.want {
				t.Errorf("%q to %q gives %v", c.before, c.after, err)
			}
		}
	}
}

func TestFilesAreFollowedThroughAMoveOfTheTree(t *testing.T) {
	change := changeOfFiles(t, nil,
		sweeptest.Repo{"perf-changelog.yaml": "", ".github/configs/a-master.yaml": "{}", ".github/configs/runners.yaml": "{}", "kept": "1", "gone": "1"},
		sweeptest.Repo{
			"e2e/perf-changelog.yaml": "", "e2e/configs/a-master.yaml": "{}", "e2e/configs/b-master.yaml": "{}",
			"e2e/configs/runners.yaml": "{}", "e2e/kept": "2", "e2e/new": "1",
		})
	for name, want := range map[string]string{
		"perf-changelog.yaml": "perf-changelog.yaml", "configs/a-master.yaml": ".github/configs/a-master.yaml", "configs/runners.yaml": ".github/configs/runners.yaml",
		"kept": "kept", "configs/b-master.yaml": "", "new": "",
	} {
		if got := change.BaseFile(change.Head.ProjectFile(name)); got != change.Base.File(want) {
			t.Errorf("%s does not come from %q", name, want)
		}
	}
	for name, want := range map[string]bool{"e2e/gone": true, "e2e/kept": false, "e2e/never": false} {
		if got := change.Deletes(name); got != want {
			t.Errorf("Deletes(%s) = %t", name, got)
		}
	}
}

func TestFilesOutsideTheProjectDoNotMoveWithIt(t *testing.T) {
	base := sweeptest.EmptyFilesAt("old/perf-changelog.yaml old/inside outside").Load(t)
	change := diff.Compare(base, sweeptest.EmptyFilesAt("new/perf-changelog.yaml").Load(t), nil)
	for name, want := range map[string]bool{"new/inside": true, "outside": true, "inside": false, "new/outside": false} {
		if got := change.Deletes(name); got != want {
			t.Errorf("%s is deleted: %t", name, got)
		}
	}
}
