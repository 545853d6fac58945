package lint_test

import (
	"context"
	"fmt"

	"github.com/sweeplint/sweeplint/internal/driver"
	"github.com/sweeplint/sweeplint/internal/git/filetree"
	"github.com/sweeplint/sweeplint/lint"
	"github.com/sweeplint/sweeplint/sweep"
)

// This rule looks an argument up under any spelling, and reports it at both the row and the recipe.
func Example() {
	rule := &lint.Rule{
		Name: "no-eager", Severity: lint.Warning, Doc: "A benchmark runs without CUDA graphs.",
		Requires: []lint.Requirement{lint.Side, lint.Bindings},
		Run: func(pass *lint.Pass) {
			for _, job := range lint.BoundJobs(pass) {
				for _, role := range job.Recipe.Roles() {
					if key, _ := role.Argument("enforce-eager"); key.IsSet() {
						job.Report(lint.Fault{InRecipe: key.Span(), Message: role.Name + " runs without CUDA graphs"})
					}
				}
			}
		},
	}

	// sweeplint.Main does the rest for a real repository.
	head, _ := sweep.Load(filetree.Memory(map[string]string{
		"configs/nvidia-master.yaml":                          "demo: {multinode: true, srt-recipe-dir: demo, scenarios: {agentic-coding: [{search-space: [{conc-list: [1], srt-recipe: a.yaml}]}]}}",
		"benchmarks/multi_node/srt-slurm-recipes/demo/a.yaml": "roles: {agg: {args: {enforce_eager: true}}}",
	}), sweep.Layout{}, nil)
	result, _ := driver.Run(context.Background(), driver.Request{Rules: []*lint.Rule{rule}, Head: head, All: true})
	for _, finding := range result.Findings {
		fmt.Printf("%s: %s (%s)\n", finding.At.Text(), finding.Message, finding.Related.Text())
	}
	// Output: a.yaml: agg runs without CUDA graphs (enforce_eager)
}
