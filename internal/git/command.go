package git

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"strings"

	"github.com/sweeplint/sweeplint/internal/support/redact"
)

// An ExitError is the failure of a git command that ran and exited with a status other than 0.
type ExitError struct {
	Command string
	Code    int
	Stderr  string
}

func (e *ExitError) Error() string { return fmt.Sprintf("git %s failed: %s", e.Command, e.Stderr) }

// Run runs git at the repository's root and returns the output. The output is returned with an ExitError too.
func (r *Repo) Run(args ...string) (string, error) { return r.Feed("", args...) }

// Feed runs git at the repository's root with the given standard input, and returns the output.
func (r *Repo) Feed(input string, args ...string) (string, error) {
	return Command(r.ctx, r.Root, input, args...)
}

// Command runs git in a folder that need not be in a repository.
func Command(ctx context.Context, dir, input string, args ...string) (string, error) {
	cmd := command(ctx, dir, args...)
	if input != "" {
		cmd.Stdin = strings.NewReader(input)
	}
	out, err := cmd.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && ctx.Err() == nil {
		stderr := redact.Message(strings.TrimSpace(string(exit.Stderr)))
		return string(out), &ExitError{Command: args[0], Code: exit.ExitCode(), Stderr: stderr}
	}
	return string(out), startError(ctx, err)
}

func command(ctx context.Context, dir string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, "git", args...)
	cmd.Dir = dir
	// Git's messages must be English, since callers match them. A path from the linted repository must not be read as a pattern.
	cmd.Env = append(cmd.Environ(), "LC_ALL=C", "GIT_LITERAL_PATHSPECS=1", "GIT_OPTIONAL_LOCKS=0")
	return cmd
}

func startError(ctx context.Context, err error) error {
	switch {
	case err != nil && ctx.Err() != nil:
		return ctx.Err()
	case errors.Is(err, exec.ErrNotFound):
		return errors.New("git is not on the PATH; install it, or compare two folders with --base-dir")
	}
	return err
}

// runOrNone runs a git command that exits with status 1 when it has no result, and returns "" in that case.
func (r *Repo) runOrNone(args ...string) (string, error) {
	out, err := r.Run(args...)
	if exit, ok := errors.AsType[*ExitError](err); ok && exit.Code == 1 {
		return "", nil
	}
	return strings.TrimSpace(out), err
}
