package recipereference

import (
	"fmt"
	"strings"

	"github.com/sweeplint/sweeplint/checks/internal/jobs"
	"github.com/sweeplint/sweeplint/internal/support/wording"
	"github.com/sweeplint/sweeplint/lint"
	"github.com/sweeplint/sweeplint/yamldoc"
)

const fabricPrefix = "@fabric."

// checkFabric checks a recipe's @fabric.NAME values, which are filled in from the runners.yaml record of the cluster that
// takes the job.
func checkFabric(job jobs.Job) {
	job.Recipe.EachText(func(text yamldoc.Node) {
		if !strings.Contains(text.Text(), fabricPrefix) {
			return
		}
		fault := jobs.Fault{InRow: job.Config.Runner.Span(), InRecipe: text.Span(), OfRecipe: true, StopsJob: true}
		name, starts := strings.CutPrefix(text.Text(), fabricPrefix)
		if !starts || strings.ContainsAny(name, " ,:;\"'{}@/=") {
			fault.Message = fmt.Sprintf("%q holds a fabric reference among other text, where it is refused", wording.Clip(text.Text(), 60))
			fault.Help = "make " + fabricPrefix + "NAME the whole value"
			job.Report(fault)
			return
		}
		for _, cluster := range job.View.Snapshot.Runners().Clusters(job.Config.Runner.Value) {
			fabric := cluster.Value.Get("slurm", "srt-slurm", "fabric")
			if fabric.Get(name).IsSet() {
				continue
			}
			var known []string
			for key := range fabric.Fields() {
				known = append(known, key.Text())
			}
			fault.Message = fmt.Sprintf("%s is not set for cluster %s, on which this recipe may run, so no sweep can be planned",
				text.Text(), cluster.Key.Text())
			fault.Help = "add it under that cluster's slurm.srt-slurm.fabric in runners.yaml, or write the value out"
			if len(wording.Misspelt(name, known)) > 0 {
				fault.Help = lint.Suggest(name, known, "")
			}
			job.Report(fault)
		}
	})
}
