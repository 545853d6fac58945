package cli

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/sweeplint/sweeplint/internal/report/review"
	"github.com/sweeplint/sweeplint/internal/workspace"
	"github.com/sweeplint/sweeplint/lint"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/sweep/diff"
)

// printReport prints the check's report. Under GitHub Actions it also appends the step summary.
func (c *checker) printReport(ctx context.Context) error {
	summaryFile := c.app.open.Env.GitHub.StepSummary
	wantsSummary := c.flags.format == "github" && summaryFile != ""
	pr := c.view.PullRequestOf(c.flags.check)
	if err := c.addNotes(ctx, pr); err != nil {
		return err
	}
	summary, err := workspace.Read(c.view, func(_ *sweep.Snapshot, change *diff.Change) (*review.StepSummary, error) {
		return c.describeChange(change, pr.Labels, wantsSummary), nil
	})
	if err != nil {
		return err
	}
	showsFixes := wantsSummary || c.flags.format == "rdjson"
	if showsFixes && !c.flags.fix {
		summary.Fixes = c.suggestFixes(ctx, pr.Number)
	}
	c.view.AuthoredLines().MapResult(c.report.Result)
	if err := c.report.Write(c.app.stdout, c.flags.format); err != nil || !wantsSummary {
		return err
	}
	return appendSummary(summaryFile, summary.Document().Markdown())
}

func (c *checker) addNotes(ctx context.Context, pr lint.PullRequest) error {
	notes, err := c.view.CheckNotes()
	if err != nil {
		return err
	}
	c.report.Notes = append(notes, c.report.Notes...)
	if pr.Landed {
		return nil
	}
	hint, err := c.view.AppendOnlyNote(ctx, pr.Labels)
	if hint != "" {
		c.report.Notes = append(c.report.Notes, hint)
	}
	return err
}

// describeChange adds the number of planned jobs to the report, and returns the step summary.
// The summary's list of changes and table of jobs need recipes to be read, so they are filled in only if wantsSummary is set.
func (c *checker) describeChange(change *diff.Change, labels []string, wantsSummary bool) *review.StepSummary {
	summary := &review.StepSummary{Check: c.report}
	showsPlan := c.flags.format == "text" || c.flags.format == "github"
	if change == nil || !showsPlan {
		return summary
	}
	sides := sidesOf(c.view)
	if wantsSummary {
		summary.Changes = review.DescribeChanges(change, sides)
	}
	planned, err := c.view.Plan(labels)
	if err != nil || len(change.Changelog().Added) == 0 {
		summary.PlanErr = err
		return summary
	}
	c.report.PlanSummary = planned.Summary()
	if wantsSummary {
		sides.BaseName = "" // the step summary's title already names the base
		summary.Plan = review.DescribePlan(planned, change, sides)
		summary.Plan.SetLabel(c.view.PrimaryLabel(labels), labels)
	}
	return summary
}

// suggestFixes adds the fixes to the report as review suggestions, and returns the fixes as a patch for the step summary.
func (c *checker) suggestFixes(ctx context.Context, pr int) review.Fixes {
	suggestions, err := c.view.Suggest(ctx, c.flags.check, c.report.Result)
	if err != nil {
		// The findings are valid without their fixes, so a failure to compute the fixes is only a note.
		c.report.Notes = append(c.report.Notes, "no fixes are offered: "+err.Error())
		return review.Fixes{}
	}
	c.report.Suggestions = suggestions.ByFinding
	return review.Fixes{Patch: suggestions.Patch, PR: pr, AfterMerge: suggestions.AfterMerge}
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
