package imageref

import (
	"cmp"
	"slices"
	"strings"
	"time"
)

// A position is a tag's place in its series. A series is the tags of one family and build, which differ only in version, date and commit.
type position struct {
	Tag
	// series is equal for the tags of one series. It is empty for a tag that belongs to no series, such as a model's name.
	series string
	// suffix has a release's words after the version.
	suffix  Build
	version version
	// moment is a dated nightly's date and time, as YYYYMMDDhhmmss.
	moment string
}

func positionOf(tag Tag) position {
	p := position{Tag: tag}
	switch tag.Family {
	case Release:
		p.placeRelease()
	case Dated:
		p.placeDated()
	case CommitOnly:
		p.series = p.nightlySeries()
	}
	return p
}

func (p *position) placeRelease() {
	parts := []string{p.Version}
	for _, word := range p.Build {
		// Dynamo writes a model's name inside the version, as in 1.3.0-demo-model-dev.1.
		if isPrerelease(word) {
			parts = append(parts, word)
		} else {
			p.suffix = append(p.suffix, word)
		}
	}
	parsed, ok := parseVersion(strings.Join(parts, "-"))
	if ok {
		p.version = parsed
		p.series = "release " + Build(slices.Sorted(slices.Values(p.suffix))).String()
	}
}

func (p *position) placeDated() {
	const layout = "20060102150405"
	moment := p.Date + strings.Repeat("0", len(layout)-len(p.Date))
	if _, err := time.Parse(layout, moment); err == nil {
		p.moment = moment
		p.series = p.nightlySeries()
		p.version, _ = parseVersion(p.Version) // a nightly need not have a version
	}
}

// nightlySeries returns a nightly's words, with a placeholder for the version, the date and the commit.
func (t Tag) nightlySeries() string {
	words := tagWords(t.Text)
	for i, word := range words {
		switch word {
		case t.Version, "v" + t.Version:
			words[i] = "<version>"
		case t.Date:
			words[i] = "<date>"
		case t.Commit:
			words[i] = "<commit>"
		}
	}
	return strings.Join(words, " ")
}

// compare orders two releases by version, or two dated nightlies by date. A nightly's version only decides within one day.
func (p position) compare(other position) int {
	return cmp.Or(cmp.Compare(p.moment, other.moment), p.version.compare(other.version))
}

// HasOrder reports whether a tag's text alone says which tags are newer, as a release's or a dated nightly's text does.
func (t Tag) HasOrder() bool { return t.Family != CommitOnly && positionOf(t).series != "" }

// SameSeries reports whether two tags are of one family and build, and differ at most in version, date and commit.
func (t Tag) SameSeries(other Tag) bool {
	series := positionOf(t).series
	return series != "" && series == positionOf(other).series
}

// Compare returns a negative number if the tag is older than the other tag, and a positive number if the tag is newer, whatever the builds.
// The result is 0 if the texts are equally new or have no common order.
func (t Tag) Compare(other Tag) int {
	if !t.HasOrder() || !other.HasOrder() {
		return 0
	}
	p := positionOf(t)
	q := positionOf(other)
	haveVersions := p.version.numbers != nil && q.version.numbers != nil
	switch {
	case haveVersions && p.Family == q.Family:
		return p.compare(q)
	case haveVersions:
		return slices.Compare(p.version.numbers, q.version.numbers)
	case p.Family == q.Family:
		return cmp.Compare(p.moment, q.moment)
	}
	return 0
}

// MovingTag returns the tag that is pushed again with each commit nightly, such as nightly for nightly-4f9408a. It returns "" for other tags.
func (t Tag) MovingTag() string {
	// A tag such as v0.6.0-4f9408a has no moving tag: v0.6.0 is a release, and may be older than the commit.
	if t.Family != CommitOnly || t.Version != "" {
		return ""
	}
	before, after, _ := strings.Cut(t.Text, t.Commit)
	return strings.Trim(strings.TrimRight(before, "-_")+after, "-_")
}

// IsPatchedCandidate reports whether a tag is a post-release of a release candidate, such as 1.3.0rc15.post1.
func (t Tag) IsPatchedCandidate() bool {
	v := positionOf(t).version
	return t.Family == Release && v.stage == candidate && v.post != absent
}
