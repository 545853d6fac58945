// Package pin records image digests, inline or in the lock file.
package pin

import (
	"github.com/sweeplint/sweeplint/lint"
	"github.com/sweeplint/sweeplint/sweep"
)

// Rule is the rule under whose name users set Mode.
const Rule = "image-unpinned"

// Mode is the option that says where digests go. The pin command follows it too.
var Mode = lint.Choice("pin", "Where a digest goes: after the tag, or into sweeplint.lock.", "inline", "lock")

// Pins are images that are pinned together, which decides whether a recipe that they share can follow.
type Pins struct {
	settings lint.Settings
	digests  map[sweep.Span]string
	moves    sweep.ImageMoves
}

// NewPins returns an empty set.
func NewPins(settings lint.Settings) *Pins {
	return &Pins{settings, map[sweep.Span]string{}, sweep.ImageMoves{}}
}

// Add notes the digest for an image.
func (p *Pins) Add(use sweep.ImageUse, digest string) {
	p.digests[use.At] = digest
	if edits := use.PinInline(digest); len(edits) > 0 && !p.inLock(use) {
		p.moves.Add(use, edits[0].Text)
	}
}

// inLock keeps a pin where it is already, and else follows the settings.
func (p *Pins) inLock(use sweep.ImageUse) bool {
	return use.Image.Digest == "" && (use.Pinned() != "" || p.settings.Values(Rule, Mode, use.Config)[0] == "lock")
}

// Edits pin an image that was added, in its config and its recipes. Held are the recipes' lines that must stay for another config.
func (p *Pins) Edits(use sweep.ImageUse) (edits []sweep.Edit, held []sweep.Span) {
	if p.inLock(use) {
		return use.PinInLock(p.digests[use.At]), nil
	}
	carried, held := p.moves.Carry(use)
	return append(use.PinInline(p.digests[use.At]), carried...), held
}
