package carry

import (
	"path"
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/sweep/imageref"
)

// follow reports whether a version came from the old image, and is not the new image's.
// It returns the new version only if both images' names say which version is this component's.
// The list all has every version that the config states.
func (v statedVersion) follow(from, to imageref.Image, all []statedVersion) (next string, stale bool) {
	version := v.value.Text()
	oldTag := from.ParsedTag()
	newTag := to.ParsedTag()
	named := oldTag.VersionOf(v.component)
	switch {
	case named == bareVersion(version):
	case named != "":
		return "", false
	case isOwnVersion(oldTag, version) && v.mayBeProductOf(from, all):
	case hasUnstatedComponent(oldTag, version, all):
		// The name in the tag may be another word for this component, or another component.
		return "", !strings.Contains(newTag.Text, bareVersion(version))
	default:
		return "", false
	}
	if newVersion := newTag.VersionOf(v.component); newVersion != "" {
		return writtenLike(version, newVersion), newVersion != bareVersion(version)
	}
	if isOwnVersion(newTag, version) && v.mayBeProductOf(to, all) {
		return "", false
	}
	product := productOf(to, all)
	if product == v.component {
		return ownVersionLike(version, oldTag, newTag), true
	}
	// Where the product is unknown, the old tag shows whose version the repository's tags give, if it matched only this component.
	isOnlyMatch := product == "" && named == "" && from.SameRepository(to) && !v.hasRival(from, all)
	// Such a repository may take its commits from one component and its releases from another.
	losesCommit := isCommitOf(oldTag, version) && newTag.Commit == ""
	if isOnlyMatch && !losesCommit {
		return ownVersionLike(version, oldTag, newTag), true
	}
	return "", true
}

// productOf returns the component whose versions an image's tags give, or "" if that is unknown.
func productOf(img imageref.Image, all []statedVersion) string {
	if product := img.Origin().Product; product != "" {
		return product
	}
	name := imageref.ComponentName(path.Base(img.Repository))
	if slices.ContainsFunc(all, func(v statedVersion) bool { return v.component == name }) {
		return name
	}
	return ""
}

// ownReleases are packages whose versions equal an image's only by chance.
var ownReleases = []string{"lmcache", "mooncake", "nixl"}

func (v statedVersion) mayBeProductOf(img imageref.Image, all []statedVersion) bool {
	if product := productOf(img, all); product != "" {
		return product == v.component
	}
	return !slices.Contains(ownReleases, v.component) || strings.Contains(img.Repository, v.component)
}

// hasRival reports whether another component has the same version, so that the image's version may be either's.
func (v statedVersion) hasRival(img imageref.Image, all []statedVersion) bool {
	return slices.ContainsFunc(all, func(other statedVersion) bool {
		same := bareVersion(other.value.Text()) == bareVersion(v.value.Text())
		return same && other.component != v.component && other.mayBeProductOf(img, all) && img.ParsedTag().VersionOf(other.component) == ""
	})
}

// hasUnstatedComponent reports whether a tag has a version under a name that the config states no version for.
func hasUnstatedComponent(tag imageref.Tag, version string, all []statedVersion) bool {
	return slices.ContainsFunc(tag.Components, func(c imageref.Component) bool {
		return c.Version == bareVersion(version) && !slices.ContainsFunc(all, func(v statedVersion) bool { return v.component == c.Name })
	})
}

// isOwnVersion reports whether a version is that of the image itself: its release, its commit, or its tag with or without the last words.
func isOwnVersion(tag imageref.Tag, version string) bool {
	bare := bareVersion(version)
	switch {
	case !strings.ContainsAny(bare, "0123456789"):
		return false
	case bare == tag.Version, bare == bareVersion(tag.Text), isCommitOf(tag, version):
		return true
	}
	return tag.Family == imageref.Release && strings.HasPrefix(bareVersion(tag.Text), bare+"-")
}

// isCommitOf reports whether a version is the tag's commit. Either may be shortened.
func isCommitOf(tag imageref.Tag, version string) bool {
	const shortest = 7
	length := min(len(tag.Commit), len(version))
	return length >= shortest && tag.Commit[:length] == version[:length]
}

// ownVersionLike returns the new tag's own version in the form that version has in the old tag, or "" if it has none.
func ownVersionLike(version string, oldTag, newTag imageref.Tag) string {
	bare := bareVersion(version)
	isWholeTag := bare == bareVersion(oldTag.Text)
	// A name stands for a version only where the old tag was a name too.
	tagIsVersion := newTag.Family != imageref.Named || oldTag.Family == imageref.Named
	switch {
	case isCommitOf(oldTag, version) && newTag.Commit != "":
		return newTag.Commit[:min(len(newTag.Commit), len(version))]
	case isWholeTag && bare != oldTag.Version && newTag.Family == imageref.Release:
		return writtenLike(version, bareVersion(newTag.Text))
	case newTag.Version != "":
		return writtenLike(version, newTag.Version)
	case isWholeTag && tagIsVersion && len(newTag.Components) == 0 && strings.ContainsAny(newTag.Text, "0123456789"):
		return newTag.Text
	}
	return ""
}

func bareVersion(version string) string { return strings.TrimPrefix(version, "v") }

// writtenLike gives a bare version the leading v of an old version, if that has one.
func writtenLike(old, version string) string {
	return strings.TrimSuffix(old, bareVersion(old)) + version
}
