package bump

import (
	"context"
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

// selectImages returns an outcome with a move for each image to replace. Digests that need a registry are not filled in yet.
func (r Request) selectImages(ctx context.Context, change *diff.Change) (*Outcome, error) {
	moves, err := r.selectMoves(change)
	if err != nil {
		return nil, err
	}
	if r.Newest {
		return r.moveToNewest(ctx, change, moves)
	}
	return &Outcome{Moves: moves}, r.checkBuilds(ctx, change.Head, moves)
}

// selectMoves returns a move for each image that the request selects. With --newest the moves have no new image yet.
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
		return nil, noSuchImageError(r.From, configs)
	}
	return moves, nil
}

// movesOf returns the moves of one config. With --from they are the uses of that image. Without --from they are the config's
// own image and the settings that repeat the config's image, or with --newest all of the config's images. The base's config, before, may be nil.
func (r Request) movesOf(config, before *sweep.Config, from imageref.Image) (moves []Move, err error) {
	uses := config.Images()
	hasImage := len(uses) > 0 && uses[0].Field == "image"
	if r.From == "" && !hasImage {
		return nil, fmt.Errorf("%s has no image to replace; write one, and run sweeplint entry", config.Key)
	}
	for _, use := range uses {
		move := Move{Use: use, Old: imageInBase(before, use)}
		var selected bool
		switch {
		case r.From != "":
			selected = use.Image.SameBuild(from) || move.Old.Image.SameBuild(from)
		case use.Field == "image", r.Newest:
			selected = true
		case use.Err == nil:
			selected = use.Image.SameBuild(uses[0].Image) || use.Image.SameBuild(moves[0].Old.Image)
		}
		if !selected {
			continue
		}
		if r.Newest {
			moves = append(moves, move)
			continue
		}
		move.To, err = r.target(use, before)
		if err != nil {
			return nil, err
		}
		// An image that matches --from only in the base is included if an earlier run of bump has already moved it to the new image.
		if r.From == "" || use.Image.SameBuild(from) || use.Image.Name() == move.To.Name() {
			moves = append(moves, move)
		}
	}
	return moves, nil
}

// imageInBase returns the image that the base's config has in the same field, or the given image if the base has no single such image.
func imageInBase(before *sweep.Config, use sweep.ImageUse) sweep.ImageUse {
	if before == nil {
		return use
	}
	olds := slices.DeleteFunc(before.Images(), func(old sweep.ImageUse) bool { return old.Field != use.Field })
	if len(olds) == 0 || slices.ContainsFunc(olds, func(old sweep.ImageUse) bool { return old.Text != olds[0].Text }) {
		return use // the base lacks this field, or its rows have different images there
	}
	return olds[0]
}

// target returns the new image that --to means for one image of a config, in the spelling that the config requires.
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
	return r.asWritten(to, use, before), nil
}

// asWritten returns a new image in the spelling that a config requires. The config's digest is kept only if the tag stays the same.
func (r Request) asWritten(to imageref.Image, use sweep.ImageUse, before *sweep.Config) imageref.Image {
	_, stale := imagetext.StaleDigest(before, use)
	if to.Digest == "" && to.Name() == use.Image.Name() && !stale {
		to.Digest = use.Image.Digest
	}
	return r.Options.Spell(to, use.Config)
}

// givesOnlyTag reports whether --to is just a tag, so that each config keeps its own image repository.
func (r Request) givesOnlyTag() bool {
	tag, _, _ := strings.Cut(r.To, "@")
	return tag != "" && !strings.ContainsAny(tag, "/:#")
}

func noSuchImageError(image string, configs []*sweep.Config) error {
	var known []string
	for _, config := range configs {
		for _, use := range config.Images() {
			use.Image.Digest = ""
			known = wording.AppendNew(known, use.Image.String())
		}
	}
	advice := wording.Suggest(image, known, "sweeplint images lists them")
	return fmt.Errorf("none of %s has the image %s; %s", wording.Count(len(configs), "config"), image, advice)
}
