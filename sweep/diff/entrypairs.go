package diff

import (
	"cmp"
	"fmt"
	"slices"
	"sort"
	"strings"

	"github.com/sweeplint/sweeplint/internal/support/textdiff"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// A pairing matches the base's changelog entries with the head's. The fields olds and news list the entries that are not matched yet.
type pairing struct {
	ChangelogChange
	olds, news []*sweep.Entry
	indexes    map[*yamldoc.Block]int
	// partlyDeleted are the base's entries that a merge had fused from two entries, and of which the head lacks one half.
	partlyDeleted []*sweep.Entry
}

func compareChangelogs(base, head *sweep.Snapshot, tip func() *sweep.Snapshot) *ChangelogChange {
	p := &pairing{indexes: map[*yamldoc.Block]int{}}
	oldBlocks, newBlocks := p.pairByText(oldEntryBlocks(base), head.EntryBlocks())
	p.olds = base.Entries(oldBlocks)
	p.news = head.Entries(newBlocks)
	p.pair(KeptEntry{}, func(e *sweep.Entry) string { return strings.TrimSpace(e.Block.Text()) + e.Node.Canonical() })
	p.pairDamaged()
	p.removeBroken()
	p.pair(KeptEntry{}, func(e *sweep.Entry) string { return e.Node.Canonical() })
	p.pair(KeptEntry{Relinked: true}, (*sweep.Entry).Identity)
	p.pair(KeptEntry{Edited: true}, func(e *sweep.Entry) string {
		// Unrelated entries share a placeholder link, so a placeholder pairs only entries with the same config keys.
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
		p.separateInherited(base, tip())
	}
	return &p.ChangelogChange
}

// oldEntryBlocks returns the base's changelog entries. A blank changelog has none, and is not an error in the base.
func oldEntryBlocks(base *sweep.Snapshot) []*yamldoc.Block {
	if base.Changelog.IsBlank() {
		return nil
	}
	return base.EntryBlocks()
}

// pairByText pairs the entries whose text is unchanged, without parsing any entry, and returns the unpaired entries.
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

// pair matches old and new entries for which key returns the same text, in order. Each pair gets the flags of the template.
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

// pairDamaged pairs, by their text, the entries that are broken or fused on both sides.
// Such an old fault is not reported again, so it must not prevent the other entries from being checked.
func (p *pairing) pairDamaged() {
	only := func(key func(text string) string) func(*sweep.Entry) string {
		return func(e *sweep.Entry) string {
			if !isDamaged(e) {
				return fmt.Sprintf("%p", e) // a unique key, so that a sound entry is not paired here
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

// removeBroken excludes from the pairing the entries that cannot be compared: broken or fused entries,
// and the head's repaired versions of the base's broken entries.
func (p *pairing) removeBroken() {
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
		repaired := !damaged && mayContain(broken, e.Link.Value)
		if repaired {
			p.Repaired = append(p.Repaired, e)
		}
		return damaged || repaired
	})
}

func (p *pairing) lacksLink(link string) bool {
	return !slices.ContainsFunc(p.news, func(e *sweep.Entry) bool { return slices.Contains(e.Links(), link) })
}

// preferEarlierCopies handles two equal neighbouring entries: the first counts as the old entry, and the second as a new re-run.
func (p *pairing) preferEarlierCopies(head *sweep.Snapshot) {
	for i, entry := range slices.Backward(p.news) {
		next := sort.Search(len(p.Kept), func(k int) bool { return p.Kept[k].New.Start > entry.Block.Start })
		if next < len(p.Kept) && p.Kept[next].New.Value().Canonical() == entry.Node.Canonical() {
			p.news[i] = head.Entry(p.Kept[next].New)
			p.Kept[next].New = entry.Block
		}
	}
	slices.SortFunc(p.news, func(a, b *sweep.Entry) int { return a.Block.Start - b.Block.Start })
}

// separateInherited moves the entries that the target branch has gained since the base from Added to Inherited.
func (p *pairing) separateInherited(base, tip *sweep.Snapshot) {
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
		p.Lacking--
		return true
	})
}

// markMoved marks as few entries as possible as moved: the entries outside a longest subsequence that keeps the old order.
func markMoved(kept []KeptEntry) {
	var tails []int // tails[n] is the last entry of the best ordered subsequence of length n+1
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
