package plan

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// leastEvalConcurrency is where most evals start: below it they take too long.
const leastEvalConcurrency = 16

var evaluatedLengths = sweep.Scenario{Type: sweep.FixedSeqLen, ISL: 8192, OSL: 1024}

// chooseEvals picks among the throughput jobs of one entry's configs. With all, it takes as many as can be told apart.
func chooseEvals(jobs []Job, all, bindsRecipes bool) []Job {
	of := func(multinode bool, test func(sweep.Scenario) bool) []Job {
		return slices.DeleteFunc(slices.Clone(jobs), func(j Job) bool { return j.multinode() != multinode || !test(j.Row.Scenario) })
	}
	fixed := func(s sweep.Scenario) bool { return s == evaluatedLengths }
	agentic := func(s sweep.Scenario) bool { return s.Type == sweep.AgenticCoding }
	bySetup := func(j Job) string { return setup(j.Row) }
	var evals []Job
	if all {
		evals = slices.Concat(of(false, fixed), everyConcurrency(GroupBy(of(true, fixed), bySetup)), of(false, agentic), highest(GroupBy(of(true, agentic), bySetup), 1))
	} else {
		evals = slices.Concat(highestAndMedian(of(false, fixed)), highest(GroupBy(of(true, fixed), bySetup), leastEvalConcurrency),
			singleNodeAgentic(of(false, agentic), bindsRecipes), multinodeAgentic(of(true, agentic), bindsRecipes))
	}
	for i := range evals {
		evals[i].Kind = Eval
	}
	if bindsRecipes {
		return collapse(evals)
	}
	return evals
}

// highest takes from each group the first job with its highest concurrency, at that one, unless that is below least.
func highest(groups [][]Job, least int) (picked []Job) {
	for _, group := range groups {
		best := slices.MaxFunc(group, func(a, b Job) int { return cmp.Compare(slices.Max(a.Concurrencies), slices.Max(b.Concurrencies)) })
		best.Concurrencies = []int{slices.Max(best.Concurrencies)}
		if best.Concurrencies[0] >= least {
			picked = append(picked, best)
		}
	}
	return picked
}

func concurrenciesOf(jobs []Job) []int {
	var all []int
	for _, job := range jobs {
		all = append(all, job.Concurrencies...)
	}
	slices.Sort(all)
	return slices.Compact(all)
}

// everyConcurrency makes one job of each group.
func everyConcurrency(groups [][]Job) (joined []Job) {
	for _, group := range groups {
		job := group[0]
		job.Concurrencies = concurrenciesOf(group)
		joined = append(joined, job)
	}
	return joined
}

// mode is equal for jobs of one family with the same speculation and DP attention.
func mode(j Job) string {
	return fmt.Sprintln(family(j.Row), j.Row.Field("spec-decoding"), j.Row.Field("dp-attn"))
}

func highestAndMedian(jobs []Job) (picked []Job) {
	for _, group := range GroupBy(slices.DeleteFunc(jobs, func(j Job) bool { return j.Concurrencies[0] < leastEvalConcurrency }), mode) {
		all := concurrenciesOf(group)
		for _, job := range group {
			if at := job.Concurrencies[0]; at == all[len(all)-1] || at == all[len(all)/2] {
				picked = append(picked, job)
			}
		}
	}
	return picked
}

func singleNodeAgentic(jobs []Job, bindsRecipes bool) []Job {
	return highest(GroupBy(jobs, func(j Job) string {
		if !bindsRecipes {
			return family(j.Row)
		}
		return fmt.Sprintln(mode(j), j.Row.Config.Image.Value, environment(j))
	}), 1)
}

func multinodeAgentic(jobs []Job, bindsRecipes bool) []Job {
	picked := highest(GroupBy(jobs, func(j Job) string { return setup(j.Row) }), leastEvalConcurrency)
	if !bindsRecipes {
		return picked
	}
	// Each family gets an eval for each set of variables that it runs with, however low its concurrencies.
	familyAndVariables := func(j Job) string { return family(j.Row) + environment(j) }
	evaluated := map[string]bool{}
	for _, job := range picked {
		evaluated[familyAndVariables(job)] = true
	}
	return append(picked, highest(GroupBy(slices.DeleteFunc(jobs, func(j Job) bool { return evaluated[familyAndVariables(j)] }), familyAndVariables), 1)...)
}

// environment returns the variables that the job's servers run with.
func environment(j Job) string {
	binding, _ := j.Binding()
	if binding.Err != nil {
		return ""
	}
	var parts []string
	add := func(name string, variables yamldoc.Node) {
		if variables.Len() > 0 {
			parts = append(parts, name+variables.Canonical())
		}
	}
	add("", binding.Recipe.Get("environment"))
	for _, role := range binding.Recipe.Roles() {
		add(role.Name, role.Env)
	}
	slices.Sort(parts)
	return strings.Join(parts, "\n")
}

// collapse keeps one of the evals that would be published as the same result, and prefers one without offloading.
func collapse(evals []Job) []Job {
	evals = slices.Clone(evals)
	slices.SortStableFunc(evals, func(a, b Job) int { return cmp.Compare(a.Row.Field("kv-offloading"), b.Row.Field("kv-offloading")) })
	return withoutSeen(evals, map[run]bool{}, func(row *sweep.Row) string {
		var id strings.Builder
		fmt.Fprintln(&id, family(row), row.Config.ModelPrefix.Value, row.Field("spec-decoding"), row.Config.Disagg, row.Config.Multinode, row.Scenario)
		for _, server := range row.Servers() {
			fmt.Fprintln(&id, server.Workers, server.TP, server.EP, server.DPAttention)
		}
		return id.String()
	})
}
