package cli

import (
	"fmt"
	"io"
	"maps"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sweeplint/sweeplint/internal/core/learn"
	"github.com/sweeplint/sweeplint/internal/core/workspace"
	"github.com/sweeplint/sweeplint/internal/input/source"
	"github.com/sweeplint/sweeplint/internal/output/report"
	"github.com/sweeplint/sweeplint/internal/support/wording"
)

// sourceFlags hold --source.
type sourceFlags struct{ places map[string]source.Place }

func (f *sourceFlags) add(cmd *cobra.Command) {
	f.places = map[string]source.Place{}
	cmd.Flags().Func("source", "read "+wording.Or(source.Names())+" elsewhere, as `NAME=URL|DIR|off` (repeatable)", func(pair string) error {
		name, text, _ := strings.Cut(pair, "=")
		if err := checkName("source", name, source.Names(), "write NAME=URL|DIR|off, with "+wording.Or(source.Names())); err != nil {
			return err
		}
		place, err := source.ParsePlace(text)
		if err != nil {
			return fmt.Errorf("its place is not valid: %w; write a git URL, a folder or off", err)
		}
		f.places[name] = place
		return nil
	})
}

// learner returns a Learner for a view, with the sources that its base allows. Set its Registry to read labels.
func (f *sourceFlags) learner(a *app, view *workspace.View, registries *registryFlags) (*learn.Learner, error) {
	configured, err := view.TrustedSources()
	if err != nil {
		return nil, err
	}
	learner := &learn.Learner{Root: view.Root, Commits: view.Config.EngineCommits, Sources: f.over(a, configured, view.Root), Timeout: registries.timeout}
	learner.Progress = a.stderr.sourceProgress()
	return learner, registries.checkTimeout()
}

// over lays the flags over the configured places. A relative folder starts at root in the configuration, and at -C in a flag.
func (f *sourceFlags) over(a *app, configured map[string]source.Place, root string) map[string]source.Place {
	places := map[string]source.Place{}
	maps.Copy(places, configured)
	for name, place := range places {
		places[name] = place.From(root)
	}
	for name, place := range f.places {
		places[name] = place.From(a.open.Dir)
	}
	return places
}

// sourceProgress returns a Learner's Progress: one line that is rewritten on a terminal, and else a line for each target.
func (s *stream) sourceProgress() func(next *learn.Target, done, total int) {
	return func(next *learn.Target, done, total int) {
		start, end := "", "\n"
		if s.isTerminal() {
			start, end = "\r\x1b[K", ""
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
