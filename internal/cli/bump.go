package cli

import (
	"cmp"
	"context"
	"errors"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"github.com/sweeplint/sweeplint/internal/bump"
	"github.com/sweeplint/sweeplint/internal/bump/bumpreport"
	"github.com/sweeplint/sweeplint/internal/bump/evidence"
	"github.com/sweeplint/sweeplint/internal/changelog/draft"
	"github.com/sweeplint/sweeplint/internal/learn"
	"github.com/sweeplint/sweeplint/internal/registry"
	"github.com/sweeplint/sweeplint/internal/report"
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
	pr           prNumber
	online, diff bool
	format       string
}

func (a *app) bumpCommand() *cobra.Command {
	var f bumpFlags
	cmd := &cobra.Command{
		Use:   "bump [KEY...] (--to IMAGE|TAG | --newest)",
		Short: "Give configs a new image, draft the entry, and report the evidence",
		Long: `Write the image into the configs that KEYs name, in which * is a wildcard, or into all that have
the image of --from. Carry it into their recipes and versions, draft the entry, and check the result.
A tag for another GPU maker or processor than a config needs is refused.
With --newest, each image gets the newest tag of its own family and build, and an image without a newer tag is left alone.
It writes all or nothing, and a second run changes nothing. The Markdown serves as a pull request's body.

Exit status: 0 if the check passes, 1 if the files are written and it fails, 2 if it could not bump.`,
		Example: `  sweeplint bump dsr1-fp8-h200-sglang --to v0.5.18-cu130 --online
  sweeplint bump '*-sglang' --newest
  sweeplint bump --from lmsysorg/sglang:v0.5.12 --to v0.5.18 --format markdown
  sweeplint bump 'dsr1-*-b200-vllm' --to vllm/vllm-openai:v0.21.0 -m "Take the new attention kernel" --diff`,
		RunE: func(cmd *cobra.Command, keys []string) error {
			f.request.Keys = keys
			if err := f.validate(cmd); err != nil {
				return err
			}
			f.online = f.online || f.request.Newest
			return a.withView(cmd, func(view *workspace.View) error { return a.bump(cmd.Context(), view, &f) })
		},
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringVar(&f.request.To, "to", "", "the new `IMAGE`, or a tag of each config's own image")
	flags.BoolVar(&f.request.Newest, "newest", false, "take each image to its newest tag, in place of --to; implies --online")
	flags.StringVar(&f.request.From, "from", "", "take every config that has this `IMAGE`; with KEYs, only among those")
	draftFlags(cmd, &f.entry, &f.pr)
	flags.BoolVar(&f.diff, "diff", false, "print a patch and write nothing; the report goes to standard error")
	choiceFlag(cmd, &f.format, "format", "the output format", "text", "markdown", "json")
	f.rules.addFailOn(cmd)
	a.baseFlags(cmd)
	flags.BoolVar(&f.online, "online", false, "look the image up, pin it, and learn both images")
	f.sources.add(cmd)
	f.registries.addWithSources(cmd)
	return cmd
}

func (f *bumpFlags) validate(cmd *cobra.Command) error {
	switch {
	case f.request.Newest && cmd.Flags().Changed("to"):
		return errors.New("--newest chooses the new image, and --to names it; drop either")
	case f.request.Newest && cmd.Flags().Changed("online") && !f.online:
		return errors.New("--newest has to ask the registries; drop --online=false")
	case f.request.To == "" && !f.request.Newest:
		return errors.New("--to is missing or empty; give the new image or its tag, or pass --newest")
	// An empty --from, as from an unset shell variable, must not widen the bump to all images of the named configs.
	case cmd.Flags().Changed("from") && f.request.From == "":
		return errors.New("--from is empty; give the image to replace")
	case len(f.request.Keys) == 0 && f.request.From == "":
		return errors.New("no config is named; give KEYs, or --from IMAGE; sweeplint images lists both")
	}
	return checkMessages(f.entry.Messages)
}

// bump runs the bump command. Every step that can fail comes before the files are written.
func (a *app) bump(ctx context.Context, view *workspace.View, f *bumpFlags) error {
	if f.online {
		resolver, err := f.resolver(a, view)
		if err != nil {
			return err
		}
		f.request.Resolver = resolver
	}
	bumped, err := view.Bump(ctx, f.request, f.entry, int(f.pr))
	if err := cmp.Or(ctx.Err(), err); err != nil {
		return err
	}
	learnt, err := f.learn(ctx, a, bumped)
	if err != nil {
		return err
	}
	check := workspace.Check{PR: int(f.pr)}
	if f.online {
		// The check gets a new resolver, because learning may have used up the first resolver's time limit.
		check.Resolver, err = f.resolver(a, view)
		if err != nil {
			return err
		}
	}
	result, err := bumped.View.Check(ctx, check)
	if err := cmp.Or(ctx.Err(), err); err != nil {
		return err
	}
	notes := wording.AppendNew(nil, slices.Concat(view.Notes, bumped.Draft.Notes)...)
	checked := &findings.Report{Result: result, Base: view.BaseID(), BaseName: view.BaseName, Notes: notes}
	described, err := describeBump(bumped, checked, learnt)
	if err != nil {
		return err
	}
	if !f.online {
		described.Unverified = append(described.Unverified, "whether the new image exists; --online looks it up, pins it and learns both images")
	}
	described.Saved, err = a.save(view, bumped.Texts, f.diff, f.format)
	if err != nil {
		return err
	}
	a.status = f.rules.status(checked.Count)
	var out io.Writer = a.stdout
	if f.diff && f.format != "json" {
		out = a.stderr
	}
	// The list of files is left out of a pull request's body and beside a patch, which both show the files anyway.
	described.ListsFiles = f.format == "text" && described.Patch == ""
	return report.Write(out, f.format, described)
}

func (f *bumpFlags) resolver(a *app, view *workspace.View) (*registry.Resolver, error) {
	return f.registries.resolver(a, view.TrustedRegistries())
}

// bumpKnowledge is what one run of bump has read about its images.
type bumpKnowledge struct {
	learner *learn.Learner
	// attempts are the outcomes of this run's attempts to learn an image.
	attempts []learn.Outcome
	stacks   evidence.Stacks
}

// learn reads the image configurations and engine sources that a bump's check and report need. Offline it reads only sources in folders,
// and only if --source is given. A source that cannot be read is listed as unverified, and is no error.
func (f *bumpFlags) learn(ctx context.Context, a *app, bumped *workspace.Bump) (bumpKnowledge, error) {
	learner, err := f.sources.learner(a, bumped.View, &f.registries)
	known := bumpKnowledge{learner: learner}
	mayLearn := f.online || len(f.sources.places) > 0
	if err != nil || !mayLearn || len(bumped.Moves) == 0 {
		return known, err
	}
	targets, err := workspace.Read(bumped.View, func(head *sweep.Snapshot, change *diff.Change) ([]learn.Target, error) {
		keys := learn.ChangedKeys(change)
		for _, move := range bumped.Moves {
			keys = wording.AppendNew(keys, move.Use.Config.Key)
		}
		return learn.Targets(head, change, keys), nil
	})
	if err != nil {
		return known, err
	}
	if !f.online {
		known.attempts = learner.LearnLocally(ctx, targets)
		return known, nil
	}
	// The registries are asked first, because their time limit is already running.
	known.stacks = evidence.ReadStacks(ctx, f.request.Resolver, bumped.Moves)
	learner.Registry = f.request.Resolver
	known.attempts = learner.Learn(ctx, targets)
	return known, nil
}

func describeBump(bumped *workspace.Bump, checked *findings.Report, known bumpKnowledge) (*bumpreport.Bump, error) {
	view := bumped.View
	return workspace.Read(view, func(_ *sweep.Snapshot, change *diff.Change) (*bumpreport.Bump, error) {
		var described *review.Plan
		if bumped.Draft.Plan != nil {
			planned, err := view.Plan(nil)
			if err != nil {
				return nil, err
			}
			described = review.DescribePlan(planned, change, sidesOf(view))
			described.SetLabel(view.PrimaryLabel(view.PullRequest.Labels), nil)
		}
		cache := view.Learnt()
		gathered := evidence.Gather(evidence.Inputs{Change: change, Moves: bumped.Moves, Cache: cache, Stacks: known.stacks, Home: known.learner.Home})
		b := bumpreport.DescribeBump(gathered, bumped.Outcome, checked, described, bumped.Draft.Keys)
		b.ExplainFailures(known.attempts, cache)
		return b, nil
	})
}
