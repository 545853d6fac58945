// Package imageref parses container image references. It also reads the version, date, commit and build from a tag,
// and knows the repositories in which the engines' developers publish.
package imageref

import (
	"slices"
	"strings"
)

// A Family is a kind of tag. Only tags of one family can be put in order.
type Family int

// The families of image tags.
const (
	// Named is a tag of no other family, such as latest, a model's name, or a list of several components' versions.
	Named Family = iota
	// Release is a tag with a version and perhaps a build, as in v0.5.12.post1-cu130.
	Release
	// Dated is a nightly with a date, as in v0.5.16-rocm720-mi35x-20260730 or nightly-dev-20260815-a5ba081f.
	Dated
	// CommitOnly is a nightly with a commit and no date, as in nightly-4f9408a.
	CommitOnly
)

// A Tag is an image's tag, divided into its parts. A part that the tag lacks is empty.
type Tag struct {
	Text   string
	Family Family
	// Version is the version of the image itself, without a leading v. No component's name comes before it in the tag.
	Version string
	// Components are the versions that follow a name, as in torch-2.14.0 or atom0.1.3.
	Components []Component
	Date       string
	// Commit is the commit ID in the tag. It is empty if the tag has several.
	Commit string
	Build  Build
}

// A Component is a package whose name and version are in a tag.
type Component struct {
	// Name is normalized by ComponentName.
	Name, Version string
}

// channelWords name a release channel in a tag. They are neither a component's name nor a build.
var channelWords = []string{"nightly", "dev", "release", "stable", "main", "latest"}

// ParseTag divides a tag into its parts. Every text is a tag of some family.
func ParseTag(text string) Tag {
	tag := Tag{Text: text}
	var otherWords, commits []string
	var names []string // the words since the last version, which name the next version's component
	previous := ""
	for _, word := range tagWords(text) {
		name, version := cutVersion(word)
		switch {
		case isDate(word) && tag.Date == "":
			tag.Date = word
		case isCommit(word, previous):
			commits = append(commits, word)
		case isBuildWord(word):
			tag.Build = append(tag.Build, word)
		case slices.Contains(channelWords, word):
		case version == "":
			names = append(names, word)
			otherWords = append(otherWords, word)
		case name != "":
			tag.Components = append(tag.Components, Component{ComponentName(name), version})
			names = nil
		case len(names) > 0:
			tag.Components = append(tag.Components, Component{ComponentName(strings.Join(names, "-")), version})
			names = nil
		case tag.Version == "" && len(tag.Components) == 0:
			tag.Version = version
		}
		previous = word
	}
	if len(commits) == 1 {
		tag.Commit = commits[0]
	}
	tag.Family = tag.family(len(otherWords) > 0)
	if tag.Family == Release {
		tag.Build = tagWords(text)[1:]
	}
	return tag
}

func (t Tag) family(hasOtherWords bool) Family {
	startsWithVersion := t.Version != "" && strings.HasPrefix(strings.TrimPrefix(t.Text, "v"), t.Version)
	switch {
	case len(t.Components) > 0:
		return Named
	case startsWithVersion && t.Date == "" && t.Commit == "":
		return Release
	case hasOtherWords:
		return Named
	case t.Date != "":
		return Dated
	case t.Commit != "":
		return CommitOnly
	}
	return Named
}

// VersionOf returns the version that follows a component's name in the tag, or "".
func (t Tag) VersionOf(component string) string {
	for _, c := range t.Components {
		if c.Name == component {
			return c.Version
		}
	}
	return ""
}

// withBuild returns the tag's text with its build replaced.
// It returns "" for a tag that is not a release and has no build, since it is unknown where a build would go.
func (t Tag) withBuild(build Build) string {
	words := tagWords(t.Text)
	isBuild := func(word string) bool { return slices.Contains(t.Build, word) }
	at := slices.IndexFunc(words, isBuild)
	if t.Family == Release {
		at = 1
	}
	if at < 0 {
		return ""
	}
	return strings.Join(slices.Insert(slices.DeleteFunc(words, isBuild), at, build...), "-")
}

// tagWords splits a tag at - and _. It keeps x86_64, cuda-13.0 and 1.3.0-dev.1 whole.
func tagWords(text string) []string {
	var words []string
	separator := ""
	for text != "" {
		end := strings.IndexAny(text+"-", "-_")
		word := text[:end]
		if last := len(words) - 1; last >= 0 && continues(words[last], word) {
			words[last] += separator + word
		} else if word != "" {
			words = append(words, word)
		}
		next := min(end+1, len(text))
		separator = text[end:next]
		text = text[next:]
	}
	return words
}

// continues reports whether a word of a tag belongs to the previous word, as 64 does to x86.
func continues(previous, word string) bool {
	switch {
	case previous == "x86":
		return word == "64"
	case slices.Contains([]string{"cuda", "rocm", "ubuntu"}, previous):
		return isRelease(word)
	}
	return isRelease(strings.TrimPrefix(previous, "v")) && isPrerelease(word)
}

// cutVersion splits a word such as v0.5.12 or atom0.1.3 into a name and a version. Both are empty if the word has no version.
func cutVersion(word string) (name, version string) {
	start := strings.IndexAny(word, digits)
	if start < 0 || !isRelease(word[start:]) {
		return "", ""
	}
	if word[:start] == "v" {
		return "", word[start:]
	}
	return word[:start], word[start:]
}

const digits = "0123456789"

func isNumber(text string) bool { return text != "" && strings.Trim(text, digits) == "" }

// isRelease reports whether text starts with a number and a dot, as 0.5.12.post1 does.
func isRelease(text string) bool {
	major, _, dotted := strings.Cut(text, ".")
	return dotted && isNumber(major)
}

// isPrerelease reports whether a word of a tag is a version's suffix, such as dev.1, rc2 or rc0.pre3.
func isPrerelease(word string) bool {
	start := strings.IndexAny(word, "."+digits)
	return start > 0 && slices.Contains([]string{"dev", "rc", "alpha", "beta", "pre", "post"}, word[:start])
}

// isDate reports whether a word of a tag is a date such as 20260730, or a date and time such as 202607301032.
func isDate(word string) bool {
	return isNumber(word) && strings.HasPrefix(word, "20") && slices.Contains([]int{8, 12, 14}, len(word))
}

// isCommit reports whether a word of a tag is a commit ID. A word of digits alone counts only after a date, or at a full ID's length.
func isCommit(word, previous string) bool {
	const fullLength = 40
	if len(word) < 7 || strings.Trim(word, digits+"abcdef") != "" {
		return false
	}
	return !isNumber(word) || isDate(previous) || len(word) == fullLength
}
