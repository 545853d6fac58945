package capacity

import (
	"fmt"

	"github.com/sweeplint/sweeplint/checks/internal/jobs"
	"github.com/sweeplint/sweeplint/internal/support/wording"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// checkNumbers reports each count of nodes, workers or GPUs that is no whole number, and returns whether all counts are
// valid. Under srt-recipe-dir, the row gives the workers and their GPUs, and recipe-schema checks the nodes.
func checkNumbers(job jobs.Job) (valid bool) {
	valid = true
	check := func(node yamldoc.Node, least int, what string) {
		value, isNumber := node.Int()
		isCount := isNumber && value >= least
		if node.IsSet() && !isCount {
			valid = false
			job.Report(jobs.Fault{
				InRecipe: node.Span(),
				OfRecipe: true,
				StopsJob: true,
				Help:     fmt.Sprintf("write a whole number, %d or more", least),
				Message:  fmt.Sprintf("%s are given as %s%s", what, wording.Clip(node.Canonical(), 40), unschedulable),
			})
		}
	}
	check(job.Recipe.Get("resources", "gpus_per_node"), 1, "the GPUs of a node")
	if job.Recipe.Get("roles").IsSet() {
		return valid
	}
	for _, role := range job.Recipe.Roles() {
		check(role.Nodes, 0, "the nodes of "+role.Name)
		check(role.Workers, 0, "the workers of "+role.Name)
		check(role.GPUs, 0, "the GPUs of each "+role.Name+" worker")
	}
	return valid
}
