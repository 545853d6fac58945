package plan

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/sweeplint/sweeplint/sweep"
)

// throughputJobs returns one job for each concurrency of each row. A video row, or a multinode row with fixed lengths,
// runs all of its concurrencies in one job.
func throughputJobs(rows []*sweep.Row, entry *sweep.Entry) []Job {
	var jobs []Job
	for _, row := range rows {
		listed := asWritten(row)
		isMultinodeFixed := row.Scenario.Type == sweep.FixedSeqLen && row.Config.Multinode
		if isMultinodeFixed || row.Scenario.Type == sweep.VideoGeneration {
			jobs = append(jobs, Job{Throughput, row, listed, entry})
			continue
		}
		for _, concurrency := range listed {
			jobs = append(jobs, Job{Throughput, row, []int{concurrency}, entry})
		}
	}
	return jobs
}

// asWritten returns a row's concurrencies with the order and the repeats of its conc-list, as upstream runs them.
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

// setupKey is equal for rows, even of different configs, that differ only in their concurrencies.
func setupKey(row *sweep.Row) string {
	c := row.Config
	router := c.Node.Get("router").Canonical()
	transfer := c.Node.Get("kv-p2p-transfer").Text()
	return fmt.Sprintln(familyKey(row), c.Image.Value, c.ModelPrefix.Value, c.Disagg, c.RecipeDir.Value, router, transfer, row.Identity())
}

// familyKey is equal for rows with the same model, runner, framework and precision. Upstream lets one eval check the accuracy of all such rows.
func familyKey(row *sweep.Row) string {
	c := row.Config
	return fmt.Sprintln(c.Model.Value, c.Runner.Value, c.Framework.Value, c.Precision.Value)
}

// A pointKey identifies a benchmark point by a row's settings and one concurrency, so that duplicate points can be dropped.
type pointKey struct {
	setup       string
	concurrency int
}

// withoutSeen removes from each job the points that are already in seen, and adds the remaining points to seen. It drops a job with no point left.
func withoutSeen(jobs []Job, seen map[pointKey]bool, identity func(*sweep.Row) string) []Job {
	var kept []Job
	for _, job := range jobs {
		id := identity(job.Row)
		job.Concurrencies = slices.DeleteFunc(slices.Clone(job.Concurrencies), func(concurrency int) bool {
			old := seen[pointKey{id, concurrency}]
			seen[pointKey{id, concurrency}] = true
			return old
		})
		if len(job.Concurrencies) > 0 {
			kept = append(kept, job)
		}
	}
	return kept
}

// newPoints reduces jobs to the points that the same configs did not run in the base.
func newPoints(jobs []Job, base *sweep.Snapshot) []Job {
	seen := map[pointKey]bool{}
	read := map[string]bool{}
	for _, job := range jobs {
		if old := base.Config(job.Key()); old != nil && !read[old.Key] {
			read[old.Key] = true
			for _, point := range old.Points() {
				seen[pointKey{setupKey(point.Row), point.Concurrency}] = true
			}
		}
	}
	return withoutSeen(jobs, seen, setupKey)
}

// lowestConcurrencies reduces jobs to a short sweep, which runs each setup at its lowest concurrency.
// Every multinode job stays, at its own lowest concurrency.
func lowestConcurrencies(jobs []Job) []Job {
	var kept []Job
	for _, group := range groupBySetup(jobs) {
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

// GroupBy groups the jobs that have equal keys. The groups are in the order of their first jobs.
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

func groupBySetup(jobs []Job) [][]Job {
	return GroupBy(jobs, func(j Job) string { return setupKey(j.Row) })
}
