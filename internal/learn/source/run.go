package source

import (
	"bytes"
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// A gitDir is a local repository in which git commands run.
type gitDir struct {
	path string
	// timeout is how long a git command may run without printing anything.
	timeout time.Duration
	// mayBeBare is set for a folder that the user has named, or that sweeplint has created. From version 3.0 on, git
	// refuses bare repositories by default, since a bare repository could be committed inside the linted repository.
	mayBeBare bool
}

// repositoryVariables are the environment variables that point git to the linted repository during a hook. They are cleared for a source.
var repositoryVariables = []string{
	"GIT_DIR", "GIT_WORK_TREE", "GIT_COMMON_DIR", "GIT_INDEX_FILE", "GIT_OBJECT_DIRECTORY", "GIT_ALTERNATE_OBJECT_DIRECTORIES",
	"GIT_SHALLOW_FILE", "GIT_GRAFT_FILE", "GIT_NAMESPACE", "GIT_PREFIX", "GIT_DEFAULT_HASH",
}

func (d gitDir) environment(connects bool) []string {
	env := slices.DeleteFunc(os.Environ(), func(variable string) bool {
		name, _, _ := strings.Cut(variable, "=")
		return slices.Contains(repositoryVariables, name)
	})
	env = append(env, "LC_ALL=C", "GIT_LITERAL_PATHSPECS=1", "GIT_NO_REPLACE_OBJECTS=1", "GIT_TERMINAL_PROMPT=0",
		// Without a ceiling, git would treat an empty submodule's folder as part of the enclosing repository.
		"GIT_CEILING_DIRECTORIES="+filepath.Dir(d.path))
	if !connects {
		// Keep git from fetching the missing objects of a partial clone. Older versions ignore GIT_NO_LAZY_FETCH, but obey GIT_ALLOW_PROTOCOL.
		env = append(env, "GIT_NO_LAZY_FETCH=1", "GIT_ALLOW_PROTOCOL=")
	}
	return env
}

// gitSettings bound git's memory, and turn off its background maintenance.
var gitSettings = []string{
	"-c", "core.deltaBaseCacheLimit=32m", "-c", "core.packedGitWindowSize=4m", "-c", "core.packedGitLimit=64m",
	"-c", "gc.auto=0", "-c", "maintenance.auto=false",
}

// output runs git and returns what it prints.
func (d gitDir) output(ctx context.Context, input string, args ...string) (string, error) {
	var out strings.Builder
	err := d.run(ctx, input, &out, args...)
	return out.String(), err
}

// run runs git, and kills git if it prints nothing for the length of the time-out.
func (d gitDir) run(ctx context.Context, input string, stdout io.Writer, args ...string) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	silence := time.AfterFunc(d.timeout, func() { cancel(silenceError{d.timeout}) })
	defer silence.Stop()
	restart := func() { silence.Reset(d.timeout) }

	settings := gitSettings
	if d.mayBeBare {
		settings = slices.Concat(settings, []string{"-c", "safe.bareRepository=all"})
	}
	var stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, "git", slices.Concat(settings, args)...)
	cmd.Dir = d.path
	cmd.Env = d.environment(slices.Contains(args, "fetch") || slices.Contains(args, "ls-remote"))
	cmd.WaitDelay = time.Second
	cmd.Stdin = strings.NewReader(input)
	cmd.Stdout = notifyingWriter{stdout, restart}
	cmd.Stderr = notifyingWriter{&stderr, restart}
	cancelWithChildren(cmd)
	err := cmd.Run()
	_, exited := errors.AsType[*exec.ExitError](err)
	switch {
	case err != nil && ctx.Err() != nil:
		return context.Cause(ctx)
	case exited:
		return gitError{stderr.String(), err}
	case errors.Is(err, exec.ErrNotFound):
		return errors.New("git is not on the PATH; install it")
	}
	return err
}

// A notifyingWriter calls a function at each write.
type notifyingWriter struct {
	to     io.Writer
	notify func()
}

func (w notifyingWriter) Write(data []byte) (int, error) {
	w.notify()
	return w.to.Write(data)
}
