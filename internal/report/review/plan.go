package review

import (
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/internal/report"
	"github.com/sweeplint/sweeplint/internal/support/parallel"
	"github.com/sweeplint/sweeplint/plan"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/sweep/diff"
)

// A Plan is a sweep's jobs as plain data.
type Plan struct {
	Version int         `json:"version"`
	Base    string      `json:"base"`
	Head    string      `json:"head"`
	Jobs    []planJob   `json:"jobs"`
	Totals  PlanTotals  `json:"totals"`
	Curves  []PlanCurve `json:"curves"`
	// Label is the primary label that starts the jobs. It is empty if there are none.
	Label string   `json:"label"`
	Notes []string `json:"notes"`

	Summary  string `json:"-"`
	baseName string
	// labelled is set if the pull request has Label already.
	labelled bool
	// reruns says of each config that is selected although nothing of it changes whether a curve needs that.
	reruns map[string]rerun
}

// A rerun is the remark beside a config that runs again as it was.
type rerun string

const (
	needless   rerun = "unchanged"
	keepsCurve rerun = "keeps its curve whole"
)

type planJob struct {
	Key           string    `json:"key"`
	Kind          plan.Kind `json:"kind"`
	Scenario      string    `json:"scenario"`
	ISL           int       `json:"isl"`
	OSL           int       `json:"osl"`
	Runner        string    `json:"runner"`
	Image         string    `json:"image"`
	Topology      string    `json:"topology"`
	Concurrencies []int     `json:"concurrencies"`
	GPUs          int       `json:"gpus"`
	Nodes         int       `json:"nodes"`
	Recipe        string    `json:"recipe"`
}

type PlanTotals struct {
	Throughput int `json:"throughput"`
	Evals      int `json:"evals"`
	GPUs       int `json:"gpus"`
}

// SummarizePlan keeps of a plan only its one line, for which no recipe need be read.
func SummarizePlan(p *plan.Plan) *Plan { return &Plan{Summary: p.Summary()} }

// DescribePlan lists a plan's jobs. Without a change it tells nothing of curves. The base and head are IDs, and baseName is for people.
func DescribePlan(p *plan.Plan, change *diff.Change, base, head, baseName string) *Plan {
	d := &Plan{
		Version: report.JSONVersion, Base: base, Head: head, Jobs: []planJob{}, Totals: PlanTotals(plan.Total(p.Jobs)), Notes: []string{},
		Summary: p.Summary(), baseName: baseName, Curves: []PlanCurve{},
	}
	for _, note := range p.Notes {
		d.Notes = append(d.Notes, report.Plain(note))
	}
	d.Jobs = append(d.Jobs, parallel.Map(p.Jobs, func(job plan.Job) planJob {
		binding, _ := job.Binding()
		row := job.Row
		return planJob{job.Key(), job.Kind, row.Scenario.Type, row.Scenario.ISL, row.Scenario.OSL, job.Runner(), row.Config.Image.Value, row.Topology, job.Concurrencies, row.GPUs(), job.Nodes(), binding.String()}
	})...)
	if change != nil {
		updates := plan.CurveUpdates(change, p.Jobs)
		for _, update := range updates {
			d.Curves = append(d.Curves, describeCurve(update))
		}
		if change.Base != change.Head {
			d.reruns = reruns(change, p.Jobs, updates)
		}
	}
	return d
}

// SetLabel records the primary label, and whether it is among the pull request's labels.
func (p *Plan) SetLabel(primary string, labels []string) {
	if len(p.Jobs) > 0 {
		p.Label = primary
		p.labelled = slices.ContainsFunc(labels, func(label string) bool { return strings.EqualFold(label, primary) })
	}
}

// reruns sorts the unchanged configs by whether they share a replaced curve with a config that changes.
func reruns(change *diff.Change, jobs []plan.Job, updates []plan.CurveUpdate) map[string]rerun {
	remarks := map[string]rerun{}
	for _, same := range plan.GroupBy(jobs, plan.Job.Key) {
		if key := same[0].Key(); !change.Reaches(key) {
			remarks[key] = needless
		}
	}
	for _, update := range updates {
		keys := update.Keys()
		changes := func(key string) bool { return remarks[key] == "" }
		// A sweep is also the way to take the points of a removed config off a curve.
		removed := func(row *sweep.Row) bool { return !change.Head.Has(row.Config.Key) }
		if update.Effect != plan.Replaces || !slices.ContainsFunc(keys, changes) && !slices.ContainsFunc(update.Published, removed) {
			continue
		}
		for _, key := range slices.DeleteFunc(keys, changes) {
			remarks[key] = keepsCurve
		}
	}
	return remarks
}
