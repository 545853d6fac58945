package bumpreport

import (
	"github.com/sweeplint/sweeplint/internal/bump/pin"
	"github.com/sweeplint/sweeplint/internal/report"
	"github.com/sweeplint/sweeplint/internal/support/wording"
	"github.com/sweeplint/sweeplint/lint"
)

// Pins is the output of sweeplint pin.
type Pins struct {
	Version int           `json:"version"`
	Pinned  []pinnedImage `json:"pinned"`
	Left    []leftImage   `json:"left"`
	Held    []filePlace   `json:"held"`
	report.Saved

	configs int
}

type pinnedImage struct {
	Image  string   `json:"image"`
	Digest string   `json:"digest"`
	Pin    pinKind  `json:"pin"`
	Keys   []string `json:"keys"`
}

type leftImage struct {
	Image  string      `json:"image"`
	Reason string      `json:"reason"`
	Status lint.Status `json:"status"`
}

// DescribePins reports which images were pinned and which were not. configs is the number of configs that pin has looked at.
func DescribePins(outcome *pin.Outcome, configs int, saved report.Saved) *Pins {
	p := &Pins{Version: report.JSONVersion, Pinned: []pinnedImage{}, Left: []leftImage{}, Held: []filePlace{}, Saved: saved, configs: configs}
	for _, pinned := range outcome.Pinned {
		kind := pinnedInline
		if pinned.InLock {
			kind = pinnedInLock
		}
		p.Pinned = append(p.Pinned, pinnedImage{pinned.Image, pinned.Digest, kind, pinned.Keys})
	}
	for _, left := range outcome.Left {
		p.Left = append(p.Left, leftImage(left))
	}
	for _, at := range outcome.Held {
		p.Held = append(p.Held, filePlaceOf(at))
	}
	return p
}

// Warnings returns a line for each image that was not pinned, and for each recipe line that keeps the unpinned image.
func (p *Pins) Warnings() (lines []string) {
	for _, left := range p.Left {
		lines = append(lines, left.Image+" is not pinned: "+left.Reason)
	}
	for _, place := range p.Held {
		lines = append(lines, place.String()+" keeps its image, since a config that is not pinned here shares it; "+
			"pin that config too, so that the recipe equals both")
	}
	return lines
}

// Document lists the images that were pinned and the files that were written.
func (p *Pins) Document() *report.Document {
	var lines []string
	for _, pinned := range p.Pinned {
		lines = append(lines, "pinned "+pinned.Image+" to "+pinned.Digest)
	}
	if len(p.Pinned)+len(p.Left) == 0 {
		lines = append(lines, "nothing to pin in "+wording.Count(p.configs, "config"))
	}
	if len(p.Written) > 0 {
		lines = append(lines, "wrote "+wording.And(p.Written))
	}
	d := &report.Document{}
	d.Lines(lines...)
	return d
}
