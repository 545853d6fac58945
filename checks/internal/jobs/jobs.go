// Package jobs has the helpers that the rules on rows and their recipes share.
package jobs

import (
	"slices"

	"github.com/sweeplint/sweeplint/internal/bump/carry"
	"github.com/sweeplint/sweeplint/lint"
	"github.com/sweeplint/sweeplint/sweep"
)

// Requires lists the inputs that a rule needs to use package jobs.
var Requires = []lint.Requirement{lint.Side, lint.Bindings}

// A Fault is a problem between a row and its recipe.
type Fault = lint.Fault

// A Job is a lint.Job with the further methods that the built-in rules share.
type Job struct {
	lint.Job
	// moves is shared by all jobs of a pass, so that the configs which use a recipe are looked up only once.
	moves *carry.Moves
}

// All returns the jobs to check, including jobs whose row could not be bound to a recipe.
func All(pass *lint.Pass) []Job { return wrap(lint.Jobs(pass)) }

// Bound returns the jobs whose row is bound to a recipe.
func Bound(pass *lint.Pass) []Job { return wrap(lint.BoundJobs(pass)) }

func wrap(jobs []lint.Job) []Job {
	wrapped := make([]Job, len(jobs))
	if len(jobs) == 0 {
		return wrapped
	}
	moves := carry.NewMoves(jobs[0].View.Snapshot, jobs[0].View.Change())
	for i, job := range jobs {
		wrapped[i] = Job{job, moves}
	}
	return wrapped
}

// IsAlone reports whether the job's recipe is the only variant that runs for its points.
// A CONFIG_FILE may select several variants.
func (j Job) IsAlone() bool {
	isSibling := func(b sweep.Binding) bool { return b.Ref == j.Ref && b.Recipe != j.Recipe }
	return !j.Ref.IsSetting() || !slices.ContainsFunc(j.Row.Bindings(), isSibling)
}

// Deletes reports whether the change deletes a file.
// It returns false while the base is checked, since the base still has the file.
func Deletes(view lint.View, name string) bool {
	return view.Change() != nil && !view.IsBase() && view.Change().Deletes(name)
}
