package cli

import (
	"cmp"
	"context"
	"errors"

	"github.com/spf13/cobra"

	"github.com/sweeplint/sweeplint/internal/bump/bumpreport"
	"github.com/sweeplint/sweeplint/internal/bump/pin"
	"github.com/sweeplint/sweeplint/internal/workspace"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/sweep/diff"
)

type pinFlags struct {
	registries        registryFlags
	all, update, diff bool
	format            string
}

func (a *app) pinCommand() *cobra.Command {
	var f pinFlags
	cmd := &cobra.Command{
		Use:   "pin [KEY...]",
		Short: "Pin images to their index digests",
		Long: `Pin the images of the configs that the change touches, or of those named by
KEYs, in which * is a wildcard. A digest goes after the tag, or into sweeplint.lock
where the option pin is lock. A digest that the change left under a new tag is replaced.

Exit status: 0 if all are pinned, 1 if one could not be, 2 if a registry is unavailable.`,
		Example: `  sweeplint pin
  sweeplint pin --update 'dsr1-*'            move pins to where the tags point now
  sweeplint pin --all --diff`,
		RunE: func(cmd *cobra.Command, keys []string) error {
			if f.all && len(keys) > 0 {
				return errors.New("--all and KEYs exclude each other; drop one")
			}
			a.open.BaseOptional = f.all || len(keys) > 0
			return a.withView(cmd, func(view *workspace.View) error { return a.pin(cmd.Context(), view, f, keys) })
		},
	}
	a.baseFlags(cmd)
	cmd.Flags().BoolVar(&f.all, "all", false, "pin every config")
	cmd.Flags().BoolVar(&f.update, "update", false, "also move existing pins to their tags' current digests")
	cmd.Flags().BoolVar(&f.diff, "diff", false, "print the pins as a patch, and write nothing")
	choiceFlag(cmd, &f.format, "format", "the output format", "text", "json")
	f.registries.add(cmd)
	return cmd
}

func (a *app) pin(ctx context.Context, view *workspace.View, f pinFlags, patterns []string) error {
	if f.all {
		patterns = []string{"*"}
	}
	var configs []*sweep.Config
	outcome, err := workspace.Read(view, func(head *sweep.Snapshot, change *diff.Change) (outcome *pin.Outcome, err error) {
		configs, err = pin.Select(head, change, patterns)
		if err != nil {
			return nil, err
		}
		resolver, err := f.registries.resolver(a, registriesToAsk(view))
		if err != nil {
			return nil, err
		}
		return pin.Run(ctx, pin.Request{
			Head:     head,
			Configs:  configs,
			Change:   change,
			Options:  view.ImageOptions(),
			Resolver: resolver,
			Update:   f.update,
		})
	})
	if err := cmp.Or(ctx.Err(), err); err != nil {
		return err
	}
	saved, err := a.save(view, outcome.Texts, f.diff, f.format)
	if err != nil {
		return err
	}
	for _, left := range outcome.Left {
		a.status = max(a.status, exitStatus(left.Status))
	}
	described := bumpreport.DescribePins(outcome, len(configs), saved)
	if f.format == "json" {
		return a.print(f.format, described)
	}
	for _, line := range described.Warnings() {
		a.say("%s", line)
	}
	if f.diff {
		return nil
	}
	return a.print(f.format, described)
}
