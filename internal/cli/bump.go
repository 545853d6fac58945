package cli

import (
	"cmp"
	"context"
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sweeplint/sweeplint/internal/bump"
	"github.com/sweeplint/sweeplint/internal/bump/bumpreport"
	"github.com/sweeplint/sweeplint/internal/bump/evidence"
	"github.com/sweeplint/sweeplint/internal/changelog/draft"
	"github.com/sweeplint/sweeplint/internal/learn"
	"github.com/sweeplint/sweeplint/internal/registry"
	"github.com/sweeplint/sweeplint/internal/report/findings"
	"github.com/sweeplint/sweeplint/internal/report/review"
	"github.com/sweeplint/sweeplint/internal/support/wording"
	"github.com/sweeplint/sweeplint/internal/workspace"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/sweep/diff"
)

type bumpFlags struct {
	sources    sourceFlags
	registries registryFlags
	rules      ruleFlags

	request      bump.Request
	entry        draft.Request
	pr           number
	online, diff bool
	format       string
}

func (a *app) bumpCommand() *cobra.Command {
	var f bumpFlags
	cmd := &cobra.Command{
		Use:   "bump [KEY...] --to IMAGE|TAG",
		Short: "Give configs a new image, draft the entry, and report the evidence",
		Long: `Write the image into the configs that KEYs name, in which * is a wildcard, or into all that have
the image of --from. Carry it into their recipes and versions, draft the entry, and check the result.
A tag for another GPU maker or processor than a config needs is refused.
It writes all or nothing, and a second run changes nothing. The Markdown serves as a pull request's body.

Exit status: 0 if the check passes, 1 if the files are written and it fails, 2 if it could not bump.`,
		Example: `  sweeplint bump dsr1-fp8-h200-sglang --to v0.5.18-cu130 --online
  sweeplint bump --from lmsysorg/sglang:v0.5.12 --to v0.5.18 --format markdown
  sweeplint bump 'dsr1-*-b200-vllm' --to vllm/vllm-openai:v0.21.0 -m "Take the new attention kernel" --diff`,
		RunE: func(cmd *cobra.Command, keys []string) error {
			f.request.Keys = keys
			if err := f.validate(cmd); err != nil {
				return err
			}
			return a.withView(cmd, nil, func(view *workspace.View) error { return a.bump(cmd.Context(), view, &f) })
		},
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringVar(&f.request.To, "to", "", "the new `IMAGE`, or a tag of each config's own image")
	flags.StringVar(&f.request.From, "from", "", "take every config that has this `IMAGE`; with KEYs, only among those")
	flags.StringArrayVarP(&f.entry.Messages, "message", "m", nil, "a bullet in your own words, as `TEXT` (repeatable)")
	flags.Var(&f.pr, "pr", "the pull request's number; without it the link is the stand-in XXX")
	flags.BoolVar(&f.entry.NoSiblings, "no-siblings", false, "leave out the unchanged configs that would keep a published curve whole")
	flags.BoolVar(&f.diff, "diff", false, "print a patch and write nothing; the report goes to standard error")
	choiceFlag(cmd, &f.format, "format", "the output format", "text", "markdown", "json")
	choiceFlag(cmd, &f.rules.failOn, "fail-on", "the severity that gives exit status 1", "error", "warning", "never")
	a.baseFlags(cmd)
	flags.BoolVar(&f.online, "online", false, "look the image up, pin it, and learn both images")
	f.sources.add(cmd)
	f.registries.addWithSources(cmd)
	return cmd
}

func (f *bumpFlags) validate(cmd *cobra.Command) error {
	switch {
	case f.request.To == "":
		return errors.New("--to is missing or empty; give the new image, or its tag")
	// An empty value, as from an unset variable, must not widen the bump.
	case cmd.Flags().Changed("from") && f.request.From == "":
		return errors.New("--from is empty; give the image to replace")
	case len(f.request.Keys) == 0 && f.request.From == "":
		return errors.New("no config is named; give KEYs, or --from IMAGE; sweeplint images lists both")
	case slices.ContainsFunc(f.entry.Messages, func(text string) bool { return strings.TrimSpace(text) == "" }):
		return errors.New("-m is empty; say what changed and why")
	}
	return nil
}

// bump does all that can fail before it writes.
func (a *app) bump(ctx context.Context, view *workspace.View, f *bumpFlags) error {
	var resolver *registry.Resolver
	if f.online {
		var err error
		resolver, err = f.resolver(a, view)
		if err != nil {
			return err
		}
		f.request.Resolver = resolver
	}
	bumped, err := view.Bump(ctx, f.request, f.entry, int(f.pr))
	if err := cmp.Or(ctx.Err(), err); err != nil {
		return err
	}
	check := workspace.Check{PR: int(f.pr)}
	var attempts []learn.Outcome
	if f.online {
		attempts, err = f.learn(ctx, a, bumped, resolver)
		if err != nil {
			return err
		}
		// Learning may have used up the first resolver's time.
		check.Resolver, err = f.resolver(a, view)
		if err != nil {
			return err
		}
	}
	result, err := bumped.View.Check(ctx, check)
	if err := cmp.Or(ctx.Err(), err); err != nil {
		return err
	}
	checked := &findings.Report{Result: result, Base: view.BaseID(), BaseName: view.BaseName, Notes: wording.AppendNew(nil, slices.Concat(view.Notes, bumped.Draft.Notes)...)}
	described, err := describeBump(bumped, checked, attempts)
	if err != nil {
		return err
	}
	if !f.online {
		described.Unverified = append(described.Unverified, "whether the new image exists; --online looks it up, pins it and learns both images")
	}
	described.Saved, err = a.saveAs(view, bumped.Texts, f.diff, f.format)
	if err != nil {
		return err
	}
	a.status = f.rules.status(checked.Count)
	var out io.Writer = a.stdout
	if f.diff && f.format != "json" {
		out = a.stderr
	}
	return described.Write(out, f.format)
}

func (f *bumpFlags) resolver(a *app, view *workspace.View) (*registry.Resolver, error) {
	return f.registries.resolver(a, view.TrustedRegistries())
}

// learn reads what the check and the report need. A source that fails only leaves them with less to go by.
func (f *bumpFlags) learn(ctx context.Context, a *app, bumped *workspace.Bump, resolver *registry.Resolver) ([]learn.Outcome, error) {
	targets, err := workspace.Read(bumped.View, func(head *sweep.Snapshot, change *diff.Change) ([]learn.Target, error) {
		keys := learn.ChangedKeys(change)
		for _, move := range bumped.Moves {
			keys = wording.AppendNew(keys, move.Use.Config.Key)
		}
		return learn.Targets(head, change, keys), nil
	})
	if err != nil {
		return nil, err
	}
	learner, err := f.sources.learner(a, bumped.View, &f.registries)
	if err != nil {
		return nil, err
	}
	learner.Registry = resolver
	return learner.Learn(ctx, targets), nil
}

func describeBump(bumped *workspace.Bump, checked *findings.Report, attempts []learn.Outcome) (*bumpreport.Bump, error) {
	view := bumped.View
	return workspace.Read(view, func(head *sweep.Snapshot, change *diff.Change) (*bumpreport.Bump, error) {
		var described *review.Plan
		if bumped.Draft.Plan != nil {
			sweeping, err := view.Plan(nil)
			if err != nil {
				return nil, err
			}
			described = review.DescribePlan(sweeping, change, checked.Base, view.Head.ID, "")
			described.SetLabel(view.PrimaryLabel(view.PullRequest.Labels), nil)
		}
		cache := view.Learnt()
		b := bumpreport.DescribeBump(evidence.Gather(head, bumped.Moves, cache), bumped.Held, checked, described, bumped.Draft.Keys)
		b.Explain(attempts, cache)
		return b, nil
	})
}
