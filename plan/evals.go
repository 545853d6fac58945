package plan

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/internal/support/sets"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// leastEvalConcurrency is the lowest concurrency for most evals. At a lower concurrency an eval takes too long.
const leastEvalConcurrency = 16

var evaluatedLengths = sweep.Scenario{Type: sweep.FixedSeqLen, ISL: 8192, OSL: 1024}

// chooseEvals derives the evals from the throughput jobs of one entry's configs. If all is set, every distinct setup gets an eval.
func chooseEvals(jobs []Job, all, usesRecipeDir bool) []Job {
	var singleFixed, multiFixed, singleAgentic, multiAgentic []Job
	for _, job := range jobs {
		isFixed := job.Row.Scenario == evaluatedLengths
		isAgentic := job.Row.Scenario.Type == sweep.AgenticCoding
		switch {
		case isFixed && job.multinode():
			multiFixed = append(multiFixed, job)
		case isFixed:
			singleFixed = append(singleFixed, job)
		case isAgentic && job.multinode():
			multiAgentic = append(multiAgentic, job)
		case isAgentic:
			singleAgentic = append(singleAgentic, job)
		}
	}
	var evals []Job
	if all {
		evals = slices.Concat(
			singleFixed,
			everyConcurrency(groupBySetup(multiFixed)),
			singleAgentic,
			highest(groupBySetup(multiAgentic), 1),
		)
	} else {
		evals = slices.Concat(
			highestAndMedian(singleFixed),
			highest(groupBySetup(multiFixed), leastEvalConcurrency),
			singleNodeAgentic(singleAgentic, usesRecipeDir),
			multinodeAgentic(multiAgentic, usesRecipeDir),
		)
	}
	for i := range evals {
		evals[i].Kind = Eval
	}
	if usesRecipeDir {
		return withoutDuplicates(evals)
	}
	return evals
}

// highest returns one job for each group, which runs only the group's highest concurrency.
// It skips a group whose highest concurrency is below least.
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
	return sets.Sorted(all)
}

// everyConcurrency merges each group into one job that runs all of the group's concurrencies.
func everyConcurrency(groups [][]Job) (joined []Job) {
	for _, group := range groups {
		job := group[0]
		job.Concurrencies = concurrenciesOf(group)
		joined = append(joined, job)
	}
	return joined
}

// modeKey is equal for jobs with the same model, runner, framework, precision, speculative decoding and DP attention.
func modeKey(j Job) string {
	return fmt.Sprintln(familyKey(j.Row), j.Row.Field("spec-decoding"), j.Row.Field("dp-attn"))
}

func highestAndMedian(jobs []Job) (picked []Job) {
	jobs = slices.DeleteFunc(jobs, func(j Job) bool { return j.Concurrencies[0] < leastEvalConcurrency })
	for _, group := range GroupBy(jobs, modeKey) {
		all := concurrenciesOf(group)
		for _, job := range group {
			if at := job.Concurrencies[0]; at == all[len(all)-1] || at == all[len(all)/2] {
				picked = append(picked, job)
			}
		}
	}
	return picked
}

func singleNodeAgentic(jobs []Job, usesRecipeDir bool) []Job {
	key := func(j Job) string {
		if !usesRecipeDir {
			return familyKey(j.Row)
		}
		return fmt.Sprintln(modeKey(j), j.Row.Config.Image.Value, environmentKey(j))
	}
	return highest(GroupBy(jobs, key), 1)
}

func multinodeAgentic(jobs []Job, usesRecipeDir bool) []Job {
	picked := highest(groupBySetup(jobs), leastEvalConcurrency)
	if !usesRecipeDir {
		return picked
	}
	// Every combination of model, runner, framework, precision and environment variables gets an eval, however low its concurrencies are.
	key := func(j Job) string { return familyKey(j.Row) + environmentKey(j) }
	evaluated := map[string]bool{}
	for _, job := range picked {
		evaluated[key(job)] = true
	}
	rest := slices.DeleteFunc(jobs, func(j Job) bool { return evaluated[key(j)] })
	return append(picked, highest(GroupBy(rest, key), 1)...)
}

// environmentKey is equal for jobs whose recipes set the same environment variables.
func environmentKey(j Job) string {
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

// withoutDuplicates drops each eval that would be published as the same result as another eval. It prefers evals without offloading.
func withoutDuplicates(evals []Job) []Job {
	evals = slices.Clone(evals)
	slices.SortStableFunc(evals, func(a, b Job) int { return cmp.Compare(a.Row.Field("kv-offloading"), b.Row.Field("kv-offloading")) })
	return withoutSeen(evals, map[pointKey]bool{}, func(row *sweep.Row) string {
		var id strings.Builder
		fmt.Fprintln(&id, familyKey(row), row.Config.ModelPrefix.Value, row.Field("spec-decoding"), row.Config.Disagg, row.Config.Multinode, row.Scenario)
		for _, server := range row.Servers() {
			fmt.Fprintln(&id, server.Workers, server.TP, server.EP, server.DPAttention)
		}
		return id.String()
	})
}
