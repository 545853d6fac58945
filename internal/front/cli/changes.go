package cli

import (
	"cmp"

	"github.com/spf13/cobra"

	"github.com/sweeplint/sweeplint/internal/core/workspace"
	"github.com/sweeplint/sweeplint/internal/output/report"
)

func (a *app) changesCommand() *cobra.Command {
	var format string
	var full bool
	cmd := &cobra.Command{
		Use:   "changes",
		Short: "Show what the change does in meaning",
		Long:  "Show, for each config, the images, benchmark points and other fields that change.\nReformatting, comments and spelt-out defaults are no change.",
		Example: `  sweeplint changes
  sweeplint changes --format markdown        for a pull request's description`,
		Args: takes(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			return a.withState(cmd, func(w *workspace.Workspace, state *workspace.State) error {
				changes := report.Describe(state.Change, w.Base.ID, w.Head.ID, w.BaseName)
				if err := cmp.Or(state.Err(), state.Change.Unparsed()); err != nil {
					return err
				}
				switch format {
				case "json":
					return report.WriteJSON(a.stdout, changes)
				case "markdown":
					a.stdout.print(changes.Markdown(full))
				default:
					a.stdout.print(changes.Text(full))
				}
				return nil
			})
		},
	}
	a.baseFlags(cmd)
	a.headFlags(cmd)
	choiceFlag(cmd, &format, "format", "the output format", "text", "markdown", "json")
	cmd.Flags().BoolVar(&full, "full", false, "list every config, even where that takes more than a screen")
	return cmd
}
