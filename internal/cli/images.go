package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/sweeplint/sweeplint/internal/bump/bumpreport"
	"github.com/sweeplint/sweeplint/internal/bump/newest"
	"github.com/sweeplint/sweeplint/internal/bump/pin"
	"github.com/sweeplint/sweeplint/internal/workspace"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/sweep/diff"
)

type imagesFlags struct {
	registries registryFlags
	newest     bool
	format     string
}

func (a *app) imagesCommand() *cobra.Command {
	var f imagesFlags
	cmd := &cobra.Command{
		Use:   "images [KEY...]",
		Short: "List each image with its configs and its pin, or with its newest tag",
		Long: `List the images of all configs, or of those named by KEYs, in which * is a wildcard. It needs no base.
Only --newest opens a connection: it asks the registries for the newest tag of each image's own family and build.

Exit status: 0, or 2 if a config cannot be read or a registry's tags cannot be listed.`,
		Example: `  sweeplint images
  sweeplint images '*-sglang*' --newest --format json`,
		RunE: func(cmd *cobra.Command, patterns []string) error {
			a.open.BaseOptional = true
			if len(patterns) == 0 {
				patterns = []string{"*"}
			}
			return a.withView(cmd, func(view *workspace.View) error { return a.images(cmd.Context(), view, patterns, &f) })
		},
	}
	cmd.Flags().SortFlags = false
	cmd.Flags().BoolVar(&f.newest, "newest", false, "show each image's newest tag, and the configs that are behind")
	choiceFlag(cmd, &f.format, "format", "the output format", "text", "json")
	a.baseFlags(cmd)
	a.headFlags(cmd)
	f.registries.add(cmd)
	return cmd
}

func (a *app) images(ctx context.Context, view *workspace.View, patterns []string, f *imagesFlags) error {
	images, err := workspace.Read(view, func(head *sweep.Snapshot, _ *diff.Change) (*bumpreport.Images, error) {
		configs, err := pin.Select(head, nil, patterns)
		return bumpreport.DescribeImages(head, configs, view.Learnt()), err
	})
	if err != nil {
		return err
	}
	if !f.newest {
		return a.print(f.format, images)
	}
	resolver, err := f.registries.resolver(a, registriesToAsk(view))
	if err != nil {
		return err
	}
	results := newest.Find(ctx, resolver, images.References())
	if err := ctx.Err(); err != nil {
		return err
	}
	for _, reason := range results.Failures() {
		a.say("%s", reason)
		a.status = ExitTrouble
	}
	return a.print(f.format, images.WithNewest(results))
}
