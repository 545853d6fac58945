package sweep

import (
	"cmp"
	"slices"
	"strings"
)

// PendingNumber stands in for a pull request's number until there is one.
const PendingNumber = "XXX"

// A Link is the address of a pull request.
type Link struct {
	Repository string // owner/name
	Number     string
}

const linkPrefix = "https://github.com/"

// SplitLink reads https://github.com/OWNER/NAME/pull/REST, whatever REST is.
func SplitLink(text string) (Link, bool) {
	rest, onGitHub := strings.CutPrefix(text, linkPrefix)
	repository, number, isPull := strings.Cut(rest, "/pull/")
	return Link{repository, number}, onGitHub && isPull && IsRepository(repository)
}

// ParseLink reads a link of exactly the right form.
func ParseLink(text string) (Link, bool) {
	link, ok := SplitLink(text)
	return link, ok && link.Number != "" && link.Number[0] != '0' && strings.Trim(link.Number, "0123456789") == ""
}

// IsRepository reports whether text has the form owner/name.
func IsRepository(text string) bool {
	owner, name, _ := strings.Cut(text, "/")
	return owner != "" && name != "" && strings.Trim(owner+name, alphanumeric+"._-") == ""
}

// String writes the link, with the agreed stand-in if it has no number.
func (l Link) String() string {
	if l.Repository == "" {
		return PendingNumber
	}
	return linkPrefix + l.Repository + "/pull/" + cmp.Or(l.Number, PendingNumber)
}

// Repository returns the commonest repository among the last ten links, or "" if there is none.
func (s *Snapshot) Repository() string {
	counts, commonest, links := map[string]int{}, "", 0
	for _, block := range slices.Backward(s.EntryBlocks()) {
		if link, ok := SplitLink(s.Entry(block).Link.Value); ok {
			if counts[link.Repository]++; counts[link.Repository] > counts[commonest] {
				commonest = link.Repository
			}
			if links++; links == 10 {
				break
			}
		}
	}
	return commonest
}
