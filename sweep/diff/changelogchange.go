package diff

import (
	"cmp"
	"fmt"
	"slices"
	"sort"
	"strings"
	"sync"

	"github.com/sweeplint/sweeplint/internal/support/textdiff"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// A ChangelogChange is what happened to the changelog's entries.
type ChangelogChange struct {
	// Added are the change's own new entries.
	Added []*sweep.Entry
	// Inherited are entries that the target branch has gained since the base, as under a
	// stacked pull request, and those that a fork takes from its parent.
	Inherited []*sweep.Entry
	// Kept pairs every old entry that survives with its block at the head, in the head's order.
	Kept []KeptEntry
	// Deleted are the old entries that do not survive.
	Deleted []*sweep.Entry
	// Repaired are old entries that did not parse in the base, or were fused there.
	Repaired []*sweep.Entry

	// Lacking counts the entries that the target branch has gained and the head does not have.
	Lacking int

	// HeadBroken is set when the change leaves entries that do not parse. Deleted is then empty, and Added may lack some.
	HeadBroken bool
	// BaseBroken is set when the change repairs or removes entries that did not parse or were fused.
	BaseBroken bool
}

// A KeptEntry is an old entry on both sides.
type KeptEntry struct {
	Old, New *yamldoc.Block
	// Index is the entry's place among the base's blocks.
	Index int

	Edited   bool // its content differs
	Relinked bool // only its link differs
	Moved    bool // it is out of its old order
}

// AppendsTo reports whether a new append-only entry names a config.
func (c *ChangelogChange) AppendsTo(key string) bool {
	return slices.ContainsFunc(c.Coverage(), func(e *sweep.Entry) bool { return e.AppendOnly && e.Names(key) })
}

// Unreadable reports whether an entry that may cover a config edit could not be read.
func (c *ChangelogChange) Unreadable() bool {
	return c.HeadBroken || slices.ContainsFunc(c.Added, func(e *sweep.Entry) bool { return !e.Selects })
}

// Inherit counts the new entries that pass a test as [ChangelogChange.Inherited].
// It is for drivers, which call it before they share the Change. No rule needs it.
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

// A pairing matches the entries of the base with those of the head. olds and news are the ones that are not matched yet.
type pairing struct {
	ChangelogChange
	olds, news []*sweep.Entry
	indexes    map[*yamldoc.Block]int
	// partlyDeleted are entries of the base that were fused from two, of which the head lacks one.
	partlyDeleted []*sweep.Entry
}

func compareChangelogs(base, head *sweep.Snapshot, tip func() *sweep.Snapshot) *ChangelogChange {
	p := &pairing{indexes: map[*yamldoc.Block]int{}}
	oldBlocks, newBlocks := p.pairByText(oldEntryBlocks(base), head.EntryBlocks())
	p.olds = base.Entries(oldBlocks)
	p.news = head.Entries(newBlocks)
	p.pair(KeptEntry{}, func(e *sweep.Entry) string { return strings.TrimSpace(e.Block.Text()) + e.Node.Canonical() })
	p.pairDamaged()
	p.setAsideBroken()
	p.pair(KeptEntry{}, func(e *sweep.Entry) string { return e.Node.Canonical() })
	p.pair(KeptEntry{Relinked: true}, (*sweep.Entry).Identity)
	p.pair(KeptEntry{Edited: true}, func(e *sweep.Entry) string {
		// A stand-in link is shared by unrelated entries, so it pairs only those with the same keys.
		if _, ok := sweep.ParseLink(e.Link.Value); ok {
			return e.Link.Value
		}
		return e.Link.Value + e.Node.Get("config-keys").Canonical()
	})
	slices.SortFunc(p.Kept, func(a, b KeptEntry) int { return cmp.Compare(a.New.Start, b.New.Start) })
	p.preferEarlierCopies(head)
	markMoved(p.Kept)
	p.Added = p.news
	if !p.HeadBroken {
		p.Deleted = slices.Concat(p.olds, p.partlyDeleted)
		slices.SortFunc(p.Deleted, func(a, b *sweep.Entry) int { return a.Block.Start - b.Block.Start })
	}
	if tip != nil && len(p.Added) > 0 {
		p.setAsideInherited(base, tip())
	}
	return &p.ChangelogChange
}

// oldEntryBlocks takes a base changelog without content as one without entries.
func oldEntryBlocks(base *sweep.Snapshot) []*yamldoc.Block {
	if base.Changelog.IsBlank() {
		return nil
	}
	return base.EntryBlocks()
}

// pairByText pairs most entries without parsing them, and returns the rest.
func (p *pairing) pairByText(olds, news []*yamldoc.Block) (oldRest, newRest []*yamldoc.Block) {
	fingerprints := func(blocks []*yamldoc.Block) []string {
		texts := make([]string, len(blocks))
		for i, block := range blocks {
			texts[i] = strings.TrimRight(block.Fingerprint(), " \r\n")
		}
		return texts
	}
	oldAt := 0
	newAt := 0
	end := textdiff.Hunk{OldStart: len(olds), OldEnd: len(olds), NewStart: len(news), NewEnd: len(news)}
	for _, hunk := range append(textdiff.Hunks(fingerprints(olds), fingerprints(news)), end) {
		for ; oldAt < hunk.OldStart; oldAt, newAt = oldAt+1, newAt+1 {
			p.Kept = append(p.Kept, KeptEntry{Old: olds[oldAt], New: news[newAt], Index: oldAt})
		}
		for ; oldAt < hunk.OldEnd; oldAt++ {
			p.indexes[olds[oldAt]] = oldAt
			oldRest = append(oldRest, olds[oldAt])
		}
		newRest = append(newRest, news[hunk.NewStart:hunk.NewEnd]...)
		newAt = hunk.NewEnd
	}
	return oldRest, newRest
}

// pair joins the entries with equal keys, in order, and marks each pair as the template is.
func (p *pairing) pair(template KeptEntry, key func(*sweep.Entry) string) {
	if len(p.olds) == 0 {
		return
	}
	waiting := map[string][]*sweep.Entry{}
	for _, old := range p.olds {
		k := key(old)
		waiting[k] = append(waiting[k], old)
	}
	taken := map[*sweep.Entry]bool{}
	p.news = slices.DeleteFunc(p.news, func(e *sweep.Entry) bool {
		k := key(e)
		if len(waiting[k]) == 0 {
			return false
		}
		old := waiting[k][0]
		kept := template
		waiting[k] = waiting[k][1:]
		taken[old] = true
		kept.Old = old.Block
		kept.New = e.Block
		kept.Index = p.indexes[old.Block]
		p.Kept = append(p.Kept, kept)
		return true
	})
	p.olds = slices.DeleteFunc(p.olds, func(old *sweep.Entry) bool { return taken[old] })
}

func isDamaged(e *sweep.Entry) bool { return e.Block.Broken() || e.Fused() }

// pairDamaged pairs the entries that are broken or fused on both sides, by their text. Such an
// old fault is not reported again, so it must not keep the other entries from being judged either.
func (p *pairing) pairDamaged() {
	only := func(key func(text string) string) func(*sweep.Entry) string {
		return func(e *sweep.Entry) string {
			if !isDamaged(e) {
				return fmt.Sprintf("%p", e) // equal to no other
			}
			return key(e.Block.Text())
		}
	}
	p.pair(KeptEntry{}, only(func(text string) string { return strings.Join(strings.Fields(text), " ") }))
	p.pair(KeptEntry{Edited: true}, only(func(text string) string {
		_, rest, _ := strings.Cut(text, "pr-link:")
		return append(strings.Fields(rest), text)[0]
	}))
}

// setAsideBroken takes out what cannot be judged: entries that do not parse,
// and those that the change has recovered from such entries of the base.
func (p *pairing) setAsideBroken() {
	var broken []*yamldoc.Block
	p.olds = slices.DeleteFunc(p.olds, func(e *sweep.Entry) bool {
		damaged := isDamaged(e)
		if damaged {
			broken = append(broken, e.Block)
		}
		if e.Fused() && slices.ContainsFunc(e.Links(), p.lacksLink) {
			p.partlyDeleted = append(p.partlyDeleted, e)
		}
		return damaged
	})
	p.BaseBroken = len(broken) > 0
	p.news = slices.DeleteFunc(p.news, func(e *sweep.Entry) bool {
		damaged := isDamaged(e)
		p.HeadBroken = p.HeadBroken || damaged
		repaired := !damaged && mayHold(broken, e.Link.Value)
		if repaired {
			p.Repaired = append(p.Repaired, e)
		}
		return damaged || repaired
	})
}

func (p *pairing) lacksLink(link string) bool {
	return !slices.ContainsFunc(p.news, func(e *sweep.Entry) bool { return slices.Contains(e.Links(), link) })
}

// preferEarlierCopies takes the first of two equal neighbours as the old one, and so the second as a re-run.
func (p *pairing) preferEarlierCopies(head *sweep.Snapshot) {
	for i, entry := range slices.Backward(p.news) {
		next := sort.Search(len(p.Kept), func(k int) bool { return p.Kept[k].New.Start > entry.Block.Start })
		if next < len(p.Kept) && p.Kept[next].New.Value().Canonical() == entry.Node.Canonical() {
			p.news[i], p.Kept[next].New = head.Entry(p.Kept[next].New), entry.Block
		}
	}
	slices.SortFunc(p.news, func(a, b *sweep.Entry) int { return a.Block.Start - b.Block.Start })
}

func (p *pairing) setAsideInherited(base, tip *sweep.Snapshot) {
	if tip == nil {
		return
	}
	gained := map[string]int{}
	for _, entry := range compareChangelogs(base, tip, nil).Added {
		gained[entry.Node.Canonical()]++
		p.Lacking++
	}
	p.Added = slices.DeleteFunc(p.Added, func(e *sweep.Entry) bool {
		content := e.Node.Canonical()
		gained[content]--
		if gained[content] < 0 {
			return false
		}
		p.Inherited = append(p.Inherited, e)
		p.Lacking = p.Lacking - 1
		return true
	})
}

// markMoved blames the fewest entries: those outside a longest run that keeps the old order.
func markMoved(kept []KeptEntry) {
	var tails []int // tails[n] ends the best run of length n+1
	previous := make([]int, len(kept))
	for i := range kept {
		kept[i].Moved = true
		n := sort.Search(len(tails), func(n int) bool { return kept[tails[n]].Index > kept[i].Index })
		previous[i] = -1
		if n > 0 {
			previous[i] = tails[n-1]
		}
		if n == len(tails) {
			tails = append(tails, i)
		}
		tails[n] = i
	}
	if len(tails) > 0 {
		for i := tails[len(tails)-1]; i >= 0; i = previous[i] {
			kept[i].Moved = false
		}
	}
}
