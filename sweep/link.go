package sweep

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/sweeplint/sweeplint/internal/support/wording"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// PendingNumber is the placeholder for the number of a pull request that is not yet open.
const PendingNumber = "XXX"

// A Link is the address of a pull request.
type Link struct {
	Repository string // the GitHub repository, as owner/name
	Number     string
}

const linkPrefix = "https://github.com/"

// SplitLink reads https://github.com/OWNER/NAME/pull/REST. Unlike ParseLink, it accepts any text as REST.
func SplitLink(text string) (Link, bool) {
	rest, onGitHub := strings.CutPrefix(text, linkPrefix)
	repository, number, isPull := strings.Cut(rest, "/pull/")
	return Link{repository, number}, onGitHub && isPull && IsRepository(repository)
}

// ParseLink reads a link of exactly the form https://github.com/OWNER/NAME/pull/NUMBER.
func ParseLink(text string) (Link, bool) {
	link, ok := SplitLink(text)
	isNumber := link.Number != "" && strings.Trim(link.Number, "0123456789") == ""
	return link, ok && isNumber && link.Number[0] != '0'
}

// IsRepository reports whether text has the form owner/name.
func IsRepository(text string) bool {
	owner, name, _ := strings.Cut(text, "/")
	return owner != "" && name != "" && strings.Trim(owner+name, wording.Alphanumeric+"._-") == ""
}

// String returns the link's URL, with PendingNumber in place of a missing number.
func (l Link) String() string {
	if l.Repository == "" {
		return PendingNumber
	}
	return linkPrefix + l.Repository + "/pull/" + cmp.Or(l.Number, PendingNumber)
}

// Repository returns the most common repository among the changelog's last ten links, or "" if there is no link.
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

// LinksFork reports whether the changelog shows that a repository is a fork which links to its own pull requests:
// some entry links to the repository, and the oldest entry does not.
func (s *Snapshot) LinksFork(repository string) bool { return s.LinkedFork(repository) != "" }

// LinkedFork returns the changelog's spelling of a repository if LinksFork is true for that repository, and otherwise "".
// GitHub ignores case, so a remote's URL may spell the repository differently.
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

// IsPastPullRequest reports whether a pull request's number is so far below the numbers in the last entries
// that the pull request must belong to another repository, such as a fork.
func (s *Snapshot) IsPastPullRequest(number int) bool {
	const margin = 100 // in a young project, pull request numbers multiply quickly
	blocks := s.EntryBlocks()
	return number > 0 && slices.ContainsFunc(blocks[max(0, len(blocks)-10):], func(block *yamldoc.Block) bool {
		link, _ := ParseLink(s.Entry(block).Link.Value)
		later, _ := strconv.Atoi(link.Number)
		return later > 4*number+margin
	})
}
