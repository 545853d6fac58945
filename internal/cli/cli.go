// Package cli is the command line. It turns flags into calls on a workspace, and results into output and an exit status.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/sweeplint/sweeplint/internal/driver"
	"github.com/sweeplint/sweeplint/internal/git/sides"
	"github.com/sweeplint/sweeplint/internal/report"
	"github.com/sweeplint/sweeplint/internal/support/interrupt"
	"github.com/sweeplint/sweeplint/internal/support/wording"
	"github.com/sweeplint/sweeplint/internal/workspace"
	"github.com/sweeplint/sweeplint/lint"
)

// The exit statuses other than success: ExitFindings if a check fails, and ExitTrouble if a command cannot do its job.
const (
	ExitFindings = 1
	ExitTrouble  = 2
)

// An app is one run of the command line.
type app struct {
	rules          []*lint.Rule
	stdout, stderr *stream
	// open collects the flags that choose the repository, the base, the head and the configuration.
	open   workspace.Options
	status int
	// written is set once the command has replaced files in the repository.
	written bool
}

// Run runs a command line and returns its exit status.
func Run(ctx context.Context, rules []*lint.Rule, args []string, stdout, stderr io.Writer) (status int) {
	a := &app{rules: rules, stdout: &stream{to: stdout}, stderr: &stream{to: stderr}}
	a.open.Rules = rules
	a.open.Env = sides.ReadEnvironment(os.Environ())
	a.open.OnWrite = func() { a.written = true }
	defer func() {
		if cause := recover(); cause != nil {
			a.say("internal error: %v; please report it", cause)
			status = a.troubleStatus()
		}
	}()
	err := driver.Validate(rules)
	if err == nil {
		root := a.rootCommand()
		root.SetArgs(append([]string{}, args...)) // with nil, cobra would read os.Args
		err = root.ExecuteContext(ctx)
	}
	switch {
	case errors.Is(a.stdout.err, syscall.EPIPE): // the reader of the output, such as head, has closed the pipe
	case a.stdout.err != nil:
		a.say("cannot write the output: %v; free some space, or send it elsewhere", a.stdout.err)
	case ctx.Err() != nil, errors.Is(err, interrupt.ErrInterrupted):
		a.say("interrupted")
	case errors.Is(err, sides.ErrNothingToCheck):
		a.say("%v", err)
		return 0
	case err != nil:
		a.say("%v", err)
	default:
		return a.status
	}
	return a.troubleStatus()
}

// troubleStatus returns the exit status of a command that could not finish.
// ExitTrouble promises that no file was written, so a command that has already written files returns ExitFindings.
func (a *app) troubleStatus() int {
	if a.written {
		a.say("the files are written; run sweeplint to check them")
		return ExitFindings
	}
	return ExitTrouble
}

// say writes one line to standard error.
func (a *app) say(format string, args ...any) {
	a.stderr.print("sweeplint: " + report.Plain(fmt.Sprintf(format, args...)) + "\n")
}

func (a *app) rootCommand() *cobra.Command {
	root := a.checkCommand()
	root.Use = "sweeplint [check]"
	root.Long = "sweeplint lints a change to benchmark configs and their changelog.\n\n" + root.Long
	root.SilenceErrors = true
	root.SilenceUsage = true
	root.SuggestionsMinimumDistance = 2
	root.Version = version()
	root.SetVersionTemplate("sweeplint {{.Version}}\n")
	root.Args = func(cmd *cobra.Command, args []string) error {
		if len(args) == 0 {
			return nil
		}
		if near := cmd.SuggestionsFor(args[0]); len(near) > 0 {
			return fmt.Errorf("unknown command %q; did you mean %s?", args[0], wording.Or(near))
		}
		return fmt.Errorf("unknown command %q; sweeplint finds its files itself, and sweeplint --help lists the commands", args[0])
	}
	root.SetOut(a.stdout)
	root.SetErr(a.stderr)
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w; see %s --help", err, cmd.CommandPath())
	})
	root.PersistentFlags().StringVarP(&a.open.Dir, "directory", "C", ".", "run as if started in `DIR`")
	root.PersistentFlags().StringVar(&a.open.ConfigFile, "config", "", "read the configuration from `FILE` instead of .sweeplint.yaml")
	root.AddCommand(a.checkCommand(), a.planCommand(), a.changesCommand(), a.entryCommand(),
		a.imagesCommand(), a.bumpCommand(), a.resolveCommand(), a.pinCommand(), a.learnCommand(), a.argsCommand(), a.mergeDriverCommand(),
		a.auditCommand(), a.lspCommand(), a.initCommand(), a.rulesCommand(), a.explainCommand(), a.schemaCommand(), a.versionCommand())
	return root
}

// takes returns a check that a command has between least and most arguments. If most is negative, there is no upper limit.
func takes(least, most int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		tooMany := most >= 0 && len(args) > most
		if len(args) < least || tooMany {
			return fmt.Errorf("%s given; usage: %s", wording.Count(len(args), "argument"), cmd.UseLine())
		}
		return nil
	}
}

// checkName returns an error if a name is not among the known names. The error suggests a similar name, or else gives the advice in otherwise.
func checkName(noun, name string, known []string, otherwise string) error {
	if slices.Contains(known, name) {
		return nil
	}
	return fmt.Errorf("unknown %s %q; %s", noun, name, wording.Suggest(name, known, otherwise))
}

func (a *app) checkRuleName(name string) error {
	return checkName("rule", name, lint.Names(a.rules), "sweeplint rules lists them")
}

// print writes a command's result to standard output as text, Markdown or JSON.
func (a *app) print(format string, output report.Output) error {
	return report.Write(a.stdout, format, output)
}
