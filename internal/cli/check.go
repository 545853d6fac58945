package cli

import (
	"context"
	"errors"

	"github.com/spf13/cobra"

	"github.com/sweeplint/sweeplint/internal/report/findings"
	"github.com/sweeplint/sweeplint/internal/support/wording"
	"github.com/sweeplint/sweeplint/internal/workspace"
)

type checkFlags struct {
	rules      ruleFlags
	registries registryFlags

	check workspace.Check

	online, fix, diff  bool
	format, configFrom string
}

func (a *app) checkCommand() *cobra.Command {
	var f checkFlags
	cmd := &cobra.Command{
		Use:   "check",
		Short: "Lint the change (the default command)",
		Long: `It compares the working tree with the commit where it left the target branch,
and reports only what the change brings in.

Exit status: 0 if nothing fails, 1 for findings, 2 if it could not check.`,
		Example: `  sweeplint                                  this branch, with uncommitted edits
  sweeplint --pr 1664 --fix                  mend what can be mended
  sweeplint --base origin/main --head HEAD   committed work only
  sweeplint --all                            old faults too
  sweeplint --online                         also ask registries about new images`,
		Args: takes(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error { return a.check(cmd, &f) },
	}
	a.baseFlags(cmd)
	a.headFlags(cmd)
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.BoolVar(&f.check.All, "all", false, "also report what the base already had; needs no base")
	flags.Var((*prNumber)(&f.check.PR), "pr", "the pull request's number")
	labelsFlag(cmd, &f.check.Labels)
	flags.BoolVar(&f.check.Landed, "landed", false, "the change has merged, so a stand-in link is an error")
	flags.BoolVar(&f.fix, "fix", false, "apply the fixes, and report what is left")
	flags.BoolVar(&f.diff, "diff", false, "print the fixes as a patch for git apply, and write nothing")
	choiceFlag(cmd, &f.format, "format", "the output format; github under GitHub Actions", findings.Formats...)
	f.rules.add(cmd)
	configFromFlag(cmd, &f.configFrom, "whose .sweeplint.yaml and house schemas judge the change")
	flags.BoolVar(&f.online, "online", false, "ask registries about images")
	f.registries.add(cmd)
	return cmd
}

func (a *app) check(cmd *cobra.Command, f *checkFlags) error {
	if err := f.validate(a, cmd); err != nil {
		return err
	}
	f.check.Only = f.rules.only
	f.check.Disable = f.rules.disable
	a.open.BaseOptional = f.check.All
	a.open.Writing = f.fix
	a.open.ConfigFrom = configFrom(f.configFrom)
	// The rules start their slow preparation while the change is being read.
	f.check.Prepare(a.rules)
	return a.withView(cmd, func(view *workspace.View) error {
		if f.online {
			resolver, err := f.registries.resolver(a, view.TrustedRegistries())
			if err != nil {
				return err
			}
			f.check.Resolver = resolver
		}
		result, err := view.Check(cmd.Context(), f.check)
		if err != nil {
			return err
		}
		c := &checker{app: a, flags: f, view: view}
		c.report = &findings.Report{
			Result:   result,
			Base:     view.BaseID(),
			Head:     view.Head.ID,
			BaseName: view.BaseName,
			All:      f.check.All,
			Version:  version(),
			Color:    a.stdout.wantsColor(),
		}
		defer func() { a.status = f.rules.status(c.report.Count) }()
		if f.diff {
			return c.printDiff(cmd.Context())
		}
		if f.fix {
			if err := c.applyFixes(cmd.Context()); err != nil {
				return err
			}
		}
		return c.printReport(cmd.Context())
	})
}

// A checker is one run of the check command, once the rules have run.
type checker struct {
	app    *app
	flags  *checkFlags
	view   *workspace.View
	report *findings.Report
}

func (c *checker) printDiff(ctx context.Context) error {
	fixes, err := c.view.Fix(ctx, c.flags.check, c.report.Result, false)
	if err != nil {
		return err
	}
	_, err = c.app.save(c.view, fixes.Texts, true, "text")
	for _, note := range fixes.Notes {
		c.app.say("%s", note)
	}
	if left := len(fixes.Result.Findings); left > 0 {
		c.app.say("the patch leaves %s; run without --diff to see all", wording.Count(left, "finding"))
	}
	return err
}

func (c *checker) applyFixes(ctx context.Context) error {
	if c.view.Head.Commit != nil {
		c.report.Notes = append(c.report.Notes, "nothing is fixed, since the commit being checked is not checked out")
		return nil
	}
	fixes, err := c.view.Fix(ctx, c.flags.check, c.report.Result, true)
	if err != nil {
		return err
	}
	rewrites, err := c.view.Rewrites(fixes.Texts)
	if err != nil {
		return err
	}
	c.report.Result = fixes.Result
	c.report.Notes = fixes.Notes
	if fixes.Resolved != "" {
		c.report.Notes = append(c.report.Notes, "the conflict is resolved; git add "+fixes.Resolved+" and continue")
	}
	for _, rewrite := range rewrites {
		c.report.Fixed = append(c.report.Fixed, rewrite.Path)
	}
	err = c.view.Write(rewrites)
	c.view = fixes.View
	return err
}

func (f *checkFlags) validate(a *app, cmd *cobra.Command) error {
	if a.open.Env.GitHub.Actions && !cmd.Flags().Changed("format") {
		f.format = "github"
	}
	switch {
	case f.fix && f.diff:
		return errors.New("--fix writes the fixes and --diff only prints them; drop one")
	case f.fix && a.open.Head != "":
		return errors.New("--fix cannot edit a commit; check it out and drop --head, or print the patch with --diff")
	}
	return f.rules.check(a, cmd)
}
