package merge

import (
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/internal/support/wording"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/sweep/diff"
)

// A Shortfall describes the entries that an unmerged changelog without conflict markers lacks.
type Shortfall struct {
	// ByHand is set if git had written conflict markers, so that a person has left the entries out, perhaps on purpose.
	ByHand bool

	path    string
	lacks   []string
	fixable bool
}

// Shortfall returns what the unmerged changelog's current text lacks.
// It returns nil if the text has both sides' new entries, even reworded, or has conflict markers, which yaml-syntax reports.
func (c *Conflict) Shortfall(text string) *Shortfall {
	if len(markers(text)) > 0 {
		return nil
	}
	found := &Shortfall{ByHand: len(markers(c.gitText)) > 0, path: c.path}
	for _, entry := range c.read().missingFrom(text) {
		found.lacks = wording.AppendNew(found.lacks, entry.Label())
	}
	found.fixable = !found.ByHand && c.isOurs(text)
	if found.fixable && len(found.lacks) == 0 {
		// No entry is missing, but the other side of the merge may have changed old entries or comments.
		if result, err := c.Merge(c.run, slices.Values([]string(nil))); err != nil || result.Text != c.Ours {
			found.lacks = []string{"the other side's changes"}
		}
	}
	if len(found.lacks) == 0 {
		return nil
	}
	return found
}

func (s *Shortfall) fault() string {
	return s.path + " is still unmerged and lacks " + wording.And(wording.Few(s.lacks, 3))
}

// String says which entries the changelog lacks, and what the user should do.
func (s *Shortfall) String() string {
	if s.fixable {
		return s.fault() + ", as when git cannot run the merge driver; sweeplint --fix merges it"
	}
	return s.fault() + "; unless that is meant, add what it lacks before you git add it"
}

// missingFrom returns the new entries of either side that have no counterpart in a text.
func (s *sides) missingFrom(text string) []*sweep.Entry {
	theirs, _ := unpaired(s.theirs.added, s.ours.added, repeats)
	ours, _ := unpaired(s.ours.added, theirs, repeats)
	wanted := slices.Concat(ours, theirs)
	snapshot := sweep.LoadChangelog(text, s.cache)
	present := diff.Compare(s.ancestor, snapshot, nil).Changelog().Added
	// A person may have changed an entry's link, its description or both, so pair the closest matches first.
	for _, alike := range []func(a, b *sweep.Entry) bool{
		repeats,
		func(a, b *sweep.Entry) bool { return a.Identity() == b.Identity() },
		func(a, b *sweep.Entry) bool { return a.Link.Value == b.Link.Value && sameKeys(a, b) },
		func(a, b *sweep.Entry) bool { return a.Link.Value == b.Link.Value },
		sameKeys,
	} {
		wanted, present = unpaired(wanted, present, alike)
	}
	// A fused or unparsable entry is not missing, and other rules report the damage.
	isIntact := func(e *sweep.Entry) bool { return !e.Block.Broken() && !e.Fused() }
	damaged := slices.DeleteFunc(snapshot.Entries(snapshot.EntryBlocks()), isIntact)
	return slices.DeleteFunc(wanted, func(entry *sweep.Entry) bool {
		return slices.ContainsFunc(damaged, func(e *sweep.Entry) bool { return strings.Contains(e.Block.Text(), entry.Link.Value) })
	})
}

func sameKeys(a, b *sweep.Entry) bool {
	return slices.EqualFunc(a.Keys, b.Keys, func(a, b sweep.Text) bool { return a.Value == b.Value })
}

// unpaired pairs the entries of two lists one to one, and returns the entries of each list that have no partner.
func unpaired(some, others []*sweep.Entry, alike func(a, b *sweep.Entry) bool) (someLeft, othersLeft []*sweep.Entry) {
	othersLeft = slices.Clone(others)
	for _, entry := range some {
		if i := slices.IndexFunc(othersLeft, func(e *sweep.Entry) bool { return alike(entry, e) }); i >= 0 {
			othersLeft = slices.Delete(othersLeft, i, i+1)
		} else {
			someLeft = append(someLeft, entry)
		}
	}
	return someLeft, othersLeft
}
