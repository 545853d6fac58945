package cli

import (
	"context"
	"errors"
	"slices"

	"github.com/spf13/cobra"

	"github.com/sweeplint/sweeplint/internal/changelog/draft"
	"github.com/sweeplint/sweeplint/internal/report"
	"github.com/sweeplint/sweeplint/internal/report/review"
	"github.com/sweeplint/sweeplint/internal/support/wording"
	"github.com/sweeplint/sweeplint/internal/workspace"
	"github.com/sweeplint/sweeplint/plan"
)

type entryFlags struct {
	pr      prNumber
	request draft.Request
	diff    bool
	format  string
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
			if err := checkMessages(f.request.Messages); err != nil {
				return err
			}
			return a.withView(cmd, func(view *workspace.View) error { return a.entry(cmd.Context(), view, f, keys) })
		},
	}
	a.baseFlags(cmd)
	draftFlags(cmd, &f.request, &f.pr)
	cmd.Flags().BoolVar(&f.request.AppendOnly, "append-only", false, "run only the new points; refused unless the change does nothing but add some")
	choiceFlag(cmd, &f.format, "format", "the output format", "text", "json")
	cmd.Flags().BoolVar(&f.diff, "diff", false, "print the entry as a patch, and write nothing")
	return cmd
}

// draftFlags adds the flags of the commands that draft an entry.
func draftFlags(cmd *cobra.Command, request *draft.Request, pr *prNumber) {
	flags := cmd.Flags()
	flags.StringArrayVarP(&request.Messages, "message", "m", nil, "a bullet in your own words, as `TEXT` (repeatable)")
	flags.Var(pr, "pr", "the pull request's number; without it the link is the stand-in XXX")
	flags.BoolVar(&request.NoSiblings, "no-siblings", false, "leave out the unchanged configs that would keep a published curve whole")
}

func (a *app) entry(ctx context.Context, view *workspace.View, f entryFlags, keys []string) error {
	f.request.Keys = keys
	d, err := view.Draft(ctx, f.request, int(f.pr))
	// A change that needs no entry is an error only if the user gave -m text or keys, which would be lost.
	notNeeded := errors.Is(err, draft.ErrNotNeeded) && len(f.request.Messages)+len(keys) == 0
	if err != nil && !notNeeded {
		return err
	}
	if len(d.Unmapped) > 0 {
		files := wording.And(wording.Few(d.Unmapped, 5))
		d.Notes = slices.Insert(d.Notes, 0, "it is not known which configs are affected by "+files+"; to sweep configs, name their keys and give -m TEXT")
	}
	if f.format == "json" {
		return a.saveEntryAsJSON(view, d, f.diff)
	}
	saved, saveErr := a.save(view, workspace.Texts{d.Path: d.Text}, f.diff, f.format)
	switch {
	case saveErr != nil:
		return saveErr
	case notNeeded && len(d.Unmapped) > 0:
		a.say("no entry is drafted, since no config, recipe or benchmark script changes what runs")
	case notNeeded:
		a.say("%v", err)
	case f.diff:
		a.say("the entry %s", d.Plan.Summary())
	case len(saved.Written) > 0:
		a.stdout.print(report.Plain("wrote the entry to "+d.Path+"; it "+d.Plan.Summary()) + "\n")
	default:
		a.stdout.print(report.Plain("the entry in "+d.Path+" is up to date; it "+d.Plan.Summary()) + "\n")
	}
	for _, note := range d.Notes {
		a.say("%s", note)
	}
	return nil
}

// entryJSON is the JSON output of sweeplint entry.
type entryJSON struct {
	Version int    `json:"version"`
	Base    string `json:"base"`
	// Path is the changelog's path.
	Path string `json:"path"`
	report.Saved
	// Keys and Description are empty if the change needs no changelog entry.
	Keys        []string      `json:"keys"`
	Description []string      `json:"description"`
	Siblings    []string      `json:"siblings"`
	Totals      review.Totals `json:"totals"`
	Label       string        `json:"label"`
	Notes       []string      `json:"notes"`
}

// saveEntryAsJSON writes the drafted changelog, unless diff is set, and prints the JSON output. The output has the patch in both cases.
func (a *app) saveEntryAsJSON(view *workspace.View, d *workspace.Draft, diff bool) error {
	texts := workspace.Texts{d.Path: d.Text}
	rewrites, err := view.Rewrites(texts)
	if err != nil {
		return err
	}
	saved, err := a.save(view, texts, diff, "json")
	if err != nil {
		return err
	}
	saved.Patch = workspace.Patch(rewrites)
	out := entryJSON{
		Version:     report.JSONVersion,
		Base:        view.BaseID(),
		Path:        d.Path,
		Saved:       saved,
		Keys:        report.NotNil(d.Keys),
		Description: report.NotNil(d.Description),
		Siblings:    report.NotNil(d.Siblings),
		Notes:       report.NotNil(d.Notes),
	}
	if d.Plan != nil && len(d.Plan.Jobs) > 0 {
		out.Totals = review.Totals(plan.Total(d.Plan.Jobs))
		out.Label = view.PrimaryLabel(view.PullRequest.Labels)
	}
	return report.WriteJSON(a.stdout, out)
}
