package imagetext

import "github.com/sweeplint/sweeplint/sweep"

// Pins are images that are pinned together, which decides whether a recipe that they share can follow.
type Pins struct {
	wantsLock func(*sweep.Config) bool
	edits     map[pinned][]sweep.Edit
	moves     sweep.ImageMoves
}

// A pinned is an image of a config. Through an alias, several configs may have one at the same place.
type pinned struct {
	config *sweep.Config
	at     sweep.Span
}

// NewPins returns an empty set. wantsLock tells the configs whose new digests go into the lock file.
func NewPins(wantsLock func(*sweep.Config) bool) *Pins {
	return &Pins{wantsLock, map[pinned][]sweep.Edit{}, sweep.ImageMoves{}}
}

// InLock reports whether an image's digest goes into the lock file. A pin stays where it is already.
func (p *Pins) InLock(use sweep.ImageUse) bool {
	return use.Image.Digest == "" && (use.Pinned() != "" || p.wantsLock(use.Config))
}

// Add notes the digest for an image.
func (p *Pins) Add(use sweep.ImageUse, digest string) {
	if p.InLock(use) {
		p.edits[pinned{use.Config, use.At}] = use.PinInLock(digest)
	} else if edits := use.PinInline(digest); len(edits) > 0 {
		p.AddAs(use, edits[0].Text)
	}
}

// AddAs notes the whole text of an image that is pinned inline.
func (p *Pins) AddAs(use sweep.ImageUse, text string) {
	if edits := use.Replace(text); len(edits) > 0 {
		p.edits[pinned{use.Config, use.At}] = edits
		p.moves.Add(use, text)
	}
}

// Edits pin an image that was added, in its config and its recipes. Held are the recipes' lines that must stay for another config.
func (p *Pins) Edits(use sweep.ImageUse) (edits []sweep.Edit, held []sweep.Span) {
	carried, held := p.moves.Carry(use)
	return append(append(edits, p.edits[pinned{use.Config, use.At}]...), carried...), held
}
