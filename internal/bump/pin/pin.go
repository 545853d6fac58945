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

// Select returns the configs whose keys match the patterns. Without patterns it returns the configs that the change touches.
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
		mayBeSelected := block.Name == "" || selected[block.Name]
		if mayBeSelected && block.Broken() {
			return nil, fmt.Errorf("%s does not parse at line %d; run sweeplint check and mend that first", block.File.Path, block.Line())
		}
	}
	return configs, nil
}

// A Request says which configs' images to pin, and how.
type Request struct {
	Head     *sweep.Snapshot
	Configs  []*sweep.Config
	Change   *diff.Change // nil if there is no base to compare with
	Options  imagetext.Options
	Resolver lint.Resolver
	// Update also replaces existing digests with the digests that the tags point to now.
	Update bool
}

// An Outcome has the new texts of the edited files, and lists the images that were and were not pinned.
type Outcome struct {
	Texts  map[string]string
	Pinned []Pinned
	Left   []Left
	// Held are the recipe lines that keep the unpinned image, because a config that is not being pinned shares the recipe.
	Held []yamldoc.Span
}

// Pinned is an image that was given a digest, with the keys of the configs that use the image.
type Pinned struct {
	Image, Digest string
	InLock        bool
	Keys          []string
}

// Left is an image that was not pinned, with the reason. Status is lint.Found if leaving the image unpinned is not a failure.
type Left struct {
	Image, Reason string
	Status        lint.Status
}

func (o *Outcome) leave(use sweep.ImageUse, status lint.Status, reason string) {
	left := Left{use.Text, reason, status}
	if !slices.Contains(o.Left, left) {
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

// Run looks up the images' digests and computes the edits. It writes no file.
func Run(ctx context.Context, request Request) (*Outcome, error) {
	outcome := &Outcome{}
	uses := request.imagesToPin(outcome)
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
		use := uses[i]
		switch {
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

// leaveShared records that an image is not pinned because other configs share its line through a YAML alias.
// An unpinned image is not a failure if an append-only entry requires one of the other configs to stay unchanged.
func (r Request) leaveShared(outcome *Outcome, use sweep.ImageUse, others []string) {
	reason := imagetext.DescribeSharing(use, others)
	if r.Change != nil && slices.ContainsFunc(others, r.Change.Changelog().AppendsTo) {
		outcome.leave(use, lint.Found, reason+", which the append-only entry forbids")
		return
	}
	outcome.leave(use, lint.Absent, reason+"; pin them together and in the same way, or give each its own line")
}

// imagesToPin returns the images whose digests have to be looked up, and records in outcome the images that cannot be pinned.
func (r Request) imagesToPin(outcome *Outcome) (uses []sweep.ImageUse) {
	for _, config := range r.Configs {
		for _, use := range config.Images() {
			_, stale := imagetext.StaleDigest(r.before(config), use)
			keepsPin := use.Pinned() != "" && !r.Update && !stale
			switch {
			case use.Err != nil:
				outcome.leave(use, lint.Absent, use.Err.Error())
			case keepsPin, use.Image.DigestOnly():
			case r.Change != nil && r.Change.Changelog().AppendsTo(config.Key):
				outcome.leave(use, lint.Found, "the append-only entry for "+config.Key+" needs it to stay as it is")
			default:
				uses = append(uses, use)
			}
		}
	}
	return uses
}

// before returns the base's version of a config, or nil if there is no base or the config is new.
func (r Request) before(config *sweep.Config) *sweep.Config {
	if r.Change == nil {
		return nil
	}
	return r.Change.Before(config.Key)
}

// add adds an image to the set of pins, and also corrects the spelling of an image that is unchanged from the base.
// Adding a digest changes the image, so an old misspelling would otherwise become a new error.
func (r Request) add(pins *imagetext.Pins, use sweep.ImageUse, digest string) {
	image := r.Options.Spell(use.Image, use.Config)
	if !r.isUnchanged(use) || image == use.Image || pins.InLock(use) {
		pins.Add(use, digest)
		return
	}
	image.Tag = cmp.Or(image.Tag, "latest")
	image.Digest = digest
	pins.AddAs(use, image.String())
}

// isUnchanged reports whether the base's config has an image with exactly the same text. Without a base, every image counts as unchanged.
func (r Request) isUnchanged(use sweep.ImageUse) bool {
	if r.Change == nil {
		return true
	}
	before := r.before(use.Config)
	return before != nil && slices.ContainsFunc(before.Images(), func(old sweep.ImageUse) bool { return old.Text == use.Text })
}
