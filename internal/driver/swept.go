package driver

import (
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/lint"
	"github.com/sweeplint/sweeplint/plan"
	"github.com/sweeplint/sweeplint/sweep"
)

// findSwept returns the keys of the configs that the change's new entries sweep.
func (r *run) findSwept() map[string]bool {
	swept := map[string]bool{}
	for _, entry := range r.Change.Changelog().Added {
		if entry.Retired {
			continue
		}
		for _, key := range entry.Selected(r.Head) {
			swept[key] = true
		}
	}
	return swept
}

// sweepsUntouched reports whether the change sweeps a config that it leaves as it is.
func (r *run) sweepsUntouched() bool {
	for key := range r.swept() {
		if !r.touched()[key] {
			return true
		}
	}
	return false
}

func (r *run) makePlan() *plan.Plan { return plan.OfChange(r.Change, r.PullRequest.Labels) }

// startedAnyway returns the old findings that stop a job which the change starts.
func (r *run) startedAnyway(old []Finding) []Finding {
	return slices.DeleteFunc(old, func(f Finding) bool { return !f.StopsJob || !r.startsJobOf(f) })
}

// asOldWarnings lowers findings to warnings, and says in their help why an old finding is shown.
func asOldWarnings(old []Finding) []Finding {
	for i, f := range old {
		old[i].Severity = lint.Warning
		old[i].Help = strings.TrimSuffix("the base has this fault too, but this change starts the job; "+f.Help, "; ")
	}
	return old
}

// startsJobOf reports whether the plan has a job of the rows that a finding points to or, if it points to no row, of the finding's config.
func (r *run) startsJobOf(f Finding) bool {
	config := r.Head.Config(f.Key)
	if config == nil {
		return false
	}
	inRow := func(row *sweep.Row) bool {
		return row.Node.Span().Contains(f.At) || row.Node.Span().Contains(f.Related)
	}
	inItsFiles := func(row *sweep.Row) bool {
		return slices.Contains(row.ScriptPaths(), f.At.File.Path) ||
			slices.ContainsFunc(row.Recipes, func(ref sweep.RecipeRef) bool { return ref.Path == f.At.File.Path })
	}
	concerns := func(*sweep.Row) bool { return true }
	if slices.ContainsFunc(config.Rows, inRow) {
		concerns = inRow
	} else if slices.ContainsFunc(config.Rows, inItsFiles) {
		concerns = inItsFiles
	}
	return slices.ContainsFunc(r.plan().Jobs, func(job plan.Job) bool { return job.Row.Config == config && concerns(job.Row) })
}
