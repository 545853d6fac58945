package bump

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/internal/bump/imagetext"
	"github.com/sweeplint/sweeplint/internal/bump/pin"
	"github.com/sweeplint/sweeplint/internal/support/wording"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/sweep/diff"
	"github.com/sweeplint/sweeplint/sweep/imageref"
)

// selectMoves returns the images that the request names, each with its new image as far as that is known offline.
func (r Request) selectMoves(change *diff.Change) ([]Move, error) {
	patterns := r.Keys
	if len(patterns) == 0 {
		patterns = []string{"*"}
	}
	configs, err := pin.Select(change.Head, change, patterns)
	if err != nil {
		return nil, err
	}
	var from imageref.Image
	if r.From != "" {
		from, err = imageref.Parse(r.From)
		if err != nil {
			return nil, fmt.Errorf("--from %q is no image reference: %w; sweeplint images lists them", r.From, err)
		}
	}
	var moves []Move
	for _, config := range configs {
		own, err := r.movesOf(config, change.Before(config.Key), from)
		if err != nil {
			return nil, err
		}
		moves = append(moves, own...)
	}
	if len(moves) == 0 {
		return nil, noneHas(r.From, configs)
	}
	return moves, nil
}

// movesOf takes the images that are from or, without one, the config's image and the settings that repeat it.
// The base's config may be nil.
func (r Request) movesOf(config, before *sweep.Config, from imageref.Image) (moves []Move, err error) {
	uses := config.Images()
	if r.From == "" && (len(uses) == 0 || uses[0].Field != "image") {
		return nil, fmt.Errorf("%s has no image to replace; write one, and run sweeplint entry", config.Key)
	}
	for _, use := range uses {
		move := Move{Use: use, Old: counterpart(before, use)}
		var named bool
		if r.From == "" {
			named = use.Field == "image" || use.Err == nil && (use.Image.SameBuild(uses[0].Image) || use.Image.SameBuild(moves[0].Old.Image))
		} else {
			named = use.Image.SameBuild(from) || move.Old.Image.SameBuild(from)
		}
		if !named {
			continue
		}
		move.To, err = r.target(use, before)
		if err != nil {
			return nil, err
		}
		// An image that was from in the base counts only if an earlier run has moved it.
		if r.From == "" || use.Image.SameBuild(from) || use.Image.Name() == move.To.Name() {
			moves = append(moves, move)
		}
	}
	return moves, nil
}

// counterpart returns what the base has in a use's place, or the use itself.
func counterpart(before *sweep.Config, use sweep.ImageUse) sweep.ImageUse {
	if before == nil {
		return use
	}
	olds := slices.DeleteFunc(before.Images(), func(old sweep.ImageUse) bool { return old.Field != use.Field })
	if len(olds) == 0 || slices.ContainsFunc(olds, func(old sweep.ImageUse) bool { return old.Text != olds[0].Text }) {
		return use // rows differ in this setting, so it is not clear which one this was
	}
	return olds[0]
}

// target reads To for one use, and spells it as the config is held to.
func (r Request) target(use sweep.ImageUse, before *sweep.Config) (imageref.Image, error) {
	text := r.To
	if r.givesOnlyTag() {
		if use.Err != nil {
			return imageref.Image{}, fmt.Errorf("the image of %s has no repository to put the tag on, since %w; give --to a whole image", use.Config.Key, use.Err)
		}
		text = imageref.Image{Host: use.Image.Host, Repository: use.Image.Repository, Enroot: use.Image.Enroot}.String() + ":" + text
	}
	to, err := imageref.Parse(text)
	if err != nil {
		return to, fmt.Errorf("--to %q is no image and no tag: %w; write TAG, or [HOST/]ORG/NAME:TAG, with or without @sha256:DIGEST", r.To, err)
	}
	// A digest stays only under the tag that it was pinned for.
	if _, stale := imagetext.StaleDigest(before, use); to.Digest == "" && to.Name() == use.Image.Name() && !stale {
		to.Digest = use.Image.Digest
	}
	return r.Options.Spell(to, use.Config), nil
}

// givesOnlyTag reports whether To leaves the repository to each config.
func (r Request) givesOnlyTag() bool {
	tag, _, _ := strings.Cut(r.To, "@")
	return tag != "" && !strings.ContainsAny(tag, "/:#")
}

func noneHas(image string, configs []*sweep.Config) error {
	var known []string
	for _, config := range configs {
		for _, use := range config.Images() {
			use.Image.Digest = ""
			known = wording.AppendNew(known, use.Image.String())
		}
	}
	return fmt.Errorf("none of %s has the image %s; %s", wording.Count(len(configs), "config"), image, wording.Suggest(image, known, "sweeplint images lists them"))
}
