package draft

import (
	"fmt"
	"slices"

	"github.com/sweeplint/sweeplint/internal/changelog/entrytext"
	"github.com/sweeplint/sweeplint/internal/support/wording"
	"github.com/sweeplint/sweeplint/plan"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/sweep/diff"
)

// incompleteCurves returns the agentic curves that an entry replaces, and that have a config which no new entry runs.
func incompleteCurves(change *diff.Change, entry *sweep.Entry, others diff.Coverage) []plan.CurveUpdate {
	entries := append(diff.Coverage{entry}, others...)
	jobs := plan.Make(plan.Request{Head: change.Head, Base: change.Base, Entries: entries}).Jobs
	ofOtherEntry := func(update plan.CurveUpdate) bool { return update.Jobs[0].Entry != entry }
	return slices.DeleteFunc(plan.IncompleteCurves(change, jobs), ofOtherEntry)
}

// addSiblings adds the configs that the curves lack to the entry, and returns their keys.
// With leaveOut, it only notes which points will be lost.
func (c *content) addSiblings(curves []plan.CurveUpdate, leaveOut bool) (siblings []string) {
	for _, update := range curves {
		keys := update.LeftOutKeys()
		siblings = append(siblings, keys...)
		if leaveOut {
			c.notes = append(c.notes, fmt.Sprintf("the sweep replaces the published curve %s, which then loses the points of %s",
				update.Curve, wording.And(keys)))
			continue
		}
		c.keys = append(c.keys, keys...)
		c.bullets = append(c.bullets, entrytext.SiblingBullet(keys))
		c.notes = append(c.notes, fmt.Sprintf("the entry also lists %s, with %s, since the sweep replaces the whole published curve %s; --no-siblings leaves such configs out",
			wording.And(keys), wording.Count(len(update.LeftOut), "job"), update.Curve))
	}
	return siblings
}
