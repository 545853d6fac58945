package sweep_test

import (
	"fmt"

	"github.com/sweeplint/sweeplint/internal/git/filetree"
	"github.com/sweeplint/sweeplint/sweep"
)

// This example goes from a config to the engine arguments that its rows run with. In a rule, lint.Side supplies the snapshot.
func Example() {
	snapshot, _ := sweep.Load(filetree.Memory(map[string]string{
		"configs/nvidia-master.yaml": `demo:
  multinode: true
  srt-recipe-dir: demo
  scenarios:
    agentic-coding:
    - search-space:
      - {conc-list: [8, 16], srt-recipe: r.yaml, worker: {gpus-per-worker: 8, tp: 8}}
`,
		"benchmarks/multi_node/srt-slurm-recipes/demo/r.yaml": "engine: sglang\nroles: {agg: {nodes: 1, args: {tp-size: 8}}}\n",
	}), sweep.Layout{}, nil)

	for _, binding := range snapshot.Config("demo").Bindings() {
		for _, role := range binding.Recipe.Roles() {
			key, value := role.Argument("tensor-parallel-size")
			fmt.Println(binding.Row.Topology, binding.Concurrencies, key.Text(), value.Text(), "at line", value.Span().Line())
		}
	}
	// Output: 1x TP8 [8 16] tp-size 8 at line 2
}
