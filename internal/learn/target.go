package learn

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/internal/learn/enginesource"
	"github.com/sweeplint/sweeplint/internal/learn/source"
	"github.com/sweeplint/sweeplint/sweep/imageref"
)

// A Target is something to learn: the engine in an image, or a source at a version.
type Target struct {
	// Source is one of source.Names.
	Source string
	Image  imageref.Image
	// Version stands in place of Image for Dynamo and srt-slurm. It is a release or a commit.
	Version string
	// Submodule is the path of srt-slurm's submodule, from the repository's root.
	Submodule string
}

// String returns the image, or the source with its version.
func (t Target) String() string {
	if t.Version != "" {
		return t.Source + " " + shorten(t.Version)
	}
	// A digest beside a tag would only lengthen each message.
	if t.Image.Tag != "" {
		t.Image.Digest = ""
	}
	return t.Image.String()
}

// shorten abbreviates a commit's full ID.
func shorten(version string) string {
	if ref, _ := source.ParseID(version); ref.FullID() != "" {
		return version[:12]
	}
	return version
}

// Engines returns the names of the sources that an image can hold.
func Engines() []string {
	return slices.DeleteFunc(source.Names(), func(name string) bool { return name == source.Dynamo || name == source.SrtSlurm })
}

// EngineOf returns the engine that an image's name suggests, or "" if it suggests none or several.
func EngineOf(image imageref.Image) string {
	if name := publishedEngine(image); name != "" {
		return name
	}
	var found []string
	words := strings.FieldsFunc(image.Repository, func(r rune) bool { return strings.ContainsRune("/-_.", r) })
	for _, name := range Engines() {
		if slices.ContainsFunc(enginesource.ImageWords(name), func(hint string) bool { return slices.Contains(words, hint) }) {
			found = append(found, name)
		}
	}
	if len(found) != 1 {
		return ""
	}
	return found[0]
}

// An Origin says what named a target's commit.
type Origin string

// The origins.
const (
	FromConfig  Origin = "engine-commits"
	FromLabels  Origin = "labels"
	FromTag     Origin = "tag"
	FromVersion Origin = "version"
)

// A candidate is a commit that a target may have been built from.
type candidate struct {
	ref    source.Ref
	origin Origin
	// doubtful is set if the commit may be another repository's. If the source lacks it, the next candidate counts.
	doubtful bool
}

// revisionLabel is set by any publisher, and inherited from base images, so it need not be about the engine.
const revisionLabel = "org.opencontainers.image.revision"

// commitKeys returns the labels and variables in which an engine's own build states its commit.
func commitKeys(name string) []string {
	if name == "trtllm" {
		return []string{"TRT_LLM_GIT_COMMIT"}
	}
	return []string{"ai." + name + ".build.commit", strings.ToUpper(name) + "_BUILD_COMMIT"}
}

// candidates returns the commits that a target may have been built from, the most trusted first.
func (c *Cache) candidates(t Target) (all []candidate) {
	if t.Version != "" {
		if ref, ok := refOfVersion(t.Version); ok {
			return []candidate{{ref: ref, origin: FromVersion}}
		}
		return nil
	}
	if ref, ok := c.Commits.Of(t.Image); ok {
		return []candidate{{ref: ref, origin: FromConfig}}
	}
	inspected, _ := c.labelsOf(t.Image)
	for _, key := range commitKeys(t.Source) {
		if ref, ok := source.ParseID(inspected.Commits[key]); ok {
			return []candidate{{ref: ref, origin: FromLabels}}
		}
	}
	if ref, ok := source.ParseID(inspected.Commits[revisionLabel]); ok {
		all = append(all, candidate{ref, FromLabels, true})
	}
	if ref, ok := refOfTag(t.Source, t.Image); ok {
		all = append(all, candidate{ref: ref, origin: FromTag})
	}
	if c.HeadCommit == nil {
		return all
	}
	if ref, ok := c.HeadCommit(t.Image); ok {
		all = append(all, candidate{ref: ref, origin: FromConfig})
	}
	return all
}

// noCandidate says why a target names no commit, and what would help.
func (c *Cache) noCandidate(t Target) string {
	if t.Version != "" {
		return "it is no release and no commit; state one of those in the recipe"
	}
	const remedy = "give its commit under engine-commits in .sweeplint.yaml"
	if _, inspected := c.labelsOf(t.Image); inspected {
		return fmt.Sprintf("neither its tag nor its labels name a commit of %s; %s", t.Source, remedy)
	}
	return fmt.Sprintf("its tag names no commit of %s; run sweeplint learn --online to read its labels, or %s", t.Source, remedy)
}
