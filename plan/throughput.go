package plan

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/sweeplint/sweeplint/sweep"
)

// throughputJobs gives each concurrency a job, except where one server runs a row's whole list.
func throughputJobs(rows []*sweep.Row, entry *sweep.Entry) []Job {
	var jobs []Job
	for _, row := range rows {
		listed := asWritten(row)
		if row.Scenario.Type == sweep.VideoGeneration || row.Scenario.Type == sweep.FixedSeqLen && row.Config.Multinode {
			jobs = append(jobs, Job{Throughput, row, listed, entry})
			continue
		}
		for _, concurrency := range listed {
			jobs = append(jobs, Job{Throughput, row, []int{concurrency}, entry})
		}
	}
	return jobs
}

// asWritten keeps the order and the repeats of a conc-list, as upstream does.
func asWritten(row *sweep.Row) []int {
	items := row.Node.Get("conc-list").Items()
	if len(items) == 0 {
		return slices.Clone(row.Concurrencies)
	}
	listed := make([]int, len(items))
	for i, item := range items {
		listed[i], _ = item.Int()
	}
	return listed
}

// setup is equal for rows, of any configs, that differ in nothing but their concurrencies.
func setup(row *sweep.Row) string {
	c := row.Config
	return fmt.Sprintln(family(row), c.Image.Value, c.ModelPrefix.Value, c.Disagg, c.RecipeDir.Value, c.Node.Get("router").Canonical(), c.Node.Get("kv-p2p-transfer").Text(), row.Identity())
}

// family is equal for rows with the same model, runner, framework and precision. One eval is taken to check the accuracy of them all.
func family(row *sweep.Row) string {
	c := row.Config
	return fmt.Sprintln(c.Model.Value, c.Runner.Value, c.Framework.Value, c.Precision.Value)
}

// A run identifies a point, so that duplicates can be dropped: a row's settings as one text, and one concurrency.
type run struct {
	setup       string
	concurrency int
}

// withoutSeen takes from each job the concurrencies that have been seen for its identity, and drops a job that has none left.
func withoutSeen(jobs []Job, seen map[run]bool, identity func(*sweep.Row) string) []Job {
	var kept []Job
	for _, job := range jobs {
		id := identity(job.Row)
		job.Concurrencies = slices.DeleteFunc(slices.Clone(job.Concurrencies), func(concurrency int) bool {
			old := seen[run{id, concurrency}]
			seen[run{id, concurrency}] = true
			return old
		})
		if len(job.Concurrencies) > 0 {
			kept = append(kept, job)
		}
	}
	return kept
}

// newPoints keeps what the same configs did not run in the base.
func newPoints(jobs []Job, base *sweep.Snapshot) []Job {
	seen := map[run]bool{}
	read := map[string]bool{}
	for _, job := range jobs {
		if old := base.Config(job.Key()); old != nil && !read[old.Key] {
			read[old.Key] = true
			for _, point := range old.Points() {
				seen[run{setup(point.Row), point.Concurrency}] = true
			}
		}
	}
	return withoutSeen(jobs, seen, setup)
}

// lowestConcurrencies is the short sweep. A multinode job is only cut to its lowest, and never merged with another.
func lowestConcurrencies(jobs []Job) []Job {
	var kept []Job
	for _, group := range GroupBy(jobs, func(j Job) string { return setup(j.Row) }) {
		if !group[0].multinode() {
			group = []Job{slices.MinFunc(group, func(a, b Job) int { return cmp.Compare(a.Concurrencies[0], b.Concurrencies[0]) })}
		}
		for _, job := range group {
			job.Concurrencies = []int{slices.Min(job.Concurrencies)}
			kept = append(kept, job)
		}
	}
	return kept
}

// GroupBy puts jobs with equal keys together, in the order of their first appearance.
func GroupBy(jobs []Job, key func(Job) string) [][]Job {
	var groups [][]Job
	index := map[string]int{}
	for _, job := range jobs {
		name := key(job)
		if _, seen := index[name]; !seen {
			index[name] = len(groups)
			groups = append(groups, nil)
		}
		groups[index[name]] = append(groups[index[name]], job)
	}
	return groups
}
