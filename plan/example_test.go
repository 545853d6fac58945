package plan_test

import (
	"fmt"
	"log"

	"github.com/sweeplint/sweeplint/internal/git/filetree"
	"github.com/sweeplint/sweeplint/plan"
	"github.com/sweeplint/sweeplint/sweep"
)

func Example() {
	// A rule gets the plan from lint.Plan.Of(pass). This example makes a plan from two files.
	head, err := sweep.Load(filetree.Memory(map[string]string{
		"configs/nvidia-master.yaml": `
demo:
  runner: h200
  scenarios:
    fixed-seq-len:
    - {isl: 8192, osl: 1024, search-space: [{tp: 4, conc-list: [8, 32]}]}
`,
		"perf-changelog.yaml": "- {config-keys: [demo], description: [Tune]}\n",
	}), sweep.Layout{}, nil)
	if err != nil {
		log.Fatal(err)
	}
	jobs := plan.Make(plan.Request{Head: head, Entries: head.Entries(head.EntryBlocks())}).Jobs

	for _, job := range jobs {
		fmt.Println(job.Kind, job.Key(), job.Row.Topology, job.Concurrencies)
	}
	fmt.Println(plan.Total(jobs).GPUs, "GPUs")
	// Output:
	// throughput demo TP4 [8]
	// throughput demo TP4 [32]
	// eval demo TP4 [32]
	// 12 GPUs
}
