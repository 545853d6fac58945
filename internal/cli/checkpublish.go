package cli

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/sweeplint/sweeplint/internal/report/findings"
	"github.com/sweeplint/sweeplint/internal/report/review"
	"github.com/sweeplint/sweeplint/internal/workspace"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/sweep/diff"
)

// publish writes the report, and the step summary where GitHub takes one.
func (c *checker) publish(ctx context.Context) error {
	r := c.report
	view := c.view
	summaryFile := c.app.open.Env.GitHub.StepSummary
	wantsSummary := c.flags.format == "github" && summaryFile != ""
	notes, err := view.CheckNotes()
	if err != nil {
		return err
	}
	r.Notes = append(notes, r.Notes...)
	r.All = c.flags.check.All
	pr := view.PullRequestOf(c.flags.check)
	if !pr.Landed {
		if hint, err := view.AppendOnlyNote(ctx, pr.Labels); err != nil {
			return err
		} else if hint != "" {
			r.Notes = append(r.Notes, hint)
		}
	}
	changes, err := workspace.Read(view, func(_ *sweep.Snapshot, change *diff.Change) (*review.Changes, error) {
		return c.describe(change, pr.Labels, wantsSummary), nil
	})
	if err != nil {
		return err
	}
	fixes := findings.Fixes{PR: pr.Number}
	if (wantsSummary || c.flags.format == "rdjson") && !c.flags.fix {
		// The findings stand without their fixes, so a failure here must not hide them.
		suggestions, err := view.Suggest(ctx, c.flags.check, r.Result)
		if err != nil {
			r.Notes = append(r.Notes, "no fixes are offered: "+err.Error())
		} else {
			r.Suggestions = suggestions.ByFinding
			fixes.Patch = suggestions.Patch
			fixes.AfterMerge = suggestions.AfterMerge
		}
	}
	view.AuthoredLines().MapResult(r.Result)
	if err := r.Write(c.app.stdout, c.flags.format); err != nil || !wantsSummary {
		return err
	}
	return appendSummary(summaryFile, r.StepSummary(changes, fixes))
}

// describe adds the plan to the report, and returns the changes if they are wanted.
func (c *checker) describe(change *diff.Change, labels []string, inFull bool) *review.Changes {
	r := c.report
	if change == nil || c.flags.format != "text" && c.flags.format != "github" {
		return nil
	}
	if sweeping, err := c.view.Plan(labels); err != nil {
		r.PlanFailure = err.Error()
	} else if len(change.Changelog().Added) > 0 {
		r.Plan = review.SummarizePlan(sweeping)
		if inFull {
			r.Plan = review.DescribePlan(sweeping, change, r.Base, r.Head, "")
			r.Plan.SetLabel(c.view.PrimaryLabel(labels), labels)
		}
	}
	if !inFull {
		return nil
	}
	return review.Describe(change, r.Base, r.Head, r.BaseName)
}

func appendSummary(name, text string) error {
	file, err := os.OpenFile(name, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o644)
	if err == nil {
		_, err = file.WriteString(text)
		err = errors.Join(err, file.Close())
	}
	if err != nil {
		return fmt.Errorf("cannot write the step summary: %w; unset GITHUB_STEP_SUMMARY to do without", err)
	}
	return nil
}
