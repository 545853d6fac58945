package sweep

import (
	"slices"
	"strconv"
	"strings"

	"github.com/sweeplint/sweeplint/yamldoc"
)

// A StaleVersion is a version that a config's old tag holds and its new tag does not.
type StaleVersion struct {
	// Name says whose version it is, such as kv-offload-backend or identity.frameworks.sglang.
	Name string
	Node Node
	// New is what the new tag holds in its place. It is empty if the tag does not tell.
	New string
	// Shared is set if another config needs the value as it is.
	Shared bool
}

// Fix returns the edit that writes the new version, or none if that is unknown or the value must stay.
func (v StaleVersion) Fix() []Edit {
	at, found := v.Node.Find(v.Node.Text())
	if !found || v.Shared || v.New == "" {
		return nil
	}
	// Without quotes, 1.10 would become a number.
	if _, err := strconv.ParseFloat(v.New, 64); err == nil && at == v.Node.Span() {
		return []Edit{{at, strconv.Quote(v.New)}}
	}
	return []Edit{{at, v.New}}
}

// StaleVersions returns the versions that an added image leaves behind, in its config and in the identities of its recipes.
func (m ImageMoves) StaleVersions(use ImageUse) (stale []StaleVersion) {
	text, moving := m.textOf(use)
	to, err := ParseImage(text)
	if !moving || err != nil || use.Field != "image" {
		return nil
	}
	c := use.Config
	add := func(name, component string, value Node, isNeeded func(follows func(*Config) bool) bool) {
		old := value.Text()
		if !use.Image.holdsVersion(old) || to.holdsVersion(old) || c.installsApart(component, use.Image) ||
			slices.ContainsFunc(stale, func(v StaleVersion) bool { return v.Node.Span() == value.Span() }) {
			return
		}
		v := StaleVersion{Name: name, Node: value, New: followVersion(old, use.Image.Tag, to.Tag)}
		v.Shared = v.New != "" && isNeeded(func(other *Config) bool {
			return m.anyImage(other, func(text string) bool {
				image, _ := ParseImage(text)
				return image.holdsVersion(v.New)
			})
		})
		stale = append(stale, v)
	}
	owners := []Node{c.Node}
	for _, row := range c.Rows {
		owners = append(owners, row.Node)
	}
	for _, owner := range owners {
		for _, field := range []string{"kv-offload-backend", "router"} {
			value := owner.Get(field, "version")
			add(field, owner.Get(field, "name").Text(), value, func(follows func(*Config) bool) bool {
				return slices.ContainsFunc(c.snapshot.configsSharing(c, value), func(other *Config) bool { return !follows(other) })
			})
		}
	}
	for _, b := range c.Bindings() {
		for key, value := range b.Recipe.Get("identity", "frameworks").Fields() {
			add("identity.frameworks."+key.Text(), key.Text(), value, func(follows func(*Config) bool) bool {
				return c.snapshot.recipeValueIsNeeded(b, value, follows)
			})
		}
	}
	return stale
}

// ownReleases are packages whose versions equal an engine's only by chance.
var ownReleases = []string{"lmcache", "mooncake", "nixl"}

// installsApart reports whether a component's version does not come from the image, although its tag holds that version.
func (c *Config) installsApart(component string, image Image) bool {
	if !strings.HasPrefix(component, "dynamo") {
		return slices.Contains(ownReleases, component) && !strings.Contains(image.Repository, component)
	}
	return slices.ContainsFunc(c.Bindings(), func(b Binding) bool {
		dynamo := b.Recipe.Get("dynamo")
		if install, stated := dynamo.Get("install").Bool(); stated {
			return install
		}
		return slices.ContainsFunc([]string{"source", "version", "wheel", "hash"}, func(field string) bool { return dynamo.Get(field).Kind() != yamldoc.Absent })
	})
}

// holdsVersion reports whether the tag is a version or has it as a part of its own, as v1.4.0-cu130 has 1.4.0.
// A commit may be shortened on either side.
func (i Image) holdsVersion(version string) bool {
	tag, version := "-"+i.Tag+"-", strings.TrimPrefix(version, "v")
	if commit := commitIn(i.Tag); commit != "" && commitIn(version) == version && version != "" && (strings.HasPrefix(commit, version) || strings.HasPrefix(version, commit)) {
		return true
	}
	return strings.ContainsAny(version, "0123456789") && (strings.Contains(tag, "-"+version+"-") || strings.Contains(tag, "-v"+version+"-"))
}

// followVersion returns what a new tag holds in place of a version that the old one held, written alike, or "".
func followVersion(version, oldTag, newTag string) string {
	bare, newBare := strings.TrimPrefix(version, "v"), strings.TrimPrefix(newTag, "v")
	v, release, commit := strings.TrimSuffix(version, bare), releaseIn(newTag), commitIn(newTag)
	// A version of several parts, such as 1.3.0-dev.1, is the tag up to a rest, such as -cuda13.
	rest, leads := strings.CutPrefix(strings.TrimPrefix(oldTag, "v"), bare)
	switch isCommit := commitIn(version) == version; {
	case isCommit && commit != "":
		return commit[:min(len(commit), len(version))]
	case release != "" && (isCommit || releaseIn(bare) == bare || release == newBare):
		return v + release
	case !leads || !strings.HasSuffix(newTag, rest) || !strings.ContainsAny(strings.TrimSuffix(newTag, rest), "0123456789"):
		return ""
	case release != "" && strings.HasPrefix(newBare, release):
		return v + strings.TrimSuffix(newBare, rest)
	case rest == "":
		return newTag
	}
	return ""
}

// releaseIn returns the first part of a tag that is a release, such as 0.5.12.post1, without its v.
func releaseIn(tag string) string {
	for part := range strings.SplitSeq(tag, "-") {
		part = strings.TrimPrefix(part, "v")
		if major, _, dotted := strings.Cut(part, "."); dotted && major != "" && strings.Trim(major, "0123456789") == "" {
			return part
		}
	}
	return ""
}

// commitIn returns the first part of a tag that is a commit's ID. One of digits alone is taken for a date.
func commitIn(tag string) string {
	for part := range strings.SplitSeq(tag, "-") {
		if len(part) >= 7 && strings.Trim(part, "0123456789abcdef") == "" && strings.Trim(part, "0123456789") != "" {
			return part
		}
	}
	return ""
}
