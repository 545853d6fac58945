package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sweeplint/sweeplint/engine"
	"github.com/sweeplint/sweeplint/internal/learn"
	"github.com/sweeplint/sweeplint/internal/learn/learnreport"
	"github.com/sweeplint/sweeplint/internal/support/wording"
	"github.com/sweeplint/sweeplint/internal/workspace"
	"github.com/sweeplint/sweeplint/sweep/imageref"
)

type argsFlags struct {
	sources    sourceFlags
	registries registryFlags
	rules      ruleFlags

	online                bool
	since, engine, format string
}

func (a *app) argsCommand() *cobra.Command {
	var f argsFlags
	cmd := &cobra.Command{
		Use:   "args IMAGE [-- WORDS...]",
		Short: "List, compare or try what an image's engine accepts",
		Long: `List the flags, keys and variables that the engine in an image accepts, learning them if need be.
With --since, list what went, came, was deprecated or changed its default. With WORDS, judge a server's
command line. It needs no repository.

Exit status: 0, 1 if the engine would refuse the WORDS, 2 if the image cannot be learnt.`,
		Example: `  sweeplint args vllm/vllm-openai:v0.21.0
  sweeplint args lmsysorg/sglang:v0.5.18 --since v0.5.12
  sweeplint args vllm/vllm-openai:v0.21.0 -- vllm serve acme/Demo --disable-log-requests`,
		RunE: func(cmd *cobra.Command, args []string) error {
			images := args
			var words []string
			if dash := cmd.ArgsLenAtDash(); dash >= 0 {
				images = args[:dash]
				words = args[dash:]
				if len(words) == 0 {
					return errors.New("no words follow --, so nothing would be judged; give the server's command line, or drop the --")
				}
			}
			if err := takes(1, 1)(cmd, images); err != nil {
				return err
			}
			if cmd.Flags().Changed("since") && words != nil {
				return errors.New("--since compares two images, and WORDS are judged by one; drop either")
			}
			return a.args(cmd, images[0], words, &f)
		},
	}
	cmd.Flags().SortFlags = false
	cmd.Flags().StringVar(&f.since, "since", "", "compare with an older `IMAGE`, or with that tag of the same image")
	cmd.Flags().StringVar(&f.engine, "engine", "", "the engine's `NAME`, if the image's name does not show it: "+wording.Or(learn.Engines()))
	f.sources.add(cmd)
	choiceFlag(cmd, &f.format, "format", "the output format", "text", "json")
	f.rules.addFailOn(cmd)
	cmd.Flags().BoolVar(&f.online, "online", false, "ask the registry for the image's labels")
	f.registries.addWithSources(cmd)
	return cmd
}

func (a *app) args(cmd *cobra.Command, text string, words []string, f *argsFlags) error {
	images, err := f.images(text, cmd.Flags().Changed("since"))
	if err != nil {
		return err
	}
	learner, err := f.learner(cmd.Context(), a, images)
	if err != nil {
		return err
	}
	outcomes := learner.LearnImages(cmd.Context(), f.engine, images)
	for i, o := range outcomes {
		if o.Known() {
			continue
		}
		// If the configured source cannot be reached and --source was not given, use the cached result, as a check would.
		cached := learner.Cache().Lookup(o.Target)
		if o.Status != learn.Failed || learner.Sources[o.Source] != "" || !cached.Known() {
			return o.Err()
		}
		a.say("%s; using what was learnt from another place", o.Reason)
		outcomes[i] = cached
	}
	now := outcomes[0]
	switch {
	case len(outcomes) > 1 && outcomes[1].Source != now.Source:
		return fmt.Errorf("%s holds %s and %s holds %s; compare two images of one engine", outcomes[1], outcomes[1].Source, now, now.Source)
	case len(outcomes) > 1:
		return a.print(f.format, learnreport.DescribeSince(outcomes[1], now))
	case words != nil:
		return a.judgeWords(now, words, f)
	default:
		return a.print(f.format, learnreport.DescribeAccepted(now))
	}
}

func (a *app) judgeWords(o learn.Outcome, words []string, f *argsFlags) error {
	if len(words) == 1 { // the whole command line was passed as one quoted argument
		words = strings.Fields(words[0])
	}
	server := engine.Server{Engine: o.Vocabulary, InDynamo: slices.Contains(words, "dynamo."+o.Source)}
	judgement := learnreport.DescribeJudgement(o, server.JudgeCommand(words))
	a.status = f.rules.status(judgement.Count)
	return a.print(f.format, judgement)
}

// images returns the image to describe and, if compares is set, the older image that --since names.
func (f *argsFlags) images(text string, compares bool) ([]imageref.Image, error) {
	image, err := imageref.Parse(text)
	if err != nil {
		return nil, fmt.Errorf("%q is no image reference: %w", text, err)
	}
	if !compares {
		return []imageref.Image{image}, nil
	}
	old := f.since
	if !strings.ContainsAny(old, "/:#@") {
		old = imageref.Image{Host: image.Host, Repository: image.Repository}.String() + ":" + old
	}
	since, err := imageref.Parse(old)
	if err != nil {
		return nil, fmt.Errorf("--since %q is no image reference and no tag: %w", f.since, err)
	}
	return []imageref.Image{image, since}, nil
}

// learner returns a Learner with the sources and mirrors of the base's configuration, so that a checked-out branch cannot choose what is contacted.
func (f *argsFlags) learner(ctx context.Context, a *app, images []imageref.Image) (*learn.Learner, error) {
	if f.engine != "" {
		if err := checkName("engine", f.engine, learn.Engines(), "write "+wording.Or(learn.Engines())); err != nil {
			return nil, err
		}
	}
	project, notes, err := workspace.ReadProject(ctx, a.open)
	if err := cmp.Or(err, f.registries.checkTimeout()); err != nil {
		return nil, err
	}
	for _, note := range notes {
		a.say("%s", note)
	}
	learner := &learn.Learner{Project: project, Sources: f.sources.from(a.open.Dir), Timeout: f.registries.timeout}
	if a.stderr.isTerminal() {
		learner.Progress = a.stderr.sourceProgress()
	}
	if f.online {
		// A registry that the user names on the command line is allowed without --allow-registry.
		for _, image := range images {
			f.registries.allow = append(f.registries.allow, image.Registry())
		}
		learner.Registry, err = f.registries.resolver(a, project.Remotes.Registries)
	}
	return learner, err
}
