package sweep

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/sweeplint/sweeplint/internal/support/wording"
	"github.com/sweeplint/sweeplint/yamldoc"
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
	return owner != "" && name != "" && strings.Trim(owner+name, wording.Alphanumeric+"._-") == ""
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
	counts := map[string]int{}
	commonest := ""
	links := 0
	for _, block := range slices.Backward(s.EntryBlocks()) {
		if link, ok := SplitLink(s.Entry(block).Link.Value); ok {
			counts[link.Repository]++
			if counts[link.Repository] > counts[commonest] {
				commonest = link.Repository
			}
			links++
			if links == 10 {
				break
			}
		}
	}
	return commonest
}

// LinksFork reports whether the entries show a repository to be a fork that links its own
// pull requests: one of them links it, and the oldest links another.
func (s *Snapshot) LinksFork(repository string) bool { return s.LinkedFork(repository) != "" }

// LinkedFork returns a repository as the entries spell it, if they show it to be such a fork, and otherwise "".
// GitHub ignores case, so a remote's URL may spell it differently.
func (s *Snapshot) LinkedFork(repository string) string {
	if repository == "" {
		return ""
	}
	address := strings.ToLower(linkPrefix + repository + "/pull/")
	for i, block := range s.EntryBlocks() {
		if !strings.Contains(strings.ToLower(block.Text()), address) {
			continue
		}
		link, ok := SplitLink(s.Entry(block).Link.Value)
		if !ok || !strings.EqualFold(link.Repository, repository) {
			continue
		}
		if i == 0 {
			return ""
		}
		return link.Repository
	}
	return ""
}

// IsPastPullRequest reports whether the last entries link pull requests so much later
// than that number that one with it must be another repository's, such as a fork's.
func (s *Snapshot) IsPastPullRequest(number int) bool {
	const margin = 100 // a young project's numbers double quickly
	blocks := s.EntryBlocks()
	return number > 0 && slices.ContainsFunc(blocks[max(0, len(blocks)-10):], func(block *yamldoc.Block) bool {
		link, _ := ParseLink(s.Entry(block).Link.Value)
		later, _ := strconv.Atoi(link.Number)
		return later > 4*number+margin
	})
}
