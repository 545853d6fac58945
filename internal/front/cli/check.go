package cli

import (
	"errors"
	"slices"
	"strings"
	"sync"

	"github.com/spf13/cobra"

	"github.com/sweeplint/sweeplint/internal/core/workspace"
	"github.com/sweeplint/sweeplint/internal/output/report"
	"github.com/sweeplint/sweeplint/internal/support/wording"
	"github.com/sweeplint/sweeplint/lint"
)

type checkFlags struct {
	rules      ruleFlags
	registries registryFlags

	all, online, fix, diff, landed bool
	pr                             number
	labels, format                 string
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
	flags.BoolVar(&f.all, "all", false, "also report what the base already had; needs no base")
	flags.Var(&f.pr, "pr", "the pull request's number")
	flags.StringVar(&f.labels, "labels", "", "the pull request's `LABELS`, separated by commas; '' for none")
	flags.BoolVar(&f.landed, "landed", false, "the change has merged, so a stand-in link is an error")
	flags.BoolVar(&f.fix, "fix", false, "apply the fixes, and report what is left")
	flags.BoolVar(&f.diff, "diff", false, "print the fixes as a patch for git apply, and write nothing")
	choiceFlag(cmd, &f.format, "format", "the output format; github under GitHub Actions", report.Formats...)
	f.rules.add(cmd)
	flags.BoolVar(&f.online, "online", false, "ask registries about images")
	f.registries.add(cmd)
	return cmd
}

// A checker is one run of the check command.
type checker struct {
	*app
	*checkFlags
	*workspace.Workspace
	cmd     *cobra.Command
	request lint.Request
	// state is the head as it was last checked.
	state *workspace.State
}

func (a *app) check(cmd *cobra.Command, f *checkFlags) error {
	if err := f.validate(a, cmd); err != nil {
		return err
	}
	a.open.BaseOptional, a.open.Writing = f.all, f.fix
	w, err := a.openChange(cmd)
	if err != nil {
		return err
	}
	defer w.Close()
	c := &checker{app: a, checkFlags: f, Workspace: w, cmd: cmd}
	if err := c.prepare(); err != nil {
		return err
	}
	result, err := c.lint(nil)
	if err != nil {
		return err
	}
	r := &report.Report{Result: result, Head: w.Head.ID, BaseName: w.BaseName, Version: version(), Color: a.stdout.wantsColor()}
	if w.Base != nil {
		r.Base = w.Base.ID
	}
	if edited := w.EditedRules(); len(edited) > 0 {
		w.Notes = append(w.Notes, "this change edits "+wording.And(edited)+", and is checked by the edited rules")
	}
	switch {
	case f.diff:
		err = c.printDiff(r)
	case f.fix:
		err = c.applyFixes(r)
	}
	if err == nil && !f.diff {
		err = c.publish(r)
	}
	a.status = f.rules.status(r.Count)
	return err
}

func (f *checkFlags) validate(a *app, cmd *cobra.Command) error {
	if underActions() && !cmd.Flags().Changed("format") {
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

func (c *checker) prepare() error {
	c.request = c.checkFlags.rules.request(c.app, c.Config)
	c.request.Prepare()
	c.request.All, c.request.Commits = c.all, sync.OnceValues(c.Commits)
	pr := c.PullRequest
	if pr.Landed = pr.Landed || c.landed; c.pr > 0 {
		pr.Number = int(c.pr)
	}
	if c.cmd.Flags().Changed("labels") {
		pr.Labels = strings.Split(c.labels, ",")
		for i, label := range pr.Labels {
			pr.Labels[i] = strings.TrimSpace(label)
		}
		pr.Labels = slices.DeleteFunc(pr.Labels, func(label string) bool { return label == "" })
	}
	c.request.PullRequest = pr
	if !c.online {
		return nil
	}
	trusted, err := c.TrustedRegistries()
	if err == nil {
		c.request.Resolver, err = c.registries.resolver(c.app, trusted)
	}
	return err
}

// lint checks the head with some files' texts replaced.
func (c *checker) lint(texts map[string]string) (result *lint.Result, err error) {
	if c.state, err = c.Load(texts); err != nil {
		return nil, err
	}
	request := c.request
	request.Head, request.Change = c.state.Head, c.state.Change
	if result, err = lint.Run(c.cmd.Context(), request); err != nil {
		return nil, err
	}
	return result, c.state.Err()
}
