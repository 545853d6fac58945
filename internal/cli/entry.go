package cli

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sweeplint/sweeplint/internal/changelog/draft"
	"github.com/sweeplint/sweeplint/internal/report"
	"github.com/sweeplint/sweeplint/internal/report/review"
	"github.com/sweeplint/sweeplint/internal/support/wording"
	"github.com/sweeplint/sweeplint/internal/workspace"
)

type entryFlags struct {
	pr                           number
	messages                     []string
	diff, appendOnly, noSiblings bool
	format                       string
}

func (a *app) entryCommand() *cobra.Command {
	var f entryFlags
	cmd := &cobra.Command{
		Use:   "entry [KEY...]",
		Short: "Append a changelog entry drafted from the change",
		Long: `Append one entry that covers the configs whose text, recipe or script changes, and
print what it will start. It also lists the unchanged configs that share a published agentic
curve with those, whose points would otherwise vanish. Run again, it updates that entry and
keeps your own words. KEYs are configs to sweep although their text does not change.`,
		Example: `  sweeplint entry -m "Enable the new attention backend"
  sweeplint entry --pr 1664 --diff
  sweeplint entry 'dsr1-*-sglang' -m "Tune the launch script"`,
		RunE: func(cmd *cobra.Command, keys []string) error {
			if slices.ContainsFunc(f.messages, func(text string) bool { return strings.TrimSpace(text) == "" }) {
				return errors.New("-m is empty; say what changed and why")
			}
			return a.withView(cmd, nil, func(view *workspace.View) error { return a.entry(cmd.Context(), view, f, keys) })
		},
	}
	a.baseFlags(cmd)
	cmd.Flags().Var(&f.pr, "pr", "the pull request's number; without it the link is the stand-in XXX")
	cmd.Flags().StringArrayVarP(&f.messages, "message", "m", nil, "a bullet in your own words, as `TEXT` (repeatable)")
	cmd.Flags().BoolVar(&f.appendOnly, "append-only", false, "run only the new points; refused unless the change does nothing but add some")
	cmd.Flags().BoolVar(&f.noSiblings, "no-siblings", false, "leave out the unchanged configs that would keep a published curve whole")
	choiceFlag(cmd, &f.format, "format", "the output format", "text", "json")
	cmd.Flags().BoolVar(&f.diff, "diff", false, "print the entry as a patch, and write nothing")
	return cmd
}

func (a *app) entry(ctx context.Context, view *workspace.View, f entryFlags, keys []string) error {
	d, err := view.Draft(ctx, draft.Request{Messages: f.messages, Keys: keys, AppendOnly: f.appendOnly, NoSiblings: f.noSiblings}, int(f.pr))
	// Words or keys that would go nowhere are an error.
	notNeeded := errors.Is(err, draft.ErrNotNeeded) && len(f.messages)+len(keys) == 0
	if err != nil && !notNeeded {
		return err
	}
	if len(d.Unmapped) > 0 {
		d.Notes = slices.Insert(d.Notes, 0, "which configs are affected by "+wording.And(wording.Few(d.Unmapped, 5))+" cannot be told; to sweep some, name their keys and give -m TEXT")
	}
	if f.format == "json" {
		return a.entryJSON(view, d, f.diff)
	}
	differs, saveErr := a.save(view, workspace.Texts{d.Path: d.Text}, f.diff)
	switch {
	case saveErr != nil:
		return saveErr
	case notNeeded && len(d.Unmapped) > 0:
		a.say("no entry is drafted, since no config, recipe or script of one changes what runs")
	case notNeeded:
		a.say("%v", err)
	case f.diff:
		a.say("the entry %s", d.Plan.Summary())
	case differs:
		a.stdout.print(report.Plain("wrote the entry to "+d.Path+"; it "+d.Plan.Summary()) + "\n")
	default:
		a.stdout.print(report.Plain("the entry in "+d.Path+" is up to date; it "+d.Plan.Summary()) + "\n")
	}
	for _, note := range d.Notes {
		a.say("%s", note)
	}
	return nil
}

// entryJSON saves the draft, or with diff only makes its patch, and prints one document that says so.
func (a *app) entryJSON(view *workspace.View, d *workspace.Draft, diff bool) error {
	rewrites, err := view.Rewrites(workspace.Texts{d.Path: d.Text})
	if err != nil {
		return err
	}
	out := review.NewEntry(view.BaseID(), d.Path, d.Keys, d.Description, d.Siblings, d.Notes)
	out.Patch = workspace.Patch(rewrites)
	if !diff {
		if err := view.Write(rewrites); err != nil {
			return err
		}
		for _, rewrite := range rewrites {
			out.Written = append(out.Written, rewrite.Path)
		}
	}
	if d.Plan != nil {
		out.SetPlan(d.Plan, view.PrimaryLabel(view.PullRequest.Labels))
	}
	return report.WriteJSON(a.stdout, out)
}
