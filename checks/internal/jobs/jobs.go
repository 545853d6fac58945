// Package jobs holds what the rules on rows and their recipes share.
package jobs

import (
	"slices"

	"github.com/sweeplint/sweeplint/internal/bump/carry"
	"github.com/sweeplint/sweeplint/lint"
	"github.com/sweeplint/sweeplint/sweep"
)

// Requires are the inputs of a rule that uses this package.
var Requires = []lint.Requirement{lint.Side, lint.Bindings}

// A Fault is a problem between a row and its recipe.
type Fault = lint.Fault

// A Job is a lint.Job with the further methods that the built-in rules share.
type Job struct {
	lint.Job
	// moves are shared by the jobs of a pass, so that a recipe's users are looked up once.
	moves *carry.Moves
}

// All returns the jobs to judge, including those that could not be bound.
func All(pass *lint.Pass) []Job { return wrap(lint.Jobs(pass)) }

// Bound returns the jobs that have their recipe.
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

// IsAlone reports whether no other variant runs for the same points, as happens where a CONFIG_FILE picks several.
func (j Job) IsAlone() bool {
	return !j.Ref.IsSetting() || !slices.ContainsFunc(j.Row.Bindings(), func(b sweep.Binding) bool { return b.Ref == j.Ref && b.Recipe != j.Recipe })
}

// Deletes reports whether the change deletes a file that the side being judged then lacks.
func Deletes(view lint.View, name string) bool {
	return view.Change() != nil && !view.IsBase() && view.Change().Deletes(name)
}
