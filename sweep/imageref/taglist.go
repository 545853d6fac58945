package imageref

import (
	"cmp"
	"slices"
	"strings"
)

// A TagList has the tags of one repository, grouped by family and build.
type TagList struct{ bySeries map[string][]position }

// NewTagList parses the tags that a registry lists, in any order. It ignores repeats, and texts that are not valid tags.
func NewTagList(texts []string) TagList {
	list := TagList{bySeries: map[string][]position{}}
	for _, text := range slices.Compact(slices.Sorted(slices.Values(texts))) {
		if !isTag(text) {
			continue
		}
		if p := positionOf(ParseTag(text)); p.series != "" {
			list.bySeries[p.series] = append(list.bySeries[p.series], p)
		}
	}
	return list
}

// Series returns the listed tags of the same family and build as a tag, in alphabetical order.
func (l TagList) Series(tag Tag) []Tag {
	var tags []Tag
	for _, p := range l.bySeries[positionOf(tag).series] {
		tags = append(tags, p.Tag)
	}
	return tags
}

// Newest returns the newest listed tag of the same family and build as the current tag, or "" if no listed tag is newer.
// The current tag need not be listed. A pre-release counts only if the current tag is that kind of pre-release too.
func (l TagList) Newest(current Tag) string {
	return l.newestAfter(positionOf(current), positionOf(current).series).Text
}

// newestAfter returns the newest tag of a series that may follow the current tag, or the zero position.
func (l TagList) newestAfter(current position, series string) position {
	var newer []position
	for _, p := range l.bySeries[series] {
		isStable := p.Family != Release || p.version.isAsStableAs(current.version)
		if isStable && p.compare(current) > 0 {
			newer = append(newer, p)
		}
	}
	if len(newer) == 0 {
		return position{}
	}
	return slices.MaxFunc(newer, func(a, b position) int {
		return cmp.Or(a.compare(b), a.likenessTo(current)-b.likenessTo(current))
	})
}

// likenessTo counts the ways in which two tags are spelt alike. Of v1.3, 1.3.0 and v1.3.0, the last is most like v1.2.5.
func (p position) likenessTo(other position) int {
	likeness := 0
	if strings.HasPrefix(p.Text, "v") == strings.HasPrefix(other.Text, "v") {
		likeness++
	}
	// A shorter spelling such as v1.3 is often a moving tag.
	if strings.Count(p.Version, ".") >= strings.Count(other.Version, ".") {
		likeness += 2
	}
	return likeness
}

// NewerInOtherBuild returns a release that is newer than every release of an image's own build, or "".
// A publisher stops a suffix such as -cu130 once that build is the default. Builds for the image's hardware are preferred.
func (l TagList) NewerInOtherBuild(image Image) string {
	current := positionOf(image.ParsedTag())
	if current.Family != Release || current.series == "" {
		return ""
	}
	ownNewest := l.newestAfter(current, current.series)
	var others []position
	for series := range l.bySeries {
		other := l.newestAfter(current, series)
		if other.Family == Release && other.compare(ownNewest) > 0 {
			others = append(others, other)
		}
	}
	if len(others) == 0 {
		return ""
	}
	best := slices.MinFunc(others, func(a, b position) int {
		return cmp.Or(
			a.misfitsFor(image)-b.misfitsFor(image),
			b.compare(a),
			differingWords(a.suffix, current.suffix)-differingWords(b.suffix, current.suffix),
			cmp.Compare(a.Text, b.Text),
		)
	})
	return best.Text
}

// misfitsFor counts the signs that a release cannot replace an image: another GPU maker, GPU model or processor, or an unknown suffix.
func (p position) misfitsFor(image Image) int {
	own := image.ParsedTag().Build
	isForAMD := image.Origin().gpuMaker(p.Tag) == AMD
	misfits := 0
	if isForAMD != (image.GPUMaker() == AMD) {
		misfits++
	}
	for _, word := range p.suffix {
		namesHardware := MakerOfGPU(word) != "" || Architecture(word) != ""
		restricts := namesHardware || !isBuildWord(word)
		if restricts && !slices.Contains(own, word) {
			misfits++
		}
	}
	return misfits
}

// differingWords counts the words that only one of two builds has.
func differingWords(a, b Build) int {
	count := len(a) + len(b)
	for _, word := range a {
		if slices.Contains(b, word) {
			count -= 2
		}
	}
	return count
}
