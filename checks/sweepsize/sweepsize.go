// Package sweepsize implements the sweep-size rule.
package sweepsize

import (
	_ "embed"
	"fmt"
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/lint"
	"github.com/sweeplint/sweeplint/plan"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/yamldoc"
)

//go:embed doc.md
var doc string

// Rule reports a sweep with more jobs than GitHub allows in one matrix, and warns of a sweep above max-jobs.
var Rule = &lint.Rule{
	Name:     "sweep-size",
	Severity: lint.Error,
	Kind:     lint.ChangeRule,
	Doc:      doc,
	Options:  []*lint.Option{maxJobs},
	Requires: []lint.Requirement{lint.Plan},
	Run:      run,
}

var maxJobs = lint.Int("max-jobs", "The number of jobs and evals above which a sweep gets a warning.", 200)

// maxMatrix is GitHub's limit on the jobs of one matrix.
const maxMatrix = 256

const help = "name only the configs that change, or split them over several pull requests; sweeplint plan lists the jobs"

func run(pass *lint.Pass) {
	jobs := lint.Plan.Of(pass).Jobs
	tooLarge := false
	for _, matrix := range plan.GroupBy(jobs, plan.Job.Matrix) {
		if len(matrix) > maxMatrix {
			at, sources := largestSources(matrix)
			tooLarge = true
			pass.Report(lint.Problem{
				At:   at,
				Help: help,
				Message: fmt.Sprintf("the %s matrix would have %d jobs, and GitHub refuses more than %d; %s",
					matrix[0].Matrix(), len(matrix), maxMatrix, sources),
			})
		}
	}
	if most := maxJobs.Int(pass, nil); len(jobs) > most && !tooLarge {
		at, sources := largestSources(jobs)
		pass.Report(lint.Problem{
			At:       at,
			Help:     help,
			Advisory: true,
			Message:  fmt.Sprintf("this change starts %s, more than max-jobs (%d); %s", plan.Total(jobs), most, sources),
		})
	}
}

// source returns the key or pattern of the changelog entry that selects a job.
func source(job plan.Job) sweep.Text { return job.Entry.KeyFor(job.Key()) }

// largestSources describes the keys or patterns that select the most jobs, and returns the position of the largest.
func largestSources(jobs []plan.Job) (yamldoc.Span, string) {
	groups := plan.GroupBy(jobs, func(job plan.Job) string { return source(job).Value })
	slices.SortStableFunc(groups, func(a, b []plan.Job) int { return len(b) - len(a) })
	var parts []string
	for _, group := range groups[:min(3, len(groups))] {
		parts = append(parts, fmt.Sprintf("%s brings %d", source(group[0]).Value, len(group)))
	}
	return source(groups[0][0]).Span(), strings.Join(parts, ", ")
}
