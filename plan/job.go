package plan

import (
	"fmt"

	"github.com/sweeplint/sweeplint/internal/support/counts"
	"github.com/sweeplint/sweeplint/internal/support/sets"
	"github.com/sweeplint/sweeplint/internal/support/wording"
	"github.com/sweeplint/sweeplint/sweep"
)

// A Kind says what a job measures.
type Kind string

// The kinds of job.
const (
	Throughput Kind = "throughput"
	Eval       Kind = "eval"
)

// A Job is one server started on a runner.
type Job struct {
	Kind Kind
	Row  *sweep.Row
	// Concurrencies are the concurrencies that the job runs, one after another.
	Concurrencies []int
	// Entry is the changelog entry that starts this job.
	Entry *sweep.Entry
}

// Key returns the job's config key.
func (j Job) Key() string { return j.Row.Config.Key }

// Runner returns the label of the runners that can take the job.
func (j Job) Runner() string { return j.Row.Config.Runner.Value }

// Binding returns the recipe that the job runs. The result is false if the job's row has no recipe reference.
func (j Job) Binding() (sweep.Binding, bool) {
	return sweep.Point{Row: j.Row, Concurrency: j.Concurrencies[0]}.Binding(j.Kind == Eval)
}

// Nodes returns how many nodes the job books, or 0 if that is unknown. An eval books as many nodes as its benchmark.
func (j Job) Nodes() int {
	if !j.multinode() {
		return 1
	}
	j.Kind = Throughput
	if binding, _ := j.Binding(); binding.Err == nil && binding.Nodes() > 0 {
		return binding.Nodes()
	}
	nodes, _ := j.Row.Node.Get("num-nodes").Int()
	return max(nodes, 0)
}

// Matrix names the GitHub Actions matrix that contains the job, as in "single-node 8k1k throughput".
func (j Job) Matrix() string {
	nodes := "single-node"
	scenario := j.Row.Scenario.String()
	if j.multinode() {
		nodes = "multinode"
	}
	return fmt.Sprintf("%s %s %s", nodes, scenario, j.Kind)
}

func (j Job) multinode() bool { return j.Row.Config.Multinode }

// Totals are the numbers of throughput jobs, evals and GPUs in a list of jobs.
type Totals struct {
	Throughput, Evals int
	// GPUs is the sum over all jobs. The jobs do not all run at once.
	GPUs int
}

// Total counts jobs and their GPUs.
func Total(jobs []Job) (t Totals) {
	for _, job := range jobs {
		t.GPUs = counts.Sum(t.GPUs, job.Row.GPUs())
		if job.Kind == Eval {
			t.Evals++
		} else {
			t.Throughput++
		}
	}
	return t
}

// String formats the job counts, as in "11 jobs and 1 eval".
func (t Totals) String() string {
	return wording.Count(t.Throughput, "job") + " and " + wording.Count(t.Evals, "eval")
}

// Summary says in a few words how many jobs the plan starts, and on which runners.
func (p *Plan) Summary() string {
	if len(p.Jobs) == 0 {
		return "starts no jobs"
	}
	runners := sets.Distinct(p.Jobs, Job.Runner)
	where := wording.And(runners)
	if len(runners) > 3 {
		where = wording.Count(len(runners), "runner")
	}
	return fmt.Sprintf("starts %s on %s", Total(p.Jobs), where)
}
