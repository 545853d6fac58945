package sweep_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/sweeplint/sweeplint/internal/sweeptest"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/yamldoc"
)

func TestARepeatedKeyKeepsItsFirstPlaceAndItsLastValue(t *testing.T) {
	side := sweeptest.Repo{
		"configs/a-master.yaml": "b-1: {model: first}\na-1: {}\n",
		"configs/b-master.yaml": "b-2: {}\nb-1: {model: last}\n",
		"configs/c-master.yaml": "[no, mapping]\n",
	}.Load(t)
	if got := fmt.Sprint(side.Keys(), side.Matching("b-*"), side.Matching("c")); got != "[b-1 a-1 b-2] [b-1 b-2] []" {
		t.Errorf("all keys, those that fit b-* and those that fit c are %s", got)
	}
	if got := side.Config("b-1").Model.Value; got != "last" {
		t.Errorf("the model is %s", got)
	}
	for pattern, want := range map[string]bool{"a-1": true, "*-2": true, "a": false, "c*": false} {
		if got := side.Matches(pattern); got != want {
			t.Errorf("%s names a config: %t", pattern, got)
		}
	}
}

func TestKeysOfAnEntryAreThoseThatExist(t *testing.T) {
	side := sweeptest.Repo{"configs/a-master.yaml": "a-1: {}\nb: {}\na-2: {}\n", "perf-changelog.yaml": "- config-keys: [gone, a-*]\n"}.Load(t)
	if got := fmt.Sprint(side.KeysOf(side.Entry(side.EntryBlocks()[0]))); got != "[a-1 a-2]" {
		t.Errorf("the entry names %s", got)
	}
}

func TestConfigsPanicsOnAnUnknownKey(t *testing.T) {
	side := sweeptest.LoadMaster(t, "a: {}\n")
	defer func() {
		if got := fmt.Sprint(recover()); !strings.Contains(got, `Snapshot.Configs was given the key "b", which no config has`) {
			t.Errorf("the panic is %s", got)
		}
	}()
	side.Configs([]string{"b"})
}

func TestASnapshotIsEmptyWithoutChangelogAndMasters(t *testing.T) {
	for name, want := range map[string]bool{"README.md": true, "perf-changelog.yaml": false, "configs/a-master.yaml": false} {
		if got := sweeptest.EmptyFilesAt(name).Load(t).IsEmpty(); got != want {
			t.Errorf("with only %s, it is empty: %t", name, got)
		}
	}
}

func TestLoadChangelogHoldsNothingElse(t *testing.T) {
	side := sweep.LoadChangelog("- config-keys: [a]\n- config-keys: [b]\n", nil)
	if !side.HasChangelog || len(side.EntryBlocks()) != 2 || side.File("x") != nil || side.Names(".") != nil || side.Err() != nil {
		t.Errorf("it has %d entries, the names %v and the error %v", len(side.EntryBlocks()), side.Names("."), side.Err())
	}
	if side.RealPath("x") != "x" || side.Submodule("x") != "" {
		t.Errorf("x leads to %q and is the submodule %q", side.RealPath("x"), side.Submodule("x"))
	}
}

func TestASnapshotHoldsOnlyItsOwnFiles(t *testing.T) {
	repo := sweeptest.EmptyFilesAt("configs/a-master.yaml")
	side := repo.Load(t)
	other := repo.Load(t)
	// The snapshot uses empty files in place of the absent changelog and lock file.
	for _, file := range []*yamldoc.File{side.Masters[0], side.Changelog, side.Lock().File} {
		if !side.Holds(file) || other.Holds(file) {
			t.Errorf("%s is held by its own side: %t, by the other: %t", file.Path, side.Holds(file), other.Holds(file))
		}
	}
}

func TestErrKeepsTheFirstFailure(t *testing.T) {
	files := failingFiles{sweeptest.EmptyFilesAt("perf-changelog.yaml").Tree(t), "bad*"}
	side := sweeptest.Load(t, files)
	if side.File("absent") != nil || side.Err() != nil {
		t.Errorf("an absent file gives %v", side.Err())
	}
	if side.File("bad1") != nil || side.File("bad2") != nil || fmt.Sprint(side.Err()) != "cannot read bad1" {
		t.Errorf("unreadable files give %v", side.Err())
	}
	side = sweeptest.Load(t, files)
	if side.Names("bad") != nil || fmt.Sprint(side.Err()) != "cannot list bad" {
		t.Errorf("an unreadable folder gives %v", side.Err())
	}
}

func TestRefusalNamesTheFirstFileByPath(t *testing.T) {
	deep := strings.Repeat("[", 1000) + strings.Repeat("]", 1000)
	side := sweeptest.Repo{"a.yaml": "[]", "b.yaml": deep, "c.yaml": deep}.Load(t)
	if side.File("a.yaml").Whole().Broken() || side.Refusal() != nil {
		t.Fatalf("a plain file is refused: %v", side.Refusal())
	}
	for _, name := range []string{"c.yaml", "b.yaml"} {
		if !side.File(name).Whole().Broken() || !strings.HasPrefix(fmt.Sprint(side.Refusal()), name) {
			t.Errorf("once %s is parsed, the refusal is %v", name, side.Refusal())
		}
	}
}

func TestProjectPathsStartAtTheProjectsRoot(t *testing.T) {
	const recipes = "e2e/benchmarks/multi_node/srt-slurm-recipes/"
	side := sweeptest.EmptyFilesAt("top.txt e2e/top.txt e2e/perf-changelog.yaml " + recipes + "d/a.yaml " + recipes + "b.yml " + recipes + "c.sh").Load(t)
	own := side.ProjectFile("top.txt").Path
	top := side.ProjectFile("/top.txt").Path
	if own != "e2e/top.txt" || top != "top.txt" {
		t.Errorf("top.txt is %s, and /top.txt is %s", own, top)
	}
	if got := fmt.Sprint(side.Names("."), side.ProjectPaths("*.txt", "/t*")); got != "[e2e top.txt] [/top.txt top.txt]" {
		t.Errorf("the names and the paths are %s", got)
	}
	if got := fmt.Sprint(side.RecipePaths()); got != "[benchmarks/multi_node/srt-slurm-recipes/b.yml benchmarks/multi_node/srt-slurm-recipes/d/a.yaml]" {
		t.Errorf("the recipes are %s", got)
	}
}

func TestEachRecipeFolderHoldsRecipes(t *testing.T) {
	const paths = "benchmarks/multi_node/llm-d-recipes/a.yaml benchmarks/multi_node/srt-slurm-recipes/a.yaml benchmarks/single_node/srt-slurm-recipes/a.yaml"
	if got := sweeptest.EmptyFilesAt(paths + " benchmarks/a.yaml").Load(t).RecipePaths(); strings.Join(got, " ") != paths {
		t.Errorf("the recipes are %s", got)
	}
}

func TestSameTextTellsAbsentFromEmpty(t *testing.T) {
	side := sweeptest.Repo{"a": "text", "b": "text", "empty": ""}.Load(t)
	for _, c := range []struct {
		a, b string
		want bool
	}{{"a", "b", true}, {"absent", "absent", true}, {"a", "empty", false}, {"empty", "absent", false}, {"absent", "empty", false}} {
		if got := sweep.SameText(side.File(c.a), side.File(c.b)); got != c.want {
			t.Errorf("%s and %s have the same text: %t", c.a, c.b, got)
		}
	}
}

func TestWhereAWorkflowReadsALabel(t *testing.T) {
	for text, want := range map[string]bool{
		"on: push\nif: contains(labels, 'go')": true,
		`if: "go" # why`:                       true,
		"if: a#b == 'go'":                      true,
		"if: go":                               false,
		"if: 'go-on'":                          false,
		"# 'go'":                               false,
		"if: x # 'go'":                         false,
	} {
		if got := (sweeptest.Repo{".github/workflows/run-sweep.yml": text}).Load(t).ReadsLabel("go"); got != want {
			t.Errorf("%q reads the label: %t", text, got)
		}
	}
	if sweeptest.LoadMaster(t, "").ReadsLabel("go") {
		t.Error("an absent workflow reads the label")
	}
}
