package merge

import (
	"iter"
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/internal/git"
	"github.com/sweeplint/sweeplint/internal/git/filetree"
	"github.com/sweeplint/sweeplint/sweep"
)

// Targets yields a file's text on each of the given branches that exists.
func Targets(repo *git.Repo, branches []string, path string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for _, branch := range branches {
			commit, err := repo.Commit(branch)
			if err != nil {
				continue
			}
			if text, err := filetree.Commit(repo, commit).Read(path); err == nil && !yield(text) {
				return
			}
		}
	}
}

// findTarget works out which side of a merge is the target branch, which git does not say.
// The first target branch whose changelog matches only one side decides.
func (s *sides) findTarget(targets iter.Seq[string]) (isTheirs, known bool) {
	for text := range targets {
		target := sweep.LoadChangelog(text, s.cache)
		matchesOurs := hasEntryOnlyOf(target, s.ours, s.theirs)
		matchesTheirs := hasEntryOnlyOf(target, s.theirs, s.ours)
		if matchesOurs == matchesTheirs {
			// A side without entries of its own can still be recognised by its bytes.
			matchesOurs = s.grewFrom(text, s.ours)
			matchesTheirs = s.grewFrom(text, s.theirs)
		}
		if matchesOurs != matchesTheirs {
			return matchesTheirs, true
		}
	}
	return false, false
}

// hasEntryOnlyOf reports whether a changelog has an entry that the first side added and the second side did not.
func hasEntryOnlyOf(target *sweep.Snapshot, first, second side) bool {
	entries := target.Entries(target.EntryBlocks())
	for _, entry := range first.added {
		isSame := func(e *sweep.Entry) bool { return e.Link.Value == entry.Link.Value && e.Identity() == entry.Identity() }
		isRepeat := func(e *sweep.Entry) bool { return repeats(entry, e) }
		if !slices.ContainsFunc(second.added, isRepeat) && slices.ContainsFunc(entries, isSame) {
			return true
		}
	}
	return false
}

// grewFrom reports whether a changelog equals a side's text, or starts with that text while the common ancestor does not.
func (s *sides) grewFrom(text string, from side) bool {
	extendsSide := strings.HasPrefix(text, from.file.Text) && !strings.HasPrefix(s.ancestor.Changelog.Text, from.file.Text)
	return text == from.file.Text || extendsSide
}
