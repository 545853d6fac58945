package diff

import (
	"slices"
	"sync"

	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// A ChangelogChange describes how the changelog's entries differ between the base and the head.
type ChangelogChange struct {
	// Added are the change's own new entries.
	Added []*sweep.Entry
	// Inherited are new entries that other changes wrote: entries that the target branch has gained since the base,
	// as with a stacked pull request, and entries that a fork takes from its parent.
	Inherited []*sweep.Entry
	// Kept are the base's entries that the head still has, in the head's order.
	Kept []KeptEntry
	// Deleted are the base's entries that the head lacks.
	Deleted []*sweep.Entry
	// Repaired are the head's versions of entries that did not parse in the base, or that a merge had fused there.
	Repaired []*sweep.Entry

	// Lacking counts the entries that the target branch has gained and the head does not have.
	Lacking int

	// HeadBroken is set if the change leaves entries that do not parse or are fused. Deleted is then empty, and Added may be incomplete.
	HeadBroken bool
	// BaseBroken is set when the change repairs or removes entries that did not parse or were fused.
	BaseBroken bool
}

// A KeptEntry is a changelog entry that both the base and the head have.
type KeptEntry struct {
	Old, New *yamldoc.Block
	// Index is the entry's index among the blocks of the base's changelog.
	Index int

	Edited   bool // the entry's content differs
	Relinked bool // only the entry's link differs
	Moved    bool // the entry is out of its old order
}

// AppendsTo reports whether a new append-only entry names a config.
func (c *ChangelogChange) AppendsTo(key string) bool {
	return slices.ContainsFunc(c.Coverage(), func(e *sweep.Entry) bool { return e.AppendOnly && e.Names(key) })
}

// Unreadable reports whether an entry that may cover a config edit could not be read.
func (c *ChangelogChange) Unreadable() bool {
	return c.HeadBroken || slices.ContainsFunc(c.Added, func(e *sweep.Entry) bool { return !e.SelectionValid })
}

// Inherit moves the new entries that pass a test from Added to [ChangelogChange.Inherited].
// Call Inherit before the Change is shared with rules. A rule must not call it.
func (c *Change) Inherit(isInherited func(*sweep.Entry) bool) {
	compare := c.changelog
	c.changelog = sync.OnceValue(func() *ChangelogChange {
		log := compare()
		log.Added = slices.DeleteFunc(log.Added, func(entry *sweep.Entry) bool {
			inherited := isInherited(entry)
			if inherited {
				log.Inherited = append(log.Inherited, entry)
			}
			return inherited
		})
		return log
	})
}
