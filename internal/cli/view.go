package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/sweeplint/sweeplint/internal/git"
	"github.com/sweeplint/sweeplint/internal/report"
	"github.com/sweeplint/sweeplint/internal/workspace"
)

func (a *app) baseFlags(cmd *cobra.Command) {
	cmd.Flags().StringVar(&a.open.Base, "base", "", "compare with the merge base of `REV` and the head (default: the target branch)")
	cmd.Flags().StringVar(&a.open.BaseDir, "base-dir", "", "compare the plain folder `DIR` with the -C folder, without git")
}

func (a *app) headFlags(cmd *cobra.Command) {
	cmd.Flags().StringVar(&a.open.Head, "head", "", "take commit `REV` as the head (default: the working tree)")
	cmd.Flags().BoolVar(&a.open.Staged, "staged", false, "take the index as the head")
}

// withView opens the change as the flags say, for as long as use runs.
func (a *app) withView(cmd *cobra.Command, check *workspace.Check, use func(*workspace.View) error) error {
	if err := checkSides(cmd); err != nil {
		return err
	}
	if check != nil {
		check.Prepare(a.open.Rules)
	}
	w, err := workspace.Open(cmd.Context(), a.open)
	if err != nil {
		return err
	}
	defer w.Close()
	view, err := w.View(nil)
	if err != nil {
		return err
	}
	return use(view)
}

// save writes new texts, or with diff prints them as a patch. It reports whether any differs.
func (a *app) save(view *workspace.View, texts workspace.Texts, diff bool) (bool, error) {
	rewrites, err := view.Rewrites(texts)
	switch {
	case err != nil:
		return false, err
	case diff:
		a.printPatch(workspace.Patch(rewrites))
		return len(rewrites) > 0, nil
	}
	return len(rewrites) > 0, view.Write(rewrites)
}

// saveAs is save for a command that names what it writes. As JSON, the patch is left to the command's own document.
func (a *app) saveAs(view *workspace.View, texts workspace.Texts, diff bool, format string) (report.Saved, error) {
	saved := report.Saved{Written: []string{}}
	rewrites, err := view.Rewrites(texts)
	if err != nil {
		return saved, err
	}
	if diff {
		saved.Patch = workspace.Patch(rewrites)
		if format != "json" {
			a.printPatch(saved.Patch)
		}
		return saved, nil
	}
	for _, rewrite := range rewrites {
		saved.Written = append(saved.Written, rewrite.Path)
	}
	return saved, view.Write(rewrites)
}

func (a *app) printPatch(patch string) {
	a.stdout.print(report.SafePatch(patch, a.stdout.isTerminal(), a.open.Env.GitHub.Actions))
}

func checkSides(cmd *cobra.Command) error {
	for _, pair := range [][2]string{{"head", "staged"}, {"base-dir", "base"}, {"base-dir", "head"}, {"base-dir", "staged"}} {
		if cmd.Flags().Changed(pair[0]) && cmd.Flags().Changed(pair[1]) {
			return fmt.Errorf("--%s and --%s exclude each other; drop one", pair[0], pair[1])
		}
	}
	for _, name := range []string{"base", "head"} {
		// An empty value, as from an unset variable, must not fall back to the default unnoticed.
		if cmd.Flags().Changed(name) {
			if err := git.CheckRevision(cmd.Flag(name).Value.String()); err != nil {
				return fmt.Errorf("--%s: %w", name, err)
			}
		}
	}
	return nil
}
