package cli

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sweeplint/sweeplint/internal/learn"
	"github.com/sweeplint/sweeplint/internal/learn/source"
	"github.com/sweeplint/sweeplint/internal/report"
	"github.com/sweeplint/sweeplint/internal/support/wording"
	"github.com/sweeplint/sweeplint/internal/workspace"
)

// sourceFlags hold --source.
type sourceFlags struct{ places map[string]source.Place }

func (f *sourceFlags) add(cmd *cobra.Command) {
	pairs := cmd.Flags().StringArray("source", nil, "read "+wording.Or(source.Names())+" elsewhere, as `NAME=URL|DIR|off` (repeatable)")
	// The flag library would quote a value that it refuses, with any password in it.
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

// learner returns a Learner for a view, with the sources that its base allows. Set its Registry to read labels.
func (f *sourceFlags) learner(a *app, view *workspace.View, registries *registryFlags) (*learn.Learner, error) {
	learner := &learn.Learner{Project: view.ProjectToLearn(), Sources: f.from(a.open.Dir), Timeout: registries.timeout}
	learner.Progress = a.stderr.sourceProgress()
	return learner, registries.checkTimeout()
}

// from returns the places, with relative folders taken from dir.
func (f *sourceFlags) from(dir string) map[string]source.Place {
	places := map[string]source.Place{}
	for name, place := range f.places {
		places[name] = place.From(dir)
	}
	return places
}

// sourceProgress returns a Learner's Progress: one line that is rewritten on a terminal, and else a line for each target.
func (s *stream) sourceProgress() func(next *learn.Target, done, total int) {
	return func(next *learn.Target, done, total int) {
		start := ""
		end := "\n"
		if s.isTerminal() {
			start = "\r\x1b[K"
			end = ""
		}
		if next == nil {
			s.print(start)
			return
		}
		// A line that wraps could not be wiped.
		s.print(fmt.Sprintf("%s[%d/%d] learning %s%s", start, done+1, total, wording.Clip(report.Plain(next.String()), 56), end))
	}
}

// writeAs prints a report as text or JSON.
func (a *app) writeAs(format string, described interface{ WriteText(io.Writer) error }) error {
	if format == "json" {
		return report.WriteJSON(a.stdout, described)
	}
	return described.WriteText(a.stdout)
}
