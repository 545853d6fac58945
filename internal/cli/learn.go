package cli

import (
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/sweeplint/sweeplint/internal/learn"
	"github.com/sweeplint/sweeplint/internal/learn/learnreport"
	"github.com/sweeplint/sweeplint/internal/support/redact"
	"github.com/sweeplint/sweeplint/internal/support/wildcard"
	"github.com/sweeplint/sweeplint/internal/support/wording"
	"github.com/sweeplint/sweeplint/internal/workspace"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/sweep/diff"
)

type learnFlags struct {
	sources    sourceFlags
	registries registryFlags

	all, online        bool
	format, configFrom string
}

func (a *app) learnCommand() *cobra.Command {
	var f learnFlags
	cmd := &cobra.Command{
		Use:   "learn [KEY...]",
		Short: "Read what the change's engines and srt-slurm accept from their source",
		Long: `Find the engine's commit in each image that the change touches or sweeps, on both sides, read
its flags, keys and variables from the source with git, and cache them for check. It does the same for
the pinned srt-slurm's schema. With KEYs, in which * is a wildcard, it takes those configs.

Exit status: 0, even if an image has no known commit; 2 if a source could not be read.`,
		Example: `  sweeplint learn                          what this branch needs
  sweeplint learn --online                 also use the images' labels and build dates
  sweeplint learn 'dsr1-*-sglang' --source sglang=../sglang
  sweeplint learn --all`,
		RunE: func(cmd *cobra.Command, patterns []string) error {
			if f.all && len(patterns) > 0 {
				return errors.New("--all takes every config; drop it, or the keys")
			}
			a.open.BaseOptional = f.all || len(patterns) > 0
			a.open.ConfigFrom = configFrom(f.configFrom)
			return a.withView(cmd, func(view *workspace.View) error { return a.learn(cmd, view, patterns, &f) })
		},
	}
	a.baseFlags(cmd)
	a.headFlags(cmd)
	cmd.Flags().SortFlags = false
	cmd.Flags().BoolVar(&f.all, "all", false, "take every config; needs no base")
	f.sources.add(cmd)
	choiceFlag(cmd, &f.format, "format", "the output format", "text", "json")
	configFromFlag(cmd, &f.configFrom, "whose .sweeplint.yaml gives engine-commits")
	cmd.Flags().BoolVar(&f.online, "online", false, "ask registries for the images' labels, build history and build dates")
	f.registries.addWithSources(cmd)
	return cmd
}

func (a *app) learn(cmd *cobra.Command, view *workspace.View, patterns []string, f *learnFlags) error {
	targets, err := workspace.Read(view, func(head *sweep.Snapshot, change *diff.Change) ([]learn.Target, error) {
		keys, err := f.keys(head, change, patterns)
		return learn.Targets(head, change, keys), err
	})
	if err != nil {
		return err
	}
	learner, err := f.sources.learner(a, view, &f.registries)
	if err != nil {
		return err
	}
	if f.online {
		learner.Registry, err = f.registries.resolver(a, view.TrustedRegistries())
		if err != nil {
			return err
		}
	}
	outcomes := learner.Learn(cmd.Context(), targets)
	if err := cmd.Context().Err(); err != nil {
		return err
	}
	if err := a.print(f.format, learnreport.DescribeLearning(outcomes, view.Notes)); err != nil {
		return err
	}
	var failures []string
	for _, o := range outcomes {
		if o.Status == learn.Failed {
			failures = wording.AppendNew(failures, o.Reason)
		}
	}
	for _, failure := range failures {
		a.say("%s", failure)
		a.status = ExitTrouble
	}
	return nil
}

// keys returns the keys of the head's configs whose images are to be learnt.
func (f *learnFlags) keys(head *sweep.Snapshot, change *diff.Change, patterns []string) ([]string, error) {
	switch {
	case f.all:
		return head.Keys(), nil
	case len(patterns) == 0:
		return learn.ChangedKeys(change), nil
	}
	for _, pattern := range patterns {
		if !head.Matches(pattern) {
			advice := wording.Suggest(pattern, head.Keys(), "name a config, or use sweeplint args for an image")
			return nil, fmt.Errorf("no config has the key %q; %s", redact.Message(pattern), advice)
		}
	}
	isUnmatched := func(key string) bool { return !wildcard.MatchAny(patterns, key) }
	return slices.DeleteFunc(slices.Clone(head.Keys()), isUnmatched), nil
}
