package learn

import (
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/internal/learn/enginesource"
	"github.com/sweeplint/sweeplint/internal/learn/source"
	"github.com/sweeplint/sweeplint/sweep/imageref"
)

// A Target is something to learn: the engine in an image, or Dynamo or srt-slurm at a version.
type Target struct {
	// Source is the name of the program, as in source.Names.
	Source string
	Image  imageref.Image
	// Version is a release or a commit of Dynamo or srt-slurm. A target has either a Version or an Image.
	Version string

	// submodule is the path of srt-slurm's submodule, from the repository's root.
	submodule string
	// sourceIsGuess is set while each engine is tried for an image. A date then counts for nothing, since it would match every engine.
	sourceIsGuess bool
}

// String returns the image, or the program's name with its version.
func (t Target) String() string {
	if t.Version != "" {
		return t.Source + " " + shorten(t.Version)
	}
	// The digest is left out where the image has a tag, to keep messages short.
	if t.Image.Tag != "" {
		t.Image.Digest = ""
	}
	return t.Image.String()
}

// shorten abbreviates a full commit ID, and returns any other version unchanged.
func shorten(version string) string {
	if ref, _ := source.ParseID(version); ref.FullID() != "" {
		return version[:12]
	}
	return version
}

// Engines returns the names of the sources that are inference engines.
func Engines() []string {
	return slices.DeleteFunc(source.Names(), func(name string) bool { return name == source.Dynamo || name == source.SrtSlurm })
}

// EngineOf returns the engine that an image's name suggests, or "" if the name suggests no engine or several.
func EngineOf(image imageref.Image) string {
	if name := image.Origin().Engine; name != "" {
		return name
	}
	words := strings.FieldsFunc(image.Repository, func(r rune) bool { return strings.ContainsRune("/-_.", r) })
	isInName := func(word string) bool { return slices.Contains(words, word) }
	var found []string
	for _, name := range Engines() {
		if slices.ContainsFunc(enginesource.ImageWords(name), isInName) {
			found = append(found, name)
		}
	}
	if len(found) != 1 {
		return ""
	}
	return found[0]
}
