package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/sweeplint/sweeplint/internal/changelog/entrytext"
	"github.com/sweeplint/sweeplint/internal/report/review"
	"github.com/sweeplint/sweeplint/internal/workspace"
	"github.com/sweeplint/sweeplint/plan"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/sweep/diff"
)

type planFlags struct {
	labels []string
	format string
	full   bool
}

func (a *app) planCommand() *cobra.Command {
	var f planFlags
	cmd := &cobra.Command{
		Use:   "plan [KEY...]",
		Short: "Show the jobs that the change will start",
		Long: `Show the jobs, evals and GPUs that the change's new entries start, the published curves
that they replace or extend, and the label to apply. Without labels it plans a full sweep.
With KEYs, in which * is a wildcard, it plans those, whatever the changelog says.

Exit status: 0, or 2 if it could not plan.`,
		Example: `  sweeplint plan
  sweeplint plan --labels full-sweep-enabled,all-evals
  sweeplint plan 'dsr1-*-b200-*' --format json`,
		RunE: func(cmd *cobra.Command, keys []string) error {
			a.open.BaseOptional = len(keys) > 0
			return a.withView(cmd, func(view *workspace.View) error { return a.plan(cmd.Context(), view, f, keys) })
		},
	}
	a.baseFlags(cmd)
	a.headFlags(cmd)
	labelsFlag(cmd, &f.labels)
	choiceFlag(cmd, &f.format, "format", "the output format", "text", "markdown", "json")
	cmd.Flags().BoolVar(&f.full, "full", false, "list every config, even where that takes more than a screen")
	return cmd
}

func (a *app) plan(ctx context.Context, view *workspace.View, f planFlags, keys []string) error {
	labels := view.PullRequestOf(workspace.Check{Labels: f.labels}).Labels
	described, err := workspace.Read(view, func(head *sweep.Snapshot, change *diff.Change) (*review.Plan, error) {
		if len(keys) > 0 {
			return planOfKeys(view, head, keys, labels)
		}
		return planOfChange(ctx, view, change, labels)
	})
	if err != nil {
		return err
	}
	described.SetLabel(view.PrimaryLabel(labels), labels)
	described.Full = f.full
	return a.print(f.format, described)
}

// planOfKeys plans a sweep of the named configs. No change is involved, so the head's own points count as the published points.
func planOfKeys(view *workspace.View, head *sweep.Snapshot, keys, labels []string) (*review.Plan, error) {
	planned := plan.Make(plan.Request{Head: head, Entries: entrytext.Selecting(keys), Labels: labels})
	sides := review.Sides{Base: view.BaseID(), Head: view.Head.ID}
	return review.DescribePlan(planned, diff.Compare(head, head, nil), sides), masterSyntaxError(head)
}

func planOfChange(ctx context.Context, view *workspace.View, change *diff.Change, labels []string) (*review.Plan, error) {
	planned, err := view.Plan(labels)
	if err != nil {
		return nil, err
	}
	if len(change.Changelog().Added) == 0 {
		planned.Notes = append(planned.Notes, "the change has no new changelog entry; sweeplint entry drafts one, and sweeplint plan KEY plans a config")
	}
	hint, err := view.AppendOnlyNote(ctx, labels)
	if err != nil {
		return nil, err
	}
	if hint != "" {
		planned.Notes = append([]string{hint}, planned.Notes...) // the hint goes first, because a long list of notes is cut short
	}
	objections, err := view.LabelObjections(ctx, labels)
	planned.Notes = append(planned.Notes, objections...)
	return review.DescribePlan(planned, change, sidesOf(view)), err
}

// masterSyntaxError returns the syntax error of a master file that is too broken to list its config keys, or nil.
func masterSyntaxError(head *sweep.Snapshot) error {
	for _, block := range head.ConfigBlocks() {
		if block.Name == "" && block.Err() != nil {
			return block.Err()
		}
	}
	return nil
}
