package review

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/internal/report"
	"github.com/sweeplint/sweeplint/internal/support/wording"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/sweep/diff"
)

// An entryChange is a new changelog entry.
type entryChange struct {
	Line int      `json:"line"`
	Keys []string `json:"keys"`
	// Flags are the entry's other fields that steer the sweep, such as "append-only" or "scenario-type: agentic-coding".
	Flags       []string `json:"flags"`
	Description []string `json:"description"`
	// Unchanged are the configs that it sweeps although their text, recipes and scripts stay the same.
	Unchanged []string `json:"unchanged"`
}

func describeEntries(change *diff.Change) []entryChange {
	entries := []entryChange{}
	for _, entry := range change.Changelog().Added {
		e := entryChange{Line: entry.Span().Line(), Keys: valuesOf(entry.Keys), Flags: []string{}, Description: valuesOf(entry.Description), Unchanged: []string{}}
		for key, value := range entry.Node.Fields() {
			if set, _ := value.Bool(); set {
				e.Flags = append(e.Flags, key.Text())
			} else if key.Text() == "scenario-type" {
				e.Flags = append(e.Flags, "scenario-type: "+strings.Join(entry.ScenarioTypes, ", "))
			}
		}
		if !entry.Retired {
			e.Unchanged = slices.DeleteFunc(report.NotNil(entry.Selected(change.Head)), change.Reaches)
		}
		entries = append(entries, e)
	}
	return entries
}

func valuesOf(texts []sweep.Text) []string {
	values := make([]string, len(texts))
	for i, text := range texts {
		values[i] = text.Value
	}
	return values
}

// entryGroups has a group for each new entry, or unless full for the first few.
func (c *Changes) entryGroups(full bool) (groups []group, brief bool) {
	const most = 3
	few := func(items []string, limit int) []string {
		shown := fewUnless(full, items, limit)
		brief = brief || len(shown) < len(items)
		return shown
	}
	for i, e := range c.Entries {
		if !full && i == most && len(c.Entries) > most+1 {
			return append(groups, group{title: fmt.Sprintf("%d more new entries", len(c.Entries)-most)}), true
		}
		g := group{title: fmt.Sprintf("new entry at line %d", e.Line)}
		if len(e.Keys) > 0 {
			g.lines = append(g.lines, "lists "+strings.Join(append([]string{wording.And(few(e.Keys, 3))}, e.Flags...), "; "))
		}
		if len(e.Unchanged) > 0 {
			g.lines = append(g.lines, "runs again, with the same config, recipe and script: "+wording.And(few(e.Unchanged, 3)))
		}
		var bullets []string
		for _, bullet := range e.Description {
			bullets = append(bullets, "says: "+strings.Join(strings.Fields(bullet), " "))
		}
		g.lines = append(g.lines, few(bullets, 4)...)
		groups = append(groups, g)
	}
	return groups, brief
}
