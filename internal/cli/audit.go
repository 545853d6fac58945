package cli

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/sweeplint/sweeplint/internal/audit"
	"github.com/sweeplint/sweeplint/internal/workspace"
)

func (a *app) auditCommand() *cobra.Command {
	var rules ruleFlags
	var format string
	cmd := &cobra.Command{
		Use:   "audit RANGE",
		Short: "Lint every first-parent commit of a range",
		Long: `Check each commit against its first parent, as a change that has landed, with the
pull request's number from its subject and the working tree's configuration.
It shows what sweeplint would have caught, and helps to choose severities.`,
		Example: `  sweeplint audit origin/main~200..origin/main
  sweeplint audit origin/main --only RULE --format json`,
		Args: takes(1, 1),
		RunE: func(cmd *cobra.Command, args []string) error { return a.audit(cmd, args[0], rules, format) },
	}
	rules.add(cmd)
	choiceFlag(cmd, &format, "format", "the output format", "text", "json")
	return cmd
}

func (a *app) audit(cmd *cobra.Command, revisions string, rules ruleFlags, format string) error {
	if err := rules.check(a, cmd); err != nil {
		return err
	}
	w, err := workspace.Open(cmd.Context(), a.open)
	if err != nil {
		return err
	}
	defer w.Close()
	cfg, err := workspace.ReadConfigAt(w.Repo().Root, a.open)
	if err != nil {
		return err
	}
	result, err := audit.Run(cmd.Context(), w, revisions, audit.Options{
		Check:    workspace.Check{Only: rules.only, Disable: rules.disable},
		Config:   cfg,
		Progress: a.stderr.progress("auditing commit"),
	})
	if err != nil {
		return err
	}
	if len(result.Commits) == 0 {
		return errors.New("no commit of " + revisions + " has both a parent and files to lint; choose another range, or set files in .sweeplint.yaml")
	}
	a.status = rules.status(result.CountCommits)
	return a.print(format, result)
}
