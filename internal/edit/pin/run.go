package pin

import (
	"context"
	"fmt"
	"slices"

	"github.com/sweeplint/sweeplint/internal/edit/fix"
	"github.com/sweeplint/sweeplint/internal/support/wording"
	"github.com/sweeplint/sweeplint/lint"
	"github.com/sweeplint/sweeplint/sweep"
)

// Select returns the configs that the patterns name or, without any, those that the change touches.
func Select(head *sweep.Snapshot, change *sweep.Change, patterns []string) ([]*sweep.Config, error) {
	var keys []string
	for _, pattern := range patterns {
		if !head.Matches(pattern) {
			return nil, fmt.Errorf("%s matches no config; %s", pattern, wording.Suggest(pattern, head.Keys(), "name a key of a master file"))
		}
		keys = wording.AppendNew(keys, head.Matching(pattern)...)
	}
	if len(patterns) == 0 {
		for _, config := range change.Configs() {
			if config.New != nil && config.Differs() {
				keys = append(keys, config.Key())
			}
		}
	}
	configs := head.Configs(keys)
	for _, block := range head.ConfigBlocks() {
		if (block.Name == "" || slices.Contains(keys, block.Name)) && block.Broken() {
			return nil, fmt.Errorf("%s does not parse at line %d; run sweeplint check and mend that first", block.File.Path, block.Line())
		}
	}
	return configs, nil
}

// A Request says what to pin.
type Request struct {
	Configs  []*sweep.Config
	Change   *sweep.Change // may be nil
	Settings lint.Settings
	Resolver lint.Resolver
	// Update also moves existing pins.
	Update bool
}

// An Outcome is the files' new texts, and what became of each image.
type Outcome struct {
	Texts  map[string]string
	Pinned []string // as "image to digest"
	Left   []Left
	// Held are the places in recipes that keep the old text, because a config that is not pinned shares them.
	Held []string
}

// Left is an image that was not pinned. Its status is Found where that is no failure.
type Left struct {
	Image, Reason string
	Status        lint.Status
}

func (o *Outcome) leave(use sweep.ImageUse, status lint.Status, reason string) {
	if left := (Left{use.Text, reason, status}); !slices.Contains(o.Left, left) {
		o.Left = append(o.Left, left)
	}
}

// Run looks the images up and works out the edits. It writes nothing.
func Run(ctx context.Context, request Request) (*Outcome, error) {
	outcome := &Outcome{}
	var uses []sweep.ImageUse
	var queries []lint.Query
	for _, config := range request.Configs {
		for _, use := range config.Images() {
			switch {
			case use.Err != nil:
				outcome.leave(use, lint.Absent, use.Err.Error())
			case use.Pinned() != "" && !request.Update, use.Image.DigestOnly():
			case request.Change != nil && request.Change.Changelog().AppendsTo(config.Key):
				outcome.leave(use, lint.Found, "the append-only entry for "+config.Key+" needs it to stay as it is")
			default:
				uses, queries = append(uses, use), append(queries, lint.TagQuery(use.Image))
			}
		}
	}
	answers, pins := request.Resolver.Resolve(ctx, queries), NewPins(request.Settings)
	for i, answer := range answers {
		if answer.Status == lint.Found && answer.Digest != uses[i].Pinned() {
			pins.Add(uses[i], answer.Digest)
		}
	}
	var batch fix.Batch
	for i, answer := range answers {
		switch use := uses[i]; {
		case answer.Status != lint.Found:
			outcome.leave(use, answer.Status, answer.Reason)
		case answer.Digest != use.Pinned():
			edits, held := pins.Edits(use)
			if len(edits) == 0 || !batch.Add(edits) {
				outcome.leave(use, lint.Absent, "it cannot be edited in place; add @"+answer.Digest+" by hand")
				continue
			}
			outcome.Pinned = wording.AppendNew(outcome.Pinned, use.Image.Name()+" to "+answer.Digest)
			for _, at := range held {
				outcome.Held = wording.AppendNew(outcome.Held, fmt.Sprintf("%s:%d", at.File.Path, at.Line()))
			}
		}
	}
	outcome.Texts = batch.Apply()
	return outcome, batch.Verify(outcome.Texts)
}
