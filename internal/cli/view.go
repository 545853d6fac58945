package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/sweeplint/sweeplint/internal/git"
	"github.com/sweeplint/sweeplint/internal/report"
	"github.com/sweeplint/sweeplint/internal/report/review"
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

// withView opens the change that the flags select, calls use with it, and closes the repository afterwards.
func (a *app) withView(cmd *cobra.Command, use func(*workspace.View) error) error {
	if err := checkSides(cmd); err != nil {
		return err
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

// save writes new file contents and lists the written files. With diff, it writes nothing and prints a patch instead.
// For the JSON format the patch is only returned, because it belongs inside the command's JSON output.
func (a *app) save(view *workspace.View, texts workspace.Texts, diff bool, format string) (report.Saved, error) {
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
		// An empty --base or --head, as from an unset shell variable, must not silently select the default.
		if cmd.Flags().Changed(name) {
			if err := git.CheckRevision(cmd.Flag(name).Value.String()); err != nil {
				return fmt.Errorf("--%s: %w", name, err)
			}
		}
	}
	return nil
}

// sidesOf returns the names of a view's base and head for a report.
func sidesOf(view *workspace.View) review.Sides {
	return review.Sides{Base: view.BaseID(), Head: view.Head.ID, BaseName: view.BaseName}
}
