package cli

import (
	"github.com/spf13/cobra"

	"github.com/sweeplint/sweeplint/internal/core/workspace"
)

// withState opens and reads the change for a command that needs it once.
func (a *app) withState(cmd *cobra.Command, use func(*workspace.Workspace, *workspace.State) error) error {
	w, err := a.openChange(cmd)
	if err != nil {
		return err
	}
	defer w.Close()
	state, err := w.Load(nil)
	if err != nil {
		return err
	}
	return use(w, state)
}

// save writes new texts, or with diff prints them as a patch. It reports whether any differs.
func (a *app) save(w *workspace.Workspace, texts map[string]string, diff bool) (bool, error) {
	rewrites, err := w.Rewrites(texts)
	switch {
	case err != nil:
		return false, err
	case diff:
		a.stdout.printPatch(workspace.Patch(rewrites))
		return len(rewrites) > 0, nil
	}
	return len(rewrites) > 0, w.Write(rewrites)
}
