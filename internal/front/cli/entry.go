package cli

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sweeplint/sweeplint/internal/core/workspace"
	"github.com/sweeplint/sweeplint/internal/edit/draft"
	"github.com/sweeplint/sweeplint/internal/output/report"
)

type entryFlags struct {
	pr       number
	messages []string
	diff     bool
}

func (a *app) entryCommand() *cobra.Command {
	var f entryFlags
	cmd := &cobra.Command{
		Use:   "entry [KEY...]",
		Short: "Append a changelog entry drafted from the change",
		Long: `Append one entry that covers the changed configs, and states their image and
concurrency changes. Run again, it updates that entry and keeps your own bullets.
KEYs are configs to sweep although their text does not change.`,
		Example: `  sweeplint entry -m "Enable the new attention backend"
  sweeplint entry --pr 1664 --diff
  sweeplint entry 'dsr1-*-sglang' -m "Tune the launch script"`,
		RunE: func(cmd *cobra.Command, keys []string) error {
			if slices.ContainsFunc(f.messages, func(text string) bool { return strings.TrimSpace(text) == "" }) {
				return errors.New("-m is empty; say what changed and why")
			}
			return a.withState(cmd, func(w *workspace.Workspace, state *workspace.State) error { return a.entry(w, state, f, keys) })
		},
	}
	a.baseFlags(cmd)
	cmd.Flags().Var(&f.pr, "pr", "the pull request's number; without it the link is the stand-in XXX")
	cmd.Flags().StringArrayVarP(&f.messages, "message", "m", nil, "a bullet in your own words, as `TEXT` (repeatable)")
	cmd.Flags().BoolVar(&f.diff, "diff", false, "print the entry as a patch, and write nothing")
	return cmd
}

func (a *app) entry(w *workspace.Workspace, state *workspace.State, f entryFlags, keys []string) error {
	request := draft.Request{Messages: f.messages, Keys: keys}
	request.Link.Repository = cmp.Or(w.Config.Settings.Repository, state.Change.Base.Repository(), w.PullRequest.Repository)
	if pr := cmp.Or(int(f.pr), w.PullRequest.Number); pr > 0 && request.Link.Repository != "" {
		request.Link.Number = strconv.Itoa(pr)
	} else if pr > 0 {
		a.say("the link is the stand-in XXX, since no earlier link tells the repository; set repository: OWNER/NAME in .sweeplint.yaml")
	}
	text, err := draft.Entry(state.Change, request)
	if errors.Is(err, draft.ErrNotNeeded) && len(f.messages)+len(keys) == 0 && state.Err() == nil {
		a.say("%v", err)
		return nil
	}
	if err := cmp.Or(state.Err(), err); err != nil {
		return err
	}
	path := state.Head.Changelog.Path
	switch differs, err := a.save(w, map[string]string{path: text}, f.diff); {
	case err != nil || f.diff:
		return err
	case differs:
		a.stdout.print("wrote the entry to " + report.Plain(path) + "\n")
	default:
		a.stdout.print("the entry in " + report.Plain(path) + " is up to date\n")
	}
	return nil
}
