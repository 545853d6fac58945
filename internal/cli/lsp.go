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

// pollInterval is short enough to follow a commit made in a terminal, and costs an idle server little.
const pollInterval = 2 * time.Second

// stdio is the connection to the editor that has started the process.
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
			// In a partial clone, git would fetch what it lacks unasked.
			if err := os.Setenv("GIT_NO_LAZY_FETCH", "1"); err != nil {
				return err
			}
			// The variables of a CI job or a hook that has opened the editor say nothing about what is typed in it.
			a.open.Env = sides.Environment{}
			err := lsp.Serve(cmd.Context(), stdio{os.Stdin, a.stdout}, lsp.Options{Options: a.open, Version: version(), Poll: pollInterval})
			if errors.Is(err, lsp.ErrNoShutdown) {
				a.status = 1 // as the protocol asks
				return nil
			}
			return err
		},
	}
	cmd.Flags().StringVar(&a.open.Base, "base", "", "compare with the merge base of `REV` and the head (default: the target branch)")
	cmd.Flags().Bool("stdio", true, "has no effect; some editors always pass it")
	return cmd
}
