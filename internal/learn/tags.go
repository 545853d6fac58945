package learn

import (
	"slices"
	"strings"
	"time"

	"github.com/sweeplint/sweeplint/internal/learn/source"
	"github.com/sweeplint/sweeplint/internal/support/memo"
	"github.com/sweeplint/sweeplint/sweep/imageref"
)

// atomReleases is the repository of ATOM's release images. Their tags list the whole software stack, and end in ATOM's version.
const atomReleases = imageref.DockerHub + "/rocm/atom"

// isOfficialImage reports whether an engine's makers publish an image, and tag the image with the engine's own version.
func isOfficialImage(engineName string, image imageref.Image) bool {
	origin := image.Origin()
	return origin.Official && origin.Product == engineName
}

// officialRelease returns the git tag of the release that an engine's makers name in an image's tag.
// A version with further words is no release: v0.5.16-mi35x-20260730 is a nightly, and may have other flags than v0.5.16.
func officialRelease(engineName string, image imageref.Image) (source.Ref, bool) {
	tag := image.ParsedTag()
	version := tag.Version
	switch {
	case dayInTag(tag.Text) != "":
		return source.Ref{}, false
	case engineName == "atom" && image.Registry()+"/"+image.Path() == atomReleases:
		version = tag.VersionOf(engineName)
		// A version such as 0.1.2.post marks some later build, and has no git tag.
		endsInNumber := strings.TrimRight(version, "0123456789") != version
		if !endsInNumber || !strings.HasSuffix(tag.WithoutBuildSuffix(), version) {
			return source.Ref{}, false
		}
	case !isOfficialImage(engineName, image), strings.TrimPrefix(tag.WithoutBuildSuffix(), "v") != version:
		return source.Ref{}, false
	}
	return releaseRef(version)
}

// officialNightly returns the commit at the end of a nightly's tag, if the engine's makers publish the image.
func officialNightly(engineName string, image imageref.Image) (source.Ref, bool) {
	tag := image.ParsedTag()
	isNightly := tag.Family != imageref.Named && slices.Contains(strings.Split(tag.Text, "-"), "nightly")
	if !isOfficialImage(engineName, image) || !isNightly || !strings.HasSuffix(tag.WithoutBuildSuffix(), tag.Commit) {
		return source.Ref{}, false
	}
	return source.ParseID(tag.Commit)
}

// releaseRef returns the git tag of a version such as 0.5.12.post1 or v1.3.0rc14.
func releaseRef(version string) (source.Ref, bool) {
	version = strings.TrimPrefix(version, "v")
	if strings.Count(version, ".") < 2 {
		return source.Ref{}, false
	}
	return source.ParseTag("v" + version)
}

// versionRef returns the commit or git tag for a version of Dynamo or srt-slurm, which may be the tag of one of Dynamo's images.
// A nightly wheel, such as 1.3.0.dev20260710, has no git tag.
func versionRef(version string) (source.Ref, bool) {
	if ref, ok := source.ParseID(version); ok {
		return ref, true
	}
	if dayInTag(version) != "" {
		return source.Ref{}, false
	}
	return releaseRef(imageref.ParseTag(version).WithoutBuildSuffix())
}

// commitsInTag returns every word of an image's tag that could be a commit ID. Only the source can confirm a commit.
func commitsInTag(tag string) []source.Ref {
	var refs []source.Ref
	for word := range strings.FieldsFuncSeq(tag, func(r rune) bool { return strings.ContainsRune("-_.", r) }) {
		if ref, ok := commitInWord(word); ok && dayInTag(word) == "" {
			refs = append(refs, ref)
		}
	}
	return refs
}

// commitInWord parses a commit ID, which may follow a prefix such as the g of git describe.
func commitInWord(word string) (source.Ref, bool) {
	for _, prefix := range []string{"commit", "git", "sha", "g"} {
		if id, found := strings.CutPrefix(word, prefix); found {
			return source.ParseID(id)
		}
	}
	return source.ParseID(word)
}

// datePattern matches 20260730, 2026-07-30 or 202607301032 within a tag. The date may follow a name, as in atom20260511 or dev20260511.
var datePattern = memo.Regexp(`(?:^|[-_.])[a-z]*(20\d\d)[-_.]?(\d\d)[-_.]?(\d\d)(?:\d{4}|\d{6})?(?:$|[-_.T])`)

// dayInTag returns the first valid date in an image's tag as YYYY-MM-DD, or "".
func dayInTag(tag string) string {
	if !strings.Contains(tag, "20") {
		return "" // most tags need no regular expression compiled
	}
	for _, match := range datePattern().FindAllStringSubmatch(tag, -1) {
		date, err := time.Parse(time.DateOnly, strings.Join(match[1:], "-"))
		if err == nil && dayOf(date) != "" {
			return dayOf(date)
		}
	}
	return ""
}

// firstPlausibleYear is before any of the engines existed. Reproducible builds state a date in the year 1, 1970 or 1980.
const firstPlausibleYear = 2020

// dayOf returns a moment's day in UTC as YYYY-MM-DD, or "" if no engine can have been built then.
func dayOf(moment time.Time) string {
	if moment.Year() < firstPlausibleYear {
		return ""
	}
	return moment.UTC().Format(time.DateOnly)
}
