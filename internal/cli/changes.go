package cli

import (
	"github.com/spf13/cobra"

	"github.com/sweeplint/sweeplint/internal/report/review"
	"github.com/sweeplint/sweeplint/internal/workspace"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/sweep/diff"
)

func (a *app) changesCommand() *cobra.Command {
	var format string
	var full bool
	cmd := &cobra.Command{
		Use:   "changes",
		Short: "Show what the change does in meaning",
		Long: `Show, for each config, the images, benchmark points, fields and recipe settings that change.
Then come the edited scripts, launchers and shared defaults with the configs that they reach,
and the new changelog entries. Reformatting, comments and spelt-out defaults are no change.`,
		Example: `  sweeplint changes
  sweeplint changes --format markdown        for a pull request's description`,
		Args: takes(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			return a.withView(cmd, func(view *workspace.View) error { return a.changes(view, format, full) })
		},
	}
	a.baseFlags(cmd)
	a.headFlags(cmd)
	choiceFlag(cmd, &format, "format", "the output format", "text", "markdown", "json")
	cmd.Flags().BoolVar(&full, "full", false, "list every config and line, even where that takes more than a screen")
	return cmd
}

func (a *app) changes(view *workspace.View, format string, full bool) error {
	changes, err := workspace.Read(view, func(_ *sweep.Snapshot, change *diff.Change) (*review.Changes, error) {
		return review.DescribeChanges(change, sidesOf(view)), change.Unparsed()
	})
	if err != nil {
		return err
	}
	changes.Full = full
	return a.print(format, changes)
}
