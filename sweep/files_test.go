package sweep_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/sweeplint/sweeplint/internal/git/filetree"
	"github.com/sweeplint/sweeplint/internal/sweeptest"
	"github.com/sweeplint/sweeplint/sweep"
)

// foundFiles writes the root and the files that Load finds, or its error.
func foundFiles(files sweep.Files, layout sweep.Layout) string {
	side, err := sweep.Load(files, layout, nil)
	if err != nil {
		return err.Error()
	}
	found := []string{side.Root + ":"}
	if side.HasChangelog {
		found = append(found, side.Changelog.Path)
	}
	for _, master := range side.Masters {
		found = append(found, master.Path)
	}
	if side.RunnersFile != nil {
		found = append(found, side.RunnersFile.Path)
	}
	return strings.Join(found, " ")
}

func TestWhichFolderIsTheRoot(t *testing.T) {
	short := strings.NewReplacer("LOG", "perf-changelog.yaml", "MASTER", "configs/a-master.yaml")
	for _, c := range []struct{ name, paths, preferred, want string }{
		{"nothing anywhere", "a/x b/x", "", "."},
		{"a changelog beats masters", "a/MASTER a/configs/b-master.yaml a/configs/c-master.yaml b/LOG", "", "b"},
		{"both beat a changelog at the top", "LOG a/LOG a/MASTER", "", "a"},
		{"the top wins a tie", "LOG a/LOG b/LOG", "", "."},
		{"a better folder ends a tie", "a/LOG b/LOG c/LOG c/MASTER", "", "c"},
		{"hidden folders do not count", ".old/LOG .old/MASTER a/MASTER", "", "a"},
		{"two levels down is too deep", "a/b/LOG", "", "."},
		{"the preferred folder needs only a master", "LOG MASTER a/MASTER", "a", "a"},
		{"an empty preferred folder is passed over", "a/x b/LOG", "a", "b"},
	} {
		got := foundFiles(sweeptest.EmptyFilesAt(short.Replace(c.paths)).Tree(t), sweep.Layout{Root: c.preferred})
		if !strings.HasPrefix(got, c.want+":") {
			t.Errorf("%s: got %s, want the root %s", c.name, got, c.want)
		}
	}
}

func TestALinkToTheRootIsNoSecondRoot(t *testing.T) {
	repo := sweeptest.Repo{"a/perf-changelog.yaml": "", "old": "-> a"}
	if got := foundFiles(repo.Tree(t), sweep.Layout{}); got != "a: a/perf-changelog.yaml" {
		t.Errorf("got %s", got)
	}
}

func TestLayoutNamesTheFiles(t *testing.T) {
	files := sweeptest.EmptyFilesAt("a/log.yaml a/configs/x-master.yaml a/configs/runners.yaml a/hosts.yaml ab/log.yaml ab/m.yaml ab/runners.yaml ab/hosts.yaml").Tree(t)
	const narrow = ", and a project has only one; narrow that pattern in .sweeplint.yaml"
	for _, c := range []struct {
		layout sweep.Layout
		want   string
	}{
		{sweep.Layout{Changelog: "a/l*.yaml"}, "a: a/log.yaml a/configs/x-master.yaml a/configs/runners.yaml"},
		{sweep.Layout{Changelog: "c/log.yaml"}, "c:"},
		{sweep.Layout{Changelog: "*/log.yaml", Root: "ab"}, "ab: ab/log.yaml"},
		{sweep.Layout{Changelog: "*/log.yaml"}, "files.changelog fits both a/log.yaml and ab/log.yaml" + narrow},
		{sweep.Layout{Changelog: "a/*.yaml", Root: "a"}, "files.changelog fits both a/hosts.yaml and a/log.yaml" + narrow},
		{sweep.Layout{Masters: []string{"ab/m.yaml", "a/*/x-*"}}, "a: ab/m.yaml a/configs/x-master.yaml ab/runners.yaml"},
		{sweep.Layout{Runners: "*/hosts.yaml", Root: "a"}, "a: a/configs/x-master.yaml a/hosts.yaml"},
		{sweep.Layout{Runners: "*/hosts.yaml"}, "files.runners fits both a/hosts.yaml and ab/hosts.yaml" + narrow},
	} {
		if got := foundFiles(files, c.layout); got != c.want {
			t.Errorf("%+v: got %q, want %q", c.layout, got, c.want)
		}
	}
}

func TestLoadFailsOnWhatItCannotRead(t *testing.T) {
	files := sweeptest.EmptyFilesAt("a/perf-changelog.yaml a/configs/x-master.yaml b/x").Tree(t)
	for _, c := range []struct {
		failing string
		layout  sweep.Layout
		want    string
	}{
		{".", sweep.Layout{}, "cannot list ."},
		{"configs", sweep.Layout{}, "cannot list configs"},
		{"b", sweep.Layout{}, "cannot list b"},
		{"c", sweep.Layout{Root: "c"}, "cannot list c"},
		{"c", sweep.Layout{Changelog: "c/log.yaml"}, "cannot list c"},
		{"c", sweep.Layout{Masters: []string{"c/*"}}, "cannot list c"},
		{"c", sweep.Layout{Runners: "c/*"}, "cannot list c"},
		{"*master.yaml", sweep.Layout{}, "cannot read a/configs/x-master.yaml"},
	} {
		if got := foundFiles(failingFiles{files, c.failing}, c.layout); got != c.want {
			t.Errorf("%+v: got %q, want %q", c.layout, got, c.want)
		}
	}
}

func TestACompleteTopEndsTheSearch(t *testing.T) {
	files := failingFiles{sweeptest.EmptyFilesAt("perf-changelog.yaml configs/x-master.yaml private/x").Tree(t), "private"}
	if got := foundFiles(files, sweep.Layout{}); got != ".: perf-changelog.yaml configs/x-master.yaml" {
		t.Errorf("got %s", got)
	}
}

func TestGlobPatterns(t *testing.T) {
	files := sweeptest.EmptyFilesAt("x.yaml a/x.yaml a/y.txt a/b/x.yaml a/b/c/x.yaml d.yaml/z").With(sweeptest.Repo{
		"link":  "-> a/b",
		"small": "-> a/b/c",
		"out":   "-> ..",
	}).Tree(t)
	for patterns, want := range map[string]string{
		"*.yaml":           "[x.yaml]",
		"a/y.txt ./a/*":    "[a/y.txt a/x.yaml]",
		"*/x.yaml":         "[a/x.yaml link/x.yaml small/x.yaml]",
		"l*/c/x.yaml":      "[link/c/x.yaml]",
		"**/x.yaml":        "[x.yaml a/x.yaml a/b/x.yaml a/b/c/x.yaml]",
		"a/**/c/*":         "[a/b/c/x.yaml]",
		"a/**":             "[a/x.yaml a/y.txt]",
		"a missing/*.yaml": "[]",
	} {
		if got, err := sweep.Glob(files, strings.Fields(patterns)...); err != nil || fmt.Sprint(got) != want {
			t.Errorf("%s fits %v, %v; want %s", patterns, got, err, want)
		}
	}
}

func TestGlobFailsOnAFolderThatItCannotList(t *testing.T) {
	files := sweeptest.EmptyFilesAt("a/x b/x c/x").Tree(t)
	for _, c := range []struct{ pattern, failing string }{{"*/x", "a"}, {"*/x", "c"}, {"**/x", "."}, {"**/x", "b"}, {"**/b/x", "b"}, {"**/d/x", "d"}} {
		if got, err := sweep.Glob(failingFiles{files, c.failing}, c.pattern); got != nil || fmt.Sprint(err) != "cannot list "+c.failing {
			t.Errorf("%s without %s fits %v, %v", c.pattern, c.failing, got, err)
		}
	}
}

func TestDiscovery(t *testing.T) {
	for want, names := range map[string][]string{
		". configs/a-master.yaml":                 {"perf-changelog.yaml", "configs/a-master.yaml", "configs/deprecated/b-master.yaml", "other/perf-changelog.yaml"},
		". .github/configs/a-master.yaml":         {"perf-changelog.yaml", ".github/configs/a-master.yaml"},
		"my tree my tree/configs/a-master.yaml":   {"my tree/perf-changelog.yaml", "my tree/configs/a-master.yaml", "docs/perf-changelog.yaml"},
		"e2e e2e/configs/a-master.yaml":           {"e2e/configs/a-master.yaml"},
		"both a/ and b/ look like the project's ": {"a/perf-changelog.yaml", "b/perf-changelog.yaml"},
	} {
		texts := map[string]string{}
		for _, name := range names {
			texts[name] = "{}"
		}
		side, err := sweep.Load(filetree.Memory(texts), sweep.Layout{}, nil)
		if err != nil {
			if !strings.HasPrefix(err.Error(), want) {
				t.Errorf("%v: %v", names, err)
			}
		} else if len(side.Masters) != 1 || side.Root+" "+side.Masters[0].Path != want {
			t.Errorf("%v: the root is %s with %d masters, want %s", names, side.Root, len(side.Masters), want)
		}
	}
}
