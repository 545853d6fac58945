package imagetext

import (
	"fmt"

	"github.com/sweeplint/sweeplint/internal/bump/carry"
	"github.com/sweeplint/sweeplint/internal/support/wording"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/sweep/diff"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// Pins is a set of images that are pinned together. A line or a recipe that several configs share can be edited only if all of those configs are in the set.
type Pins struct {
	wantsLock func(*sweep.Config) bool
	lockEdits map[pinKey][]sweep.Edit
	moves     *carry.Moves
}

// A pinKey identifies one image of one config. The span alone is not enough, because configs can share a line through a YAML alias.
type pinKey struct {
	config *sweep.Config
	at     yamldoc.Span
}

// NewPins returns an empty set of pins. The change may be nil. wantsLock reports whether a config's new digests go into the lock file.
func NewPins(head *sweep.Snapshot, change *diff.Change, wantsLock func(*sweep.Config) bool) *Pins {
	return &Pins{
		wantsLock: wantsLock,
		lockEdits: map[pinKey][]sweep.Edit{},
		moves:     carry.NewMoves(head, change),
	}
}

// InLock reports whether an image's digest goes into the lock file. An image that is already pinned keeps its digest in the same place.
func (p *Pins) InLock(use sweep.ImageUse) bool {
	if use.Image.Digest != "" {
		return false
	}
	return use.Pinned() != "" || p.wantsLock(use.Config)
}

// Add adds an image to the set, with the digest to pin it to.
func (p *Pins) Add(use sweep.ImageUse, digest string) {
	if p.InLock(use) {
		p.lockEdits[pinKey{use.Config, use.At}] = use.PinInLock(digest)
	} else if edits := use.PinInline(digest); len(edits) > 0 {
		p.AddAs(use, edits[0].Text)
	}
}

// AddAs adds an image to the set that is pinned inline, with the image's complete new text.
func (p *Pins) AddAs(use sweep.ImageUse, text string) { p.moves.Add(use, text) }

// SharedWith returns the keys of the other configs that share an image's line, and so prevent the image from being pinned.
func (p *Pins) SharedWith(use sweep.ImageUse) []string { return p.moves.SharedWith(use) }

// Edits returns the edits that pin an image of the set in its config and its recipes. held lists the recipe lines that must stay unchanged for another config.
func (p *Pins) Edits(use sweep.ImageUse) (edits []sweep.Edit, held []carry.Held) {
	if lockEdits, inLock := p.lockEdits[pinKey{use.Config, use.At}]; inLock {
		return lockEdits, nil
	}
	return p.moves.Edits(use)
}

// DescribeSharing explains that an image is not edited because other configs share its line through a YAML alias or merge key.
func DescribeSharing(use sweep.ImageUse, others []string) string {
	verb := "shares"
	if len(others) > 1 {
		verb = "share"
	}
	return fmt.Sprintf("%s %s the image of %s at %s:%d through an alias, and would change too",
		wording.And(wording.Few(others, 3)), verb, use.Config.Key, use.At.File.Path, use.At.Line())
}
