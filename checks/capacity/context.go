package capacity

import (
	"fmt"

	"github.com/sweeplint/sweeplint/checks/internal/jobs"
	"github.com/sweeplint/sweeplint/internal/support/counts"
	"github.com/sweeplint/sweeplint/sweep/srt"
)

// checkContext reports an engine whose context length is below the scenario's longest request.
// Eval recipes are exempt, since an eval sends other requests.
func checkContext(job jobs.Job) {
	scenario := job.Row.Scenario
	if scenario.ISL <= 0 || scenario.OSL < 0 || job.Ref.IsEval() || !job.IsAlone() {
		return
	}
	for _, role := range job.Recipe.Roles() {
		needed := counts.Sum(scenario.ISL, scenario.OSL)
		request := fmt.Sprintf("isl %d + osl %d", scenario.ISL, scenario.OSL)
		if role.Name == srt.Prefill {
			needed = scenario.ISL
			request = "its input alone"
		}
		length := role.ContextLength()
		if length.Value == 0 || length.Value >= needed {
			continue
		}
		engine := "its engine"
		if role.Name != srt.Aggregated {
			engine = "its " + role.Name + " engine"
		}
		job.Report(jobs.Fault{
			InRecipe:  length.Node.Span(),
			PerConfig: true,
			Advisory:  true,
			Message: fmt.Sprintf("a request of this %s row takes up to %d tokens (%s), and %s has a context of %d, so the longest would be refused or cut short",
				scenario, needed, request, engine, length.Value),
			Help: fmt.Sprintf("raise it to at least %d, with some room for the chat template", needed),
		})
	}
}
