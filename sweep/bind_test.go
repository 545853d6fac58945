package sweep_test

import (
	"fmt"
	"path"
	"strings"
	"testing"

	"github.com/sweeplint/sweeplint/internal/input/filetree"
	"github.com/sweeplint/sweeplint/sweep"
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

// project has one multinode row that points at the bundle. It lies one level down.
func project(t *testing.T, selector string) *sweep.Snapshot {
	snapshot, err := sweep.Load(filetree.Memory(map[string]string{
		"e2e/configs/srt-recipes/agentic.yaml": "benchmark: {type: custom}\nengine: none\n",
		recipePath:                             bundle,
		"e2e/configs/nvidia-master.yaml": `a:
  multinode: true
  srt-recipe-dir: demo
  scenarios:
    agentic-coding:
    - search-space: [{conc-list: [8], srt-recipe: "r.yaml` + selector + `", worker: {num-worker: 2, gpus-per-worker: 4, tp: 4}}]
`}), sweep.Layout{}, nil)
	if err != nil {
		t.Fatal(err)
	}
	return snapshot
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
		":override_b":             "*sweep.SelectorError",
		":zip_override_z":         "*sweep.SelectorError",
		":zip_override_z[2]":      "*sweep.SelectorError",
		":*":                      "*sweep.SelectorError",
		":zip_override_z*":        "*sweep.CountError",
		":zip_override_uneven[0]": "*sweep.ZipError",
	} {
		if got := fmt.Sprintf("%T", bind(t, selector).Err); got != want {
			t.Errorf("%s gives a %s, want a %s", selector, got, want)
		}
	}
}

func TestNamesAndFileTakeTheSamePaths(t *testing.T) {
	snapshot, dir := project(t, ""), path.Dir(recipePath)
	if names := snapshot.Names(dir); len(names) != 1 || snapshot.File(path.Join(dir, names[0])) == nil {
		t.Errorf("%s holds %q", dir, names)
	}
}
