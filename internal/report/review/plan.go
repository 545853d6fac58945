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

// A Plan is the output of sweeplint plan: the jobs that a sweep starts, and the curves that the jobs publish.
type Plan struct {
	Version int       `json:"version"`
	Base    string    `json:"base"`
	Head    string    `json:"head"`
	Jobs    []planJob `json:"jobs"`
	Totals  Totals    `json:"totals"`
	Curves  []Curve   `json:"curves"`
	// Label is the pull request label that starts the jobs. It is empty if there are no jobs.
	Label string   `json:"label"`
	Notes []string `json:"notes"`

	// Summary counts the jobs in one clause, such as "starts 3 jobs and 1 eval on h200".
	Summary string `json:"-"`
	// Full lists every config in text and Markdown, even if that takes more than a screen.
	Full bool `json:"-"`

	baseName string
	// hasLabel is set if the pull request already has the label that starts the sweep.
	hasLabel bool
	// reruns has a remark for each config that is swept although the config does not change, by the config's key.
	reruns map[string]rerun
}

// A rerun is the remark in a plan's table beside a config that is swept again unchanged.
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

// Totals counts the throughput jobs, the eval jobs and the GPUs of a sweep.
type Totals struct {
	Throughput int `json:"throughput"`
	Evals      int `json:"evals"`
	GPUs       int `json:"gpus"`
}

// DescribePlan lists a plan's jobs, and what the jobs do to the curves that the change's base has published.
func DescribePlan(planned *plan.Plan, change *diff.Change, sides Sides) *Plan {
	p := &Plan{
		Version:  report.JSONVersion,
		Base:     sides.Base,
		Head:     sides.Head,
		Jobs:     report.NotNil(describeJobs(planned.Jobs)),
		Totals:   Totals(plan.Total(planned.Jobs)),
		Curves:   []Curve{},
		Notes:    []string{},
		Summary:  planned.Summary(),
		baseName: sides.BaseName,
	}
	for _, note := range planned.Notes {
		p.Notes = append(p.Notes, report.Plain(note))
	}
	updates := plan.CurveUpdates(change, planned.Jobs)
	for _, update := range updates {
		p.Curves = append(p.Curves, describeCurve(update))
	}
	if change.Base != change.Head {
		p.reruns = findReruns(change, planned.Jobs, updates)
	}
	return p
}

func describeJobs(jobs []plan.Job) []planJob {
	return parallel.Map(jobs, func(job plan.Job) planJob {
		binding, _ := job.Binding()
		row := job.Row
		return planJob{
			Key:           job.Key(),
			Kind:          job.Kind,
			Scenario:      row.Scenario.Type,
			ISL:           row.Scenario.ISL,
			OSL:           row.Scenario.OSL,
			Runner:        job.Runner(),
			Image:         row.Config.Image.Value,
			Topology:      row.Topology,
			Concurrencies: job.Concurrencies,
			GPUs:          row.GPUs(),
			Nodes:         job.Nodes(),
			Recipe:        binding.String(),
		}
	})
}

// SetLabel records the label that starts the sweep, and whether that label is among the pull request's labels.
func (p *Plan) SetLabel(primary string, labels []string) {
	if len(p.Jobs) > 0 {
		p.Label = primary
		p.hasLabel = slices.ContainsFunc(labels, func(label string) bool { return strings.EqualFold(label, primary) })
	}
}

// findReruns returns a remark for each config that is swept although it does not change.
// Sweeping an unchanged config is needed if the config shares a replaced curve with a changed or a removed config.
func findReruns(change *diff.Change, jobs []plan.Job, updates []plan.CurveUpdate) map[string]rerun {
	remarks := map[string]rerun{}
	for _, configJobs := range plan.GroupBy(jobs, plan.Job.Key) {
		if key := configJobs[0].Key(); !change.Reaches(key) {
			remarks[key] = needless
		}
	}
	isChanged := func(key string) bool { return remarks[key] == "" }
	isRemoved := func(row *sweep.Row) bool { return !change.Head.Has(row.Config.Key) }
	for _, update := range updates {
		if update.Effect != plan.Replaces {
			continue
		}
		keys := update.Keys()
		// A new sweep of a curve is also the way to take a removed config's points off the curve.
		if slices.ContainsFunc(keys, isChanged) || slices.ContainsFunc(update.Published, isRemoved) {
			for _, key := range slices.DeleteFunc(keys, isChanged) {
				remarks[key] = keepsCurve
			}
		}
	}
	return remarks
}
