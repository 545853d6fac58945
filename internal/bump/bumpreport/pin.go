package bumpreport

import (
	"fmt"
	"io"

	"github.com/sweeplint/sweeplint/internal/bump/pin"
	"github.com/sweeplint/sweeplint/internal/report"
	"github.com/sweeplint/sweeplint/internal/support/wording"
	"github.com/sweeplint/sweeplint/lint"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/yamldoc"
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

// A pinKind says where an image's digest is recorded.
type pinKind string

const (
	pinnedInline pinKind = "inline"
	pinnedInLock pinKind = "lock"
	notPinned    pinKind = "none"
)

func pinOf(use sweep.ImageUse) pinKind {
	switch {
	case use.Image.Digest != "":
		return pinnedInline
	case use.Err == nil && use.Pinned() != "":
		return pinnedInLock
	}
	return notPinned
}

type filePlace struct {
	Path string `json:"path"`
	Line int    `json:"line"`
}

func filePlaceOf(at yamldoc.Span) filePlace { return filePlace{at.File.Path, at.Line()} }

func (p filePlace) String() string { return fmt.Sprintf("%s:%d", p.Path, p.Line) }

// DescribePins reports what became of the images of a number of configs.
func DescribePins(outcome *pin.Outcome, configs int, saved report.Saved) *Pins {
	p := &Pins{report.JSONVersion, []pinnedImage{}, []leftImage{}, []filePlace{}, saved, configs}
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

// Warnings returns a line for each thing that was not done.
func (p *Pins) Warnings() (lines []string) {
	for _, left := range p.Left {
		lines = append(lines, left.Image+" is not pinned: "+left.Reason)
	}
	for _, place := range p.Held {
		lines = append(lines, place.String()+" keeps its image, since a config that is not pinned here shares it; pin that config too, so that the recipe equals both")
	}
	return lines
}

// WriteText lists what was pinned, and the files that were written.
func (p *Pins) WriteText(out io.Writer) error {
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
	return report.WriteLines(out, lines)
}
