// Package bumpreport builds the output of the commands that work on images: sweeplint bump, pin and images.
package bumpreport

import (
	"fmt"

	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// imageFacts is what the JSON output says about one image.
type imageFacts struct {
	Image  string  `json:"image"`
	Digest string  `json:"digest"`
	Pin    pinKind `json:"pin"`
	Commit string  `json:"commit"`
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
