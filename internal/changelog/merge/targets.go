package merge

import (
	"iter"
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/internal/git"
	"github.com/sweeplint/sweeplint/internal/git/filetree"
	"github.com/sweeplint/sweeplint/sweep"
)

// Targets yields a file as each of the branches that exist has it.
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

// findTarget says which side is the target branch's, which git does not. The first of targets that tells them apart decides.
func (s *sides) findTarget(targets iter.Seq[string]) (isTheirs, known bool) {
	for text := range targets {
		target := sweep.LoadChangelog(text, s.cache)
		if ours, theirs := holds(target, s.ours, s.theirs), holds(target, s.theirs, s.ours); ours != theirs {
			return theirs, true
		}
		// A side without entries of its own can still be told by its bytes.
		if ours, theirs := s.grewFrom(text, s.ours), s.grewFrom(text, s.theirs); ours != theirs {
			return theirs, true
		}
	}
	return false, false
}

// holds reports whether a changelog has an entry that one side added and the other did not.
func holds(target *sweep.Snapshot, one, other side) bool {
	entries := target.Entries(target.EntryBlocks())
	return slices.ContainsFunc(one.added, func(entry *sweep.Entry) bool {
		same := func(e *sweep.Entry) bool { return e.Link.Value == entry.Link.Value && e.Identity() == entry.Identity() }
		return !slices.ContainsFunc(other.added, func(e *sweep.Entry) bool { return repeats(entry, e) }) && slices.ContainsFunc(entries, same)
	})
}

// grewFrom reports whether a text is a side's, or starts with it as the ancestor does not.
func (s *sides) grewFrom(text string, from side) bool {
	return text == from.file.Text || strings.HasPrefix(text, from.file.Text) && !strings.HasPrefix(s.ancestor.Changelog.Text, from.file.Text)
}
