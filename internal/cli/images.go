package cli

import (
	"github.com/spf13/cobra"

	"github.com/sweeplint/sweeplint/internal/bump/bumpreport"
	"github.com/sweeplint/sweeplint/internal/bump/pin"
	"github.com/sweeplint/sweeplint/internal/workspace"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/sweep/diff"
)

func (a *app) imagesCommand() *cobra.Command {
	var format string
	cmd := &cobra.Command{
		Use:   "images [KEY...]",
		Short: "List each image with its configs, its pin and whether its engine is learnt",
		Long: `List the images of all configs, or of those named by KEYs, in which * is a wildcard.
It needs no base, and opens no connection.

Exit status: 0, or 2 if a config cannot be read.`,
		Example: `  sweeplint images
  sweeplint images '*-sglang*' --format json`,
		RunE: func(cmd *cobra.Command, patterns []string) error {
			a.open.BaseOptional = true
			if len(patterns) == 0 {
				patterns = []string{"*"}
			}
			return a.withView(cmd, nil, func(view *workspace.View) error { return a.images(view, patterns, format) })
		},
	}
	a.baseFlags(cmd)
	a.headFlags(cmd)
	choiceFlag(cmd, &format, "format", "the output format", "text", "json")
	return cmd
}

func (a *app) images(view *workspace.View, patterns []string, format string) error {
	images, err := workspace.Read(view, func(head *sweep.Snapshot, _ *diff.Change) (*bumpreport.Images, error) {
		configs, err := pin.Select(head, nil, patterns)
		return bumpreport.DescribeImages(head, configs, view.Learnt()), err
	})
	if err != nil {
		return err
	}
	return a.print(format, images)
}
