package plan_test

import (
	"fmt"
	"maps"
	"slices"
	"testing"

	"github.com/sweeplint/sweeplint/internal/git/filetree"
	"github.com/sweeplint/sweeplint/plan"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/sweep/srt"
)

// planWithRecipes plans the agentic rows of one config, whose recipes are among the files.
func planWithRecipes(t *testing.T, multinode bool, rows string, files map[string]string) *plan.Plan {
	all := map[string]string{
		"configs/nvidia-master.yaml": fmt.Sprintf("a: {framework: sglang, multinode: %t, srt-recipe-dir: d, scenarios: {agentic-coding: [{search-space: [%s]}]}}\n", multinode, rows),
		"perf-changelog.yaml":        "- {config-keys: [a], description: [Tune]}\n",
	}
	maps.Copy(all, files)
	head, err := sweep.Load(filetree.Memory(all), sweep.Layout{}, nil)
	if err != nil {
		t.Fatal(err)
	}
	p := plan.Make(plan.Request{Head: head, Entries: head.Entries(head.EntryBlocks())})
	for _, job := range p.Jobs {
		if binding, _ := job.Binding(); binding.Err != nil {
			t.Fatalf("%s is not bound: %v", job.Row.Topology, binding.Err)
		}
	}
	return p
}

func TestOtherVariablesGetAnEvalOfTheirOwn(t *testing.T) {
	for _, layout := range []struct {
		multinode bool
		rows      string
	}{
		{false, "{tp: 8, conc-list: [4], srt-recipe: low.yaml}, {tp: 8, conc-list: [32], srt-recipe: high.yaml}"},
		{true, "{worker: {num-worker: 1, tp: 8}, conc-list: [4], srt-recipe: low.yaml}, {worker: {num-worker: 1, tp: 8}, conc-list: [32], srt-recipe: high.yaml}"},
	} {
		recipe := func(shared, own string) string {
			return fmt.Sprintf("{engine: sglang, environment: {%s}, roles: {agg: {env: {%s}, args: {tensor-parallel-size: 8}}}}\n", shared, own)
		}
		for _, c := range []struct{ name, low, want string }{
			{"the same variables in another order", recipe("A: x", "C: z, B: y"), "[32]"},
			{"another variable of the role", recipe("A: x", "B: other, C: z"), "[4 32]"},
			{"another variable of the recipe", recipe("A: other", "B: y, C: z"), "[4 32]"},
		} {
			folder := sweep.RecipeFolder(layout.multinode) + "/d/"
			evaluated := map[int]bool{}
			files := map[string]string{folder + "low.yaml": c.low, folder + "high.yaml": recipe("A: x", "B: y, C: z")}
			for _, job := range planWithRecipes(t, layout.multinode, layout.rows, files).Jobs {
				if job.Kind == plan.Eval {
					evaluated[job.Concurrencies[0]] = true
				}
			}
			if got := fmt.Sprint(slices.Sorted(maps.Keys(evaluated))); got != c.want {
				t.Errorf("%s, multinode %t: evals at %s, want %s", c.name, layout.multinode, got, c.want)
			}
		}
	}
}

func TestAnEvalsOwnRecipeHasNoTelemetry(t *testing.T) {
	const recipe = "{engine: sglang, roles: {agg: {args: {tensor-parallel-size: 8}}}}\n"
	folder := sweep.RecipeFolder(false) + "/d/"
	p := planWithRecipes(t, false, "{tp: 8, conc-list: [32], srt-recipe: run.yaml, eval-srt-recipe: eval.yaml}", map[string]string{
		folder + "run.yaml": recipe, folder + "eval.yaml": recipe, srt.DefaultsFolder + "/telemetry-native.yaml": "telemetry: {enabled: true}\n",
	})
	got := map[plan.Kind]bool{}
	for _, job := range p.Jobs {
		binding, _ := job.Binding()
		got[job.Kind] = binding.Recipe.Get("telemetry").IsSet()
	}
	if want := (map[plan.Kind]bool{plan.Throughput: true, plan.Eval: false}); !maps.Equal(got, want) {
		t.Errorf("telemetry: got %v, want %v", got, want)
	}
}
