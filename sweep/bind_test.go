package sweep_test

import (
	"fmt"
	"path"
	"strings"
	"testing"

	"github.com/sweeplint/sweeplint/internal/sweeptest"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/sweep/srt"
	"github.com/sweeplint/sweeplint/yamldoc"
)

const (
	recipePath = "e2e/benchmarks/multi_node/srt-slurm-recipes/demo/r.yaml"
	bundle     = `base:
  engine: vllm
  roles: {agg: {nodes: 1, args: {size: 1, kept: true, gone: true, list: [1, 2]}}}
override_a:
  roles: {agg: {args: {size: 2, gone: null, list: [3]}}}
zip_override_z:
  roles: {agg: {nodes: [4], args: {size: [5, 6]}}}
zip_override_uneven:
  name: [a, b]
  roles: {agg: {nodes: [1, 2, 3]}}
`
)

// project returns a project in a subfolder, with one multinode row that selects a variant of the recipe bundle.
func project(t *testing.T, selector string) *sweep.Snapshot {
	return sweeptest.Repo{
		"e2e/configs/srt-recipes/agentic.yaml": "benchmark: {type: custom}\nengine: none\n",
		recipePath:                             bundle,
		"e2e/configs/nvidia-master.yaml": `a:
  multinode: true
  srt-recipe-dir: demo
  scenarios:
    agentic-coding:
    - search-space: [{conc-list: [8], srt-recipe: "r.yaml` + selector + `", worker: {num-worker: 2, gpus-per-worker: 4, tp: 4}}]
`}.Load(t)
}

func bind(t *testing.T, selector string) sweep.Binding {
	return project(t, selector).Config("a").Bindings()[0]
}

func TestBoundValuesKnowTheirLines(t *testing.T) {
	for _, c := range []struct{ selector, path, want string }{
		{":override_a", "roles.agg.args.size", "2 at r.yaml:5"},
		{":override_a", "roles.agg.args.kept", "true at r.yaml:3"},
		{":override_a", "roles.agg.args.list", "[3] at r.yaml:5"},
		{":override_a", "engine", "vllm at r.yaml:2"},
		{":override_a", "benchmark.type", "custom at agentic.yaml:1"},
		{":override_?", "roles.agg.args.size", "2 at r.yaml:5"},
		{":base", "roles.agg.args.size", "1 at r.yaml:3"},
		{":zip_override_z[1]", "roles.agg.args.size", "6 at r.yaml:7"},
		{":zip_override_z[1]", "roles.agg.nodes", "4 at r.yaml:7"},
	} {
		b := bind(t, c.selector)
		if b.Err != nil {
			t.Fatalf("%s: %v", c.selector, b.Err)
		}
		at := b.Recipe.Get(strings.Split(c.path, ".")...).Span()
		if got := fmt.Sprintf("%s at %s:%d", at.Text(), path.Base(at.File.Path), at.Line()); got != c.want {
			t.Errorf("%s of %s is %s, want %s", c.path, c.selector, got, c.want)
		}
	}
	if gone := bind(t, ":override_a").Recipe.Get("roles", "agg", "args", "gone"); gone.Kind() != yamldoc.Absent {
		t.Error("null in an override does not delete")
	}
}

func TestPointersThatGiveNoRecipe(t *testing.T) {
	for selector, want := range map[string]string{
		":override_b":             "*srt.SelectorError",
		":zip_override_z":         "*srt.SelectorError",
		":zip_override_z[2]":      "*srt.SelectorError",
		":*":                      "*srt.SelectorError",
		":zip_override_z*":        "*sweep.CountError",
		":zip_override_uneven[0]": "*srt.ZipError",
	} {
		if got := fmt.Sprintf("%T", bind(t, selector).Err); got != want {
			t.Errorf("%s gives a %s, want a %s", selector, got, want)
		}
	}
}

func TestNamesAndFileTakeTheSamePaths(t *testing.T) {
	snapshot := project(t, "")
	dir := path.Dir(recipePath)
	if names := snapshot.Names(dir); len(names) != 1 || snapshot.File(path.Join(dir, names[0])) == nil {
		t.Errorf("%s holds %q", dir, names)
	}
}

func TestAnEvalUsesTheBenchmarksRecipeUnlessItHasItsOwn(t *testing.T) {
	const (
		benchmark, eval = "srt-recipe: 'r.yaml:override_a', ", "eval-srt-recipe: 'r.yaml:override_b'"
		repeated        = "worker: {additional-settings: ['CONFIG_FILE=recipes/d/r.yaml:override_a', 'CONFIG_FILE=recipes/d/r.yaml:override_b']}"
	)
	for _, c := range []struct {
		row         string
		eval        bool
		concurrency int
		want        string
	}{
		{benchmark, true, 8, "override_a"},
		{benchmark + eval, true, 8, "override_b"},
		{benchmark + eval, false, 8, "override_a"},
		{repeated, false, 8, "override_b"},
		{eval, false, 8, ""},
		{benchmark, false, 16, ""},
	} {
		row := multinodeRow(t, c.row, "base: {}\noverride_a: {}\noverride_b: {}\n")
		if b, ok := (sweep.Point{Row: row, Concurrency: c.concurrency}).Binding(c.eval); b.Recipe.Name != c.want || ok != (c.want != "") {
			t.Errorf("%+v: got %q and %t", c, b.Recipe.Name, ok)
		}
	}
}

func TestBindingNamesItsFileAndVariant(t *testing.T) {
	const file = sweeptest.MultinodeRecipes + "d/r.yaml"
	for recipe, want := range map[string]string{"{}": file, "base: {}\noverride_a: {}": file + ":override_a", "[": ""} {
		if got := multinodeRow(t, bySrtRecipe, recipe).Bindings()[0].String(); got != want {
			t.Errorf("%q is named %q, want %q", recipe, got, want)
		}
	}
	if got := (sweep.Binding{Ref: sweep.RecipeRef{Path: file}}).String(); got != "" {
		t.Errorf("without a row it is named %q", got)
	}
}

func TestOnlyAFragmentMustPickOneVariant(t *testing.T) {
	const two, none = "base: {}\noverride_a: {}\noverride_b: {}", "base: {}"
	for _, c := range []struct{ row, recipe, picked, bound string }{
		{bySrtRecipe, two, "override_a override_b", "it picks 2 variants"},
		{bySrtRecipe, none, "", "it picks 0 variants"},
		{byConfigFile, two, "override_a override_b", "override_a override_b"},
		{byConfigFile, none, "base", "base"},
	} {
		row := multinodeRow(t, c.row, c.recipe)
		var bound []string
		for _, b := range row.Bindings() {
			bound = append(bound, sweeptest.VariantNames([]srt.Recipe{b.Recipe}, b.Err))
		}
		if picked := sweeptest.VariantNames(row.Variants(row.Recipes[0])); picked != c.picked || strings.Join(bound, " ") != c.bound {
			t.Errorf("%+v: got %q and %q", c, picked, bound)
		}
	}
}
