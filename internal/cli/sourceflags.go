package cli

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sweeplint/sweeplint/internal/learn"
	"github.com/sweeplint/sweeplint/internal/learn/source"
	"github.com/sweeplint/sweeplint/internal/report"
	"github.com/sweeplint/sweeplint/internal/support/wording"
	"github.com/sweeplint/sweeplint/internal/workspace"
)

// sourceFlags has the values of --source: where to read each engine's source, by the source's name.
type sourceFlags struct{ places map[string]source.Place }

func (f *sourceFlags) add(cmd *cobra.Command) {
	pairs := cmd.Flags().StringArray("source", nil, "read "+wording.Or(source.Names())+" elsewhere, as `NAME=URL|DIR|off` (repeatable)")
	// --source is parsed here and not by the flag library, whose error would quote the value with any password in it.
	cmd.PreRunE = func(*cobra.Command, []string) error { return f.parse(*pairs) }
}

func (f *sourceFlags) parse(pairs []string) error {
	f.places = map[string]source.Place{}
	usage := "write NAME=URL|DIR|off, with " + wording.Or(source.Names())
	for _, pair := range pairs {
		name, text, _ := strings.Cut(pair, "=")
		if strings.ContainsAny(name, ":/@") {
			return errors.New("--source has a place but no name; " + usage)
		}
		if err := checkName("source", name, source.Names(), usage); err != nil {
			return fmt.Errorf("--source: %w", err)
		}
		place, err := source.ParsePlace(text)
		if err != nil {
			return fmt.Errorf("--source %s: its place is not valid: %w; write a git URL, a folder or off", name, err)
		}
		f.places[name] = place
	}
	return nil
}

// learner returns a Learner that uses the sources of --source and of the base's configuration. To read images' labels, set its Registry.
func (f *sourceFlags) learner(a *app, view *workspace.View, registries *registryFlags) (*learn.Learner, error) {
	learner := &learn.Learner{Project: view.ProjectToLearn(), Sources: f.from(a.open.Dir), Timeout: registries.timeout}
	learner.Progress = a.stderr.sourceProgress()
	return learner, registries.checkTimeout()
}

// from returns the locations given with --source, with relative folders resolved against dir.
func (f *sourceFlags) from(dir string) map[string]source.Place {
	return source.PlacesFrom(f.places, dir)
}

// sourceProgress returns a function for Learner.Progress. On a terminal it rewrites one line, and elsewhere it prints a line for each target.
func (s *stream) sourceProgress() func(next *learn.Target, done, total int) {
	return func(next *learn.Target, done, total int) {
		start := ""
		end := "\n"
		if s.isTerminal() {
			start = eraseLine
			end = ""
		}
		if next == nil {
			s.print(start)
			return
		}
		// The name is clipped because a progress line that wraps could not be erased.
		name := wording.Clip(report.Plain(next.String()), 56)
		s.print(fmt.Sprintf("%s[%d/%d] learning %s%s", start, done+1, total, name, end))
	}
}
