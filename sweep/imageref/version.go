package imageref

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// A stage says whether a version is an alpha, a beta, a release candidate or final. Later stages are greater.
type stage int

const (
	alpha stage = iota + 1
	beta
	candidate
	final
)

var stagesByName = map[string]stage{"a": alpha, "alpha": alpha, "b": beta, "beta": beta, "rc": candidate, "": final}

// A version is a release number such as 1.3.0rc14.post1, in the parts by which Python's PEP 440 orders versions.
type version struct {
	// numbers are the dotted numbers without trailing zeros, so that 1.3 equals 1.3.0.
	numbers []int64
	stage   stage
	// stageNumber, post and dev are the numbers after rc, post and dev, or else absent.
	stageNumber, post, dev int64
}

// absent is the value of a number that a version lacks.
const absent = -1

// versionPattern captures a version's dotted numbers, its stage's name and number, and its post and dev numbers.
// Dynamo has also written pre for dev, as in 0.5.1-rc0.pre3.
var versionPattern = sync.OnceValue(func() *regexp.Regexp {
	const number = `(\d{1,18})`
	return regexp.MustCompile(`^(\d{1,18}(?:\.\d{1,18})+)` +
		`(?:[-._]?(alpha|beta|rc|a|b)\.?` + number + `)?` +
		`(?:[-._]?post\.?` + number + `)?` +
		`(?:[-._]?(?:dev|pre)\.?` + number + `)?$`)
})

func parseVersion(text string) (version, bool) {
	match := versionPattern().FindStringSubmatch(text)
	if match == nil {
		return version{}, false
	}
	v := version{
		stage:       stagesByName[match[2]],
		stageNumber: parseNumber(match[3]),
		post:        parseNumber(match[4]),
		dev:         parseNumber(match[5]),
	}
	for number := range strings.SplitSeq(match[1], ".") {
		v.numbers = append(v.numbers, parseNumber(number))
	}
	for len(v.numbers) > 1 && v.numbers[len(v.numbers)-1] == 0 {
		v.numbers = v.numbers[:len(v.numbers)-1]
	}
	return v, true
}

func parseNumber(text string) int64 {
	number, err := strconv.ParseInt(text, 10, 64)
	if err != nil {
		return absent
	}
	return number
}

// compare orders versions as in 1.3.0.dev1 < 1.3.0rc9 < 1.3.0rc14.dev1 < 1.3.0rc14 < 1.3.0rc14.post1 < 1.3.0 < 1.3.0.post1.
func (v version) compare(other version) int {
	return cmp.Or(
		slices.Compare(v.numbers, other.numbers),
		cmp.Compare(v.stageRank(), other.stageRank()),
		cmp.Compare(v.stageNumber, other.stageNumber),
		cmp.Compare(v.post, other.post),
		cmp.Compare(uint64(v.dev), uint64(other.dev)), // an absent dev number becomes the greatest number
	)
}

// stageRank puts a development version of a final release, such as 1.3.0.dev1, before that release's alphas.
func (v version) stageRank() stage {
	if v.stage == final && v.post == absent && v.dev != absent {
		return alpha - 1
	}
	return v.stage
}

// isAsStableAs reports whether an image on the current version may move to v without taking a new kind of pre-release.
func (v version) isAsStableAs(current version) bool {
	addsDev := v.dev != absent && current.dev == absent
	return v.stage >= current.stage && !addsDev
}
