package carry

import (
	"path"
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/sweep/imageref"
)

// follow reports whether a component's version is stale: the version came from the old image's tag, and the new tag has another.
// It returns the next version only if both images' names show which version belongs to the component.
// The list all contains every version that the config states.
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
		// The old tag has the version under an unknown name, which may or may not be this component. Report the version as stale, but offer no fix.
		return "", !strings.Contains(newTag.Text, bareVersion(version))
	default:
		return "", false
	}
	if newVersion := newTag.VersionOf(v.component); newVersion != "" {
		return withPrefixOf(version, newVersion), newVersion != bareVersion(version)
	}
	if isOwnVersion(newTag, version) && v.mayBeProductOf(to, all) {
		return "", false
	}
	product := productOf(to, all)
	if product == v.component {
		return ownVersionLike(version, oldTag, newTag), true
	}
	// If the repository's product is unknown and only this component matched the old tag, assume that the tags give this component's version.
	isOnlyMatch := product == "" && named == "" && from.SameRepository(to) && !v.isAmbiguous(from, all)
	// An unknown repository may take commits from one component and releases from another, so never replace a commit with a release.
	losesCommit := isCommitOf(oldTag, version) && newTag.Commit == ""
	if isOnlyMatch && !losesCommit {
		return ownVersionLike(version, oldTag, newTag), true
	}
	return "", true
}

// productOf returns the component whose version is in an image's tag, or "" if that is unknown.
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

// independentPackages have their own releases, so their version equals an image's version only by chance.
var independentPackages = []string{"lmcache", "mooncake", "nixl"}

func (v statedVersion) mayBeProductOf(img imageref.Image, all []statedVersion) bool {
	if product := productOf(img, all); product != "" {
		return product == v.component
	}
	return !slices.Contains(independentPackages, v.component) || strings.Contains(img.Repository, v.component)
}

// isAmbiguous reports whether another component has the same version, so that the image's tag may refer to either component.
func (v statedVersion) isAmbiguous(img imageref.Image, all []statedVersion) bool {
	return slices.ContainsFunc(all, func(other statedVersion) bool {
		hasSameVersion := other.component != v.component && bareVersion(other.value.Text()) == bareVersion(v.value.Text())
		return hasSameVersion && other.mayBeProductOf(img, all) && img.ParsedTag().VersionOf(other.component) == ""
	})
}

// hasUnstatedComponent reports whether a tag has the given version under a component name for which the config states no version.
func hasUnstatedComponent(tag imageref.Tag, version string, all []statedVersion) bool {
	return slices.ContainsFunc(tag.Components, func(c imageref.Component) bool {
		isStated := slices.ContainsFunc(all, func(v statedVersion) bool { return v.component == c.Name })
		return !isStated && c.Version == bareVersion(version)
	})
}

// isOwnVersion reports whether a version is the image's own version: its release, its commit, or its tag with or without the suffixes.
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

// isCommitOf reports whether a version is the commit in a tag. Both commit IDs may be abbreviated.
func isCommitOf(tag imageref.Tag, version string) bool {
	const shortest = 7
	length := min(len(tag.Commit), len(version))
	return length >= shortest && tag.Commit[:length] == version[:length]
}

// ownVersionLike returns the new tag's own version in the same form (commit, release or whole tag) as the old version, or "" if the tag has none.
func ownVersionLike(version string, oldTag, newTag imageref.Tag) string {
	bare := bareVersion(version)
	isWholeTag := bare == bareVersion(oldTag.Text)
	hasOwnNumber := len(newTag.Components) == 0 && strings.ContainsAny(newTag.Text, "0123456789")
	// A tag that is just a name counts as a version only if the old tag was a name too.
	tagIsVersion := newTag.Family != imageref.Named || oldTag.Family == imageref.Named
	switch {
	case isCommitOf(oldTag, version) && newTag.Commit != "":
		return newTag.Commit[:min(len(newTag.Commit), len(version))]
	case isWholeTag && bare != oldTag.Version && newTag.Family == imageref.Release:
		return withPrefixOf(version, bareVersion(newTag.Text))
	case newTag.Version != "":
		return withPrefixOf(version, newTag.Version)
	case isWholeTag && tagIsVersion && hasOwnNumber:
		return newTag.Text
	}
	return ""
}

func bareVersion(version string) string { return strings.TrimPrefix(version, "v") }

// withPrefixOf adds a leading v to a version if the old version has a leading v.
func withPrefixOf(old, version string) string {
	return strings.TrimSuffix(old, bareVersion(old)) + version
}
