package cli

import (
	"cmp"
	"errors"

	"github.com/spf13/cobra"

	"github.com/sweeplint/sweeplint/internal/core/workspace"
	"github.com/sweeplint/sweeplint/internal/edit/pin"
	"github.com/sweeplint/sweeplint/internal/output/report"
	"github.com/sweeplint/sweeplint/internal/support/wording"
)

type pinFlags struct {
	registries        registryFlags
	all, update, diff bool
}

func (a *app) pinCommand() *cobra.Command {
	var f pinFlags
	cmd := &cobra.Command{
		Use:   "pin [KEY...]",
		Short: "Pin images to their index digests",
		Long: `Pin the images of the configs that the change touches, or of those named by
KEYs, in which * is a wildcard. A digest goes after the tag, or into sweeplint.lock
where image-unpinned's option pin is lock.

Exit status: 0 if all are pinned, 1 if one could not be, 2 if a registry is unavailable.`,
		Example: `  sweeplint pin
  sweeplint pin --update 'dsr1-*'            move pins to where the tags point now
  sweeplint pin --all --diff`,
		RunE: func(cmd *cobra.Command, keys []string) error {
			if f.all && len(keys) > 0 {
				return errors.New("--all and KEYs exclude each other; drop one")
			}
			a.open.BaseOptional = f.all || len(keys) > 0
			return a.withState(cmd, func(w *workspace.Workspace, state *workspace.State) error { return a.pin(cmd, w, state, f, keys) })
		},
	}
	a.baseFlags(cmd)
	cmd.Flags().BoolVar(&f.all, "all", false, "pin every config")
	cmd.Flags().BoolVar(&f.update, "update", false, "also move existing pins to their tags' current digests")
	cmd.Flags().BoolVar(&f.diff, "diff", false, "print the pins as a patch, and write nothing")
	f.registries.add(cmd)
	return cmd
}

func (a *app) pin(cmd *cobra.Command, w *workspace.Workspace, state *workspace.State, f pinFlags, patterns []string) error {
	if f.all {
		patterns = []string{"*"}
	}
	configs, err := pin.Select(state.Head, state.Change, patterns)
	if err != nil {
		return cmp.Or(state.Err(), err)
	}
	resolver, err := f.registries.resolver(a, w.Config.Registries)
	if err != nil {
		return err
	}
	outcome, err := pin.Run(cmd.Context(), pin.Request{Configs: configs, Change: state.Change, Settings: w.Config.Settings, Resolver: resolver, Update: f.update})
	if err := cmp.Or(cmd.Context().Err(), state.Err(), err); err != nil {
		return err
	}
	if _, err := a.save(w, outcome.Texts, f.diff); err != nil {
		return err
	}
	for _, left := range outcome.Left {
		a.say("%s is not pinned: %s", left.Image, left.Reason)
		a.status = max(a.status, exitStatus(left.Status))
	}
	for _, place := range outcome.Held {
		a.say("%s keeps its image, since a config that is not pinned here shares it; pin that config too, so that the recipe equals both", place)
	}
	if f.diff {
		return nil
	}
	for _, pinned := range outcome.Pinned {
		a.stdout.print(report.Plain("pinned "+pinned) + "\n")
	}
	if len(outcome.Pinned)+len(outcome.Left) == 0 {
		a.stdout.print("nothing to pin in " + wording.Count(len(configs), "config") + "\n")
	}
	return nil
}
