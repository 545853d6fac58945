package checks_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/sweeplint/sweeplint/checks"
	"github.com/sweeplint/sweeplint/checks/engineargument"
	"github.com/sweeplint/sweeplint/checks/enginedeprecated"
	"github.com/sweeplint/sweeplint/checks/enginevariable"
	"github.com/sweeplint/sweeplint/engine"
	"github.com/sweeplint/sweeplint/internal/driver"
	"github.com/sweeplint/sweeplint/internal/git/filetree"
	"github.com/sweeplint/sweeplint/lint"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/sweep/diff"
	"github.com/sweeplint/sweeplint/sweep/imageref"
)

const growthConfig = `demo-fp8-h200-sglang-%d:
  image: acme/serve:v1.0
  model: acme/Demo
  model-prefix: demo
  runner: h200
  precision: fp8
  framework: sglang
  multinode: false
  srt-recipe-dir: %s
  scenarios:
    fixed-seq-len:
    - isl: 8192
      osl: 1024
      search-space:
`

const (
	growthMaster = "configs/nvidia-master.yaml"
	growthFolder = "benchmarks/single_node/srt-slurm-recipes/"
)

// benchmarkGrowth checks a faultless change with every rule, at upstream's current size and at ten times that size.
func benchmarkGrowth(b *testing.B, today int, tree func(size int, changed bool) map[string]string) {
	for _, size := range []int{today, 10 * today} {
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			before := tree(size, false)
			after := tree(size, true)
			load := func(texts map[string]string) *sweep.Snapshot {
				snapshot, err := sweep.Load(filetree.Memory(texts), sweep.Layout{}, nil)
				if err != nil {
					b.Fatal(err)
				}
				return snapshot
			}
			for b.Loop() {
				change := diff.Compare(load(before), load(after), nil)
				result, err := driver.Run(b.Context(), driver.Request{Rules: checks.All(), Head: change.Head, Change: change})
				if err != nil {
					b.Fatal(err)
				}
				if len(result.Findings) > 0 || len(change.Configs()) == 0 {
					b.Fatalf("%d configs change, with the findings %.500s", len(change.Configs()), fmt.Sprint(result.Findings))
				}
			}
		})
	}
}

// BenchmarkMoveRecipes renames a folder of 150-line recipes and edits a comment in each, so that no moved recipe can be
// matched by its text.
func BenchmarkMoveRecipes(b *testing.B) {
	benchmarkGrowth(b, 375, func(size int, changed bool) map[string]string {
		texts := map[string]string{}
		folder := map[bool]string{false: "old", true: "new"}[changed]
		var master strings.Builder
		for i := range size {
			fmt.Fprintf(&master, growthConfig+"      - {gpus-per-worker: 8, tp: 8, conc-list: [4], srt-recipe: r%[1]d.yaml}\n", i, folder)
			var recipe strings.Builder
			fmt.Fprintf(&recipe, "# In %s.\nschema: 2\nname: r%d\nengine: sglang\nroles:\n  agg:\n    nodes: 1\n    args:\n      tensor-parallel-size: 8\n", folder, i)
			for line := range 141 {
				fmt.Fprintf(&recipe, "      option-%d: %d\n", line, i%(line+1))
			}
			texts[fmt.Sprintf("%s%s/r%d.yaml", growthFolder, folder, i)] = recipe.String()
		}
		texts[growthMaster] = master.String()
		return texts
	})
}

// BenchmarkRowsTimesVariants edits a comment in a recipe that has a variant for each row of its config.
func BenchmarkRowsTimesVariants(b *testing.B) {
	for _, selector := range []string{"", ":override_c#"} {
		b.Run(map[bool]string{true: "matched", false: "selected"}[selector == ""], func(b *testing.B) {
			benchmarkGrowth(b, 45, func(size int, changed bool) map[string]string {
				var master, recipe strings.Builder
				fmt.Fprintf(&master, growthConfig, 0, "many")
				fmt.Fprintf(&recipe, "# Edited: %t\nschema: 2\nbase:\n  engine: sglang\n  roles: {agg: {nodes: 1, args: {tensor-parallel-size: 8}}}\n", changed)
				for i := 1; i <= size; i++ {
					variant := strings.ReplaceAll(selector, "#", fmt.Sprint(i))
					fmt.Fprintf(&master, "      - {gpus-per-worker: 8, tp: 8, conc-list: [%d], srt-recipe: 'r.yaml%s'}\n", i, variant)
					fmt.Fprintf(&recipe, "override_c%d:\n  benchmark: {env: {CONC: '%[1]d'}}\n", i)
				}
				return map[string]string{growthMaster: master.String(), growthFolder + "many/r.yaml": recipe.String()}
			})
		})
	}
}

// droppedFlag is an engine that has no flag at all.
type droppedFlag struct{ lint.Knowledge }

func (droppedFlag) Vocabulary(string, imageref.Image) (*engine.Vocabulary, error) {
	return &engine.Vocabulary{Engine: "sglang", Commit: "c0ffee", VariablePrefixes: []string{"SGLANG_"}}, nil
}

// BenchmarkServerCommands checks a script whose every command has a refused flag and an export that nothing reads.
func BenchmarkServerCommands(b *testing.B) {
	const master = `m: {image: lmsysorg/sglang:v1, framework: sglang, model-prefix: demo, precision: fp8, runner: h200,
  scenarios: {fixed-seq-len: [{isl: 1, osl: 1, search-space: [{conc-list: [1], tp: 1}]}]}}`
	rules := []*lint.Rule{engineargument.Rule, enginedeprecated.Rule, enginevariable.Rule}
	for _, size := range []int{200, 2000} {
		var script strings.Builder
		for i := range size {
			fmt.Fprintf(&script, "run%d() { export SGLANG_X%[1]d=1; sglang serve --gone 4; }\n", i)
		}
		files := filetree.Memory(map[string]string{growthMaster: master, "benchmarks/single_node/demo_fp8_h200.sh": script.String()})
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			for b.Loop() {
				head, err := sweep.Load(files, sweep.Layout{}, nil)
				if err != nil {
					b.Fatal(err)
				}
				result, err := driver.Run(b.Context(), driver.Request{Rules: rules, Head: head, All: true, Knowledge: droppedFlag{}})
				if err != nil || len(result.Findings) != 2*size {
					b.Fatalf("%v, with %d findings", err, len(result.Findings))
				}
			}
		})
	}
}
