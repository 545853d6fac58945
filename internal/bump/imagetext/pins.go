package imagetext

import (
	"fmt"

	"github.com/sweeplint/sweeplint/internal/bump/carry"
	"github.com/sweeplint/sweeplint/internal/support/wording"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/sweep/diff"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// Pins are images that are pinned together, which decides whether a line or a recipe that they share can be edited.
type Pins struct {
	wantsLock func(*sweep.Config) bool
	lockEdits map[pinned][]sweep.Edit
	inline    map[pinned]bool
	moves     *carry.Moves
}

// A pinned is an image of a config. Through an alias, several configs may have one at the same place.
type pinned struct {
	config *sweep.Config
	at     yamldoc.Span
}

// NewPins returns an empty set. The change may be nil. wantsLock reports whether the new digests of a config go into the lock file.
func NewPins(head *sweep.Snapshot, change *diff.Change, wantsLock func(*sweep.Config) bool) *Pins {
	return &Pins{wantsLock, map[pinned][]sweep.Edit{}, map[pinned]bool{}, carry.NewMoves(head, change)}
}

// InLock reports whether an image's digest goes into the lock file. A pin stays where it is already.
func (p *Pins) InLock(use sweep.ImageUse) bool {
	return use.Image.Digest == "" && (use.Pinned() != "" || p.wantsLock(use.Config))
}

// Add notes the digest for an image.
func (p *Pins) Add(use sweep.ImageUse, digest string) {
	if p.InLock(use) {
		p.lockEdits[pinned{use.Config, use.At}] = use.PinInLock(digest)
	} else if edits := use.PinInline(digest); len(edits) > 0 {
		p.AddAs(use, edits[0].Text)
	}
}

// AddAs notes the whole text of an image that is pinned inline.
func (p *Pins) AddAs(use sweep.ImageUse, text string) {
	p.inline[pinned{use.Config, use.At}] = true
	p.moves.Add(use, text)
}

// SharedWith returns the keys of the configs that keep an image from being pinned, since they read the same line.
func (p *Pins) SharedWith(use sweep.ImageUse) []string { return p.moves.SharedWith(use) }

// Edits pin an image that was added, in its config and its recipes. Held are the recipes' lines that must stay for another config.
func (p *Pins) Edits(use sweep.ImageUse) (edits []sweep.Edit, held []carry.Held) {
	key := pinned{use.Config, use.At}
	if !p.inline[key] {
		return p.lockEdits[key], nil
	}
	return p.moves.Edits(use)
}

// DescribeSharing says why an image that other configs read through an alias or a merge key is not edited.
func DescribeSharing(use sweep.ImageUse, others []string) string {
	verb := "shares"
	if len(others) > 1 {
		verb = "share"
	}
	return fmt.Sprintf("%s %s the image of %s at %s:%d through an alias, and would change too",
		wording.And(wording.Few(others, 3)), verb, use.Config.Key, use.At.File.Path, use.At.Line())
}
