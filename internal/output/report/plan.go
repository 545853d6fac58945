package report

import (
	"github.com/sweeplint/sweeplint/internal/support/parallel"
	"github.com/sweeplint/sweeplint/plan"
	"github.com/sweeplint/sweeplint/sweep"
)

// A Plan is a sweep's jobs as plain data.
type Plan struct {
	Version int        `json:"version"`
	Base    string     `json:"base"`
	Head    string     `json:"head"`
	Jobs    []planJob  `json:"jobs"`
	Totals  planTotals `json:"totals"`
	Notes   []string   `json:"notes"`

	summary, baseName string
	// unchanged holds the keys that are selected although nothing of theirs changes.
	unchanged map[string]bool
}

type planJob struct {
	Key           string    `json:"key"`
	Kind          plan.Kind `json:"kind"`
	Scenario      string    `json:"scenario"`
	ISL           int       `json:"isl"`
	OSL           int       `json:"osl"`
	Runner        string    `json:"runner"`
	Topology      string    `json:"topology"`
	Concurrencies []int     `json:"concurrencies"`
	GPUs          int       `json:"gpus"`
	Nodes         int       `json:"nodes"`
	Recipe        string    `json:"recipe"`
}

type planTotals struct {
	Throughput int `json:"throughput"`
	Evals      int `json:"evals"`
	GPUs       int `json:"gpus"`
}

// SummarizePlan keeps of a plan only its one line, for which no recipe need be read.
func SummarizePlan(p *plan.Plan) *Plan { return &Plan{summary: p.Summary()} }

// DescribePlan lists a plan's jobs. The change may be nil. The base and head are IDs, and baseName is for people.
func DescribePlan(p *plan.Plan, change *sweep.Change, base, head, baseName string) *Plan {
	d := &Plan{
		Version: jsonVersion, Base: base, Head: head, Jobs: []planJob{}, Totals: planTotals(plan.Total(p.Jobs)), Notes: []string{},
		summary: p.Summary(), baseName: baseName, unchanged: map[string]bool{},
	}
	for _, note := range p.Notes {
		d.Notes = append(d.Notes, Plain(note))
	}
	d.Jobs = append(d.Jobs, parallel.Map(p.Jobs, func(job plan.Job) planJob {
		binding, _ := job.Binding()
		row := job.Row
		return planJob{job.Key(), job.Kind, row.Scenario.Type, row.Scenario.ISL, row.Scenario.OSL, job.Runner(), row.Topology, job.Concurrencies, row.GPUs(), job.Nodes(), binding.String()}
	})...)
	for _, job := range d.Jobs {
		if _, seen := d.unchanged[job.Key]; !seen && change != nil {
			d.unchanged[job.Key] = !change.Reaches(job.Key)
		}
	}
	return d
}
