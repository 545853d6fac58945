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

func (a *app) planCommand() *cobra.Command {
	var format string
	var full bool
	var labels []string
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
			return a.withView(cmd, nil, func(view *workspace.View) error {
				labels = view.PullRequestOf(workspace.Check{Labels: labels}).Labels
				described, err := workspace.Read(view, func(head *sweep.Snapshot, change *diff.Change) (*review.Plan, error) {
					if len(keys) > 0 {
						sweeping := plan.Make(plan.Request{Head: head, Entries: entrytext.Selecting(keys), Labels: labels})
						// With no change to look at, the head stands for what is published.
						return review.DescribePlan(sweeping, diff.Compare(head, head, nil), view.BaseID(), view.Head.ID, ""), unreadMaster(head)
					}
					return planOfChange(cmd.Context(), view, change, labels)
				})
				if err != nil {
					return err
				}
				described.SetLabel(view.PrimaryLabel(labels), labels)
				return a.show(described, format, full)
			})
		},
	}
	a.baseFlags(cmd)
	a.headFlags(cmd)
	labelsFlag(cmd, &labels)
	choiceFlag(cmd, &format, "format", "the output format", "text", "markdown", "json")
	cmd.Flags().BoolVar(&full, "full", false, "list every config, even where that takes more than a screen")
	return cmd
}

func planOfChange(ctx context.Context, view *workspace.View, change *diff.Change, labels []string) (*review.Plan, error) {
	sweeping, err := view.Plan(labels)
	if err != nil {
		return nil, err
	}
	if len(change.Changelog().Added) == 0 {
		sweeping.Notes = append(sweeping.Notes, "the change has no new changelog entry; sweeplint entry drafts one, and sweeplint plan KEY plans a config")
	}
	hint, err := view.AppendOnlyNote(ctx, labels)
	if err != nil {
		return nil, err
	}
	if hint != "" {
		sweeping.Notes = append([]string{hint}, sweeping.Notes...) // first, since a long list of notes is cut short
	}
	objections, err := view.LabelObjections(ctx, labels)
	sweeping.Notes = append(sweeping.Notes, objections...)
	return review.DescribePlan(sweeping, change, view.BaseID(), view.Head.ID, view.BaseName), err
}

// unreadMaster returns the fault of a master whose keys cannot even be listed.
func unreadMaster(head *sweep.Snapshot) error {
	for _, block := range head.ConfigBlocks() {
		if block.Name == "" && block.Err() != nil {
			return block.Err()
		}
	}
	return nil
}
