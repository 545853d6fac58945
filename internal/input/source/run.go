package source

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// A gitDir is a repository on this machine in which git is run.
type gitDir struct {
	path string
	// timeout is how long a command may stay silent.
	timeout time.Duration
}

// repositoryVariables are what a git hook sets to name its own repository, which is not the source's.
var repositoryVariables = []string{
	"GIT_DIR", "GIT_WORK_TREE", "GIT_COMMON_DIR", "GIT_INDEX_FILE", "GIT_OBJECT_DIRECTORY", "GIT_ALTERNATE_OBJECT_DIRECTORIES",
	"GIT_SHALLOW_FILE", "GIT_GRAFT_FILE", "GIT_NAMESPACE", "GIT_PREFIX", "GIT_DEFAULT_HASH",
}

func (d gitDir) environment(fetches bool) []string {
	env := slices.DeleteFunc(os.Environ(), func(variable string) bool {
		name, _, _ := strings.Cut(variable, "=")
		return slices.Contains(repositoryVariables, name)
	})
	env = append(env, "LC_ALL=C", "GIT_LITERAL_PATHSPECS=1", "GIT_NO_REPLACE_OBJECTS=1", "GIT_TERMINAL_PROMPT=0",
		// Without a ceiling, git would take an empty submodule's folder for part of the repository around it.
		"GIT_CEILING_DIRECTORIES="+filepath.Dir(d.path))
	if !fetches {
		// In a partial clone, git fetches what it misses. An older git ignores the first setting, and is stopped by the second.
		env = append(env, "GIT_NO_LAZY_FETCH=1", "GIT_ALLOW_PROTOCOL=")
	}
	return env
}

// gitSettings bound git's memory, and keep it from starting work in the background.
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

// run runs git, and ends it if it prints nothing for the length of the time-out.
func (d gitDir) run(ctx context.Context, input string, stdout io.Writer, args ...string) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	silence := time.AfterFunc(d.timeout, func() {
		cancel(fmt.Errorf("it sent nothing for %s; try again, or raise --timeout", d.timeout))
	})
	defer silence.Stop()
	restart := func() { silence.Reset(d.timeout) }

	var stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, "git", slices.Concat(gitSettings, args)...)
	cmd.Dir, cmd.Env, cmd.WaitDelay = d.path, d.environment(slices.Contains(args, "fetch")), time.Second
	cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(input), notifyingWriter{stdout, restart}, notifyingWriter{&stderr, restart}
	cancelWithChildren(cmd)
	err := cmd.Run()
	_, exited := errors.AsType[*exec.ExitError](err)
	switch {
	case err != nil && ctx.Err() != nil:
		return context.Cause(ctx)
	case exited:
		return errors.New(complaint(stderr.String(), err))
	case errors.Is(err, exec.ErrNotFound):
		return errors.New("git is not on the PATH; install it")
	}
	return err
}

// complaint picks git's first error out of its progress reports.
func complaint(stderr string, exit error) string {
	for line := range strings.FieldsFuncSeq(stderr, func(r rune) bool { return r == '\n' || r == '\r' }) {
		for _, prefix := range []string{"fatal: ", "error: "} {
			if _, message, ok := strings.Cut(line, prefix); ok {
				return strings.TrimSpace(message)
			}
		}
	}
	return "git ended with " + exit.Error()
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
