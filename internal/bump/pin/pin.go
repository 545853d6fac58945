// Package pin records image digests, inline or in the lock file.
package pin

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/sweeplint/sweeplint/internal/bump/carry"
	"github.com/sweeplint/sweeplint/internal/bump/imagetext"
	"github.com/sweeplint/sweeplint/internal/fix"
	"github.com/sweeplint/sweeplint/internal/support/wording"
	"github.com/sweeplint/sweeplint/lint"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/sweep/diff"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// Select returns the configs that the patterns name or, without any, those that the change touches.
func Select(head *sweep.Snapshot, change *diff.Change, patterns []string) ([]*sweep.Config, error) {
	var keys []string
	selected := map[string]bool{}
	add := func(key string) {
		if !selected[key] {
			selected[key] = true
			keys = append(keys, key)
		}
	}
	for _, pattern := range patterns {
		if !head.Matches(pattern) {
			return nil, fmt.Errorf("%s matches no config; %s", pattern, wording.Suggest(pattern, head.Keys(), "name a key of a master file"))
		}
		for _, key := range head.Matching(pattern) {
			add(key)
		}
	}
	if len(patterns) == 0 {
		for _, config := range change.Configs() {
			if config.New != nil && config.Differs() {
				add(config.Key())
			}
		}
	}
	configs := head.Configs(keys)
	for _, block := range head.ConfigBlocks() {
		if (block.Name == "" || selected[block.Name]) && block.Broken() {
			return nil, fmt.Errorf("%s does not parse at line %d; run sweeplint check and mend that first", block.File.Path, block.Line())
		}
	}
	return configs, nil
}

// A Request says what to pin.
type Request struct {
	Head     *sweep.Snapshot
	Configs  []*sweep.Config
	Change   *diff.Change // may be nil
	Options  imagetext.Options
	Resolver lint.Resolver
	// Update also moves existing pins.
	Update bool
}

// An Outcome is the files' new texts, and what became of each image.
type Outcome struct {
	Texts  map[string]string
	Pinned []Pinned
	Left   []Left
	// Held are the places in recipes that keep the old text, because a config that is not pinned shares them.
	Held []yamldoc.Span
}

// Pinned is an image that got a digest, with the configs that have it.
type Pinned struct {
	Image, Digest string
	InLock        bool
	Keys          []string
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

func (o *Outcome) record(use sweep.ImageUse, digest string, inLock bool, held []carry.Held) {
	i := slices.IndexFunc(o.Pinned, func(p Pinned) bool { return p.Image == use.Image.Name() && p.InLock == inLock })
	if i < 0 {
		i = len(o.Pinned)
		o.Pinned = append(o.Pinned, Pinned{Image: use.Image.Name(), Digest: digest, InLock: inLock})
	}
	o.Pinned[i].Keys = wording.AppendNew(o.Pinned[i].Keys, use.Config.Key)
	for _, value := range held {
		if !slices.Contains(o.Held, value.At) {
			o.Held = append(o.Held, value.At)
		}
	}
}

// Run looks the images up and works out the edits. It writes nothing.
func Run(ctx context.Context, request Request) (*Outcome, error) {
	outcome := &Outcome{}
	uses := request.wanted(outcome)
	queries := make([]lint.Query, len(uses))
	for i, use := range uses {
		queries[i] = lint.TagQuery(use.Image)
	}
	answers := request.Resolver.Resolve(ctx, queries)
	pins := imagetext.NewPins(request.Head, request.Change, request.Options.PinsInLock)
	for i, answer := range answers {
		if answer.Status == lint.Found && answer.Digest != uses[i].Pinned() {
			request.add(pins, uses[i], answer.Digest)
		}
	}
	var batch fix.Batch
	for i, answer := range answers {
		switch use := uses[i]; {
		case answer.Status != lint.Found:
			outcome.leave(use, answer.Status, answer.Reason)
		case len(pins.SharedWith(use)) > 0:
			request.leaveShared(outcome, use, pins.SharedWith(use))
		case answer.Digest != use.Pinned():
			if edits, held := pins.Edits(use); len(edits) > 0 && batch.Add(edits) {
				outcome.record(use, answer.Digest, pins.InLock(use), held)
			} else {
				outcome.leave(use, lint.Absent, "it cannot be edited in place; add @"+answer.Digest+" by hand")
			}
		}
	}
	outcome.Texts = batch.Apply()
	return outcome, batch.Verify(outcome.Texts)
}

// leaveShared records an image that other configs read through an alias. It is no failure if an append-only entry is the cause.
func (r Request) leaveShared(outcome *Outcome, use sweep.ImageUse, others []string) {
	reason := imagetext.DescribeSharing(use, others)
	if r.Change != nil && slices.ContainsFunc(others, r.Change.Changelog().AppendsTo) {
		outcome.leave(use, lint.Found, reason+", which the append-only entry forbids")
		return
	}
	outcome.leave(use, lint.Absent, reason+"; pin them together and in the same way, or give each its own line")
}

// wanted returns the images to look up, and records those that cannot be pinned.
func (r Request) wanted(outcome *Outcome) (uses []sweep.ImageUse) {
	for _, config := range r.Configs {
		for _, use := range config.Images() {
			_, stale := imagetext.StaleDigest(r.before(config), use)
			switch {
			case use.Err != nil:
				outcome.leave(use, lint.Absent, use.Err.Error())
			case use.Pinned() != "" && !r.Update && !stale, use.Image.DigestOnly():
			case r.Change != nil && r.Change.Changelog().AppendsTo(config.Key):
				outcome.leave(use, lint.Found, "the append-only entry for "+config.Key+" needs it to stay as it is")
			default:
				uses = append(uses, use)
			}
		}
	}
	return uses
}

// before returns the base's config, or nil.
func (r Request) before(config *sweep.Config) *sweep.Config {
	if r.Change == nil {
		return nil
	}
	return r.Change.Before(config.Key)
}

// add also respells an image that the base has as it stands. A digest makes it a changed image, and its spelling a new error.
func (r Request) add(pins *imagetext.Pins, use sweep.ImageUse, digest string) {
	before := r.before(use.Config)
	isOld := r.Change == nil || before != nil && slices.ContainsFunc(before.Images(), func(old sweep.ImageUse) bool { return old.Text == use.Text })
	image := r.Options.Spell(use.Image, use.Config)
	if !isOld || image == use.Image || pins.InLock(use) {
		pins.Add(use, digest)
		return
	}
	image.Tag = cmp.Or(image.Tag, "latest")
	image.Digest = digest
	pins.AddAs(use, image.String())
}
