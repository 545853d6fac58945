package cli

import (
	"errors"
	"io"
	"os"
	"time"

	"github.com/spf13/cobra"

	"github.com/sweeplint/sweeplint/internal/git/sides"
	"github.com/sweeplint/sweeplint/internal/lsp"
)

// pollInterval is how often the language server looks for changes made outside the editor, such as a commit in a terminal.
const pollInterval = 2 * time.Second

// stdio is the language server's connection to the editor: standard input and standard output.
type stdio struct {
	io.ReadCloser
	io.Writer
}

func (a *app) lspCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "lsp",
		Short: "Serve an editor over standard input and output",
		Long: `Speak the Language Server Protocol: the findings of check as you type, their fixes,
go to definition, the jobs that a line starts, and completion. An editor starts it.`,
		Args: takes(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			// In a partial clone, git would otherwise use the network to fetch missing objects.
			if err := os.Setenv("GIT_NO_LAZY_FETCH", "1"); err != nil {
				return err
			}
			// An editor may be started from a CI job or a git hook, whose environment variables do not describe the files being edited.
			a.open.Env = sides.Environment{}
			options := lsp.Options{Options: a.open, Version: version(), Poll: pollInterval}
			err := lsp.Serve(cmd.Context(), stdio{os.Stdin, a.stdout}, options)
			if errors.Is(err, lsp.ErrNoShutdown) {
				a.status = 1 // the Language Server Protocol requires status 1 for an exit without a shutdown request
				return nil
			}
			return err
		},
	}
	cmd.Flags().StringVar(&a.open.Base, "base", "", "compare with the merge base of `REV` and the head (default: the target branch)")
	cmd.Flags().Bool("stdio", true, "has no effect; some editors always pass it")
	return cmd
}
