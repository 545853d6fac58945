package cli

import (
	"github.com/spf13/cobra"

	"github.com/sweeplint/sweeplint/internal/git"
	"github.com/sweeplint/sweeplint/internal/report"
	"github.com/sweeplint/sweeplint/internal/setup"
	"github.com/sweeplint/sweeplint/internal/workspace"
)

func (a *app) initCommand() *cobra.Command {
	var options setup.Options
	cmd := &cobra.Command{
		Use:   "init",
		Short: "Set sweeplint up in a repository",
		Long:  "Write a short .sweeplint.yaml, and whatever else the flags ask for.\nIt overwrites nothing, and can be run again.",
		Example: `  sweeplint init --workflow --action <your-org>/sweeplint@<commit>
  sweeplint init --git-hook --merge-driver   for your own clone`,
		Args: takes(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			repo, err := git.Open(cmd.Context(), a.open.Dir)
			if err != nil {
				return err
			}
			defer repo.Close()
			cfg, err := workspace.ReadConfigAt(repo.Root, a.open)
			if err != nil {
				return err
			}
			options.Layout = cfg.Layout
			options.TargetBranch = cfg.TargetBranch
			options.Repository = cfg.Settings.Repository
			return setup.Run(repo, options, func(line string) { a.stdout.print(report.Plain(line) + "\n") })
		},
	}
	flags := cmd.Flags()
	flags.BoolVar(&options.Workflow, "workflow", false, "write a GitHub workflow for the required check")
	flags.StringVar(&options.Action, "action", "", "your copy of sweeplint, which --workflow needs, as `OWNER/REPO@REF` or ./path")
	flags.BoolVar(&options.PreCommit, "pre-commit", false, "add a hook to .pre-commit-config.yaml")
	flags.BoolVar(&options.GitHook, "git-hook", false, "write a plain git pre-commit hook")
	flags.BoolVar(&options.MergeDriver, "merge-driver", false, "register the changelog's merge driver in .gitattributes and git's config")
	return cmd
}
