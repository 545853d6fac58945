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

// An entryChange is a changelog entry that the change adds.
type entryChange struct {
	Line int      `json:"line"`
	Keys []string `json:"keys"`
	// Flags are the entry's fields that alter the sweep, such as "append-only" or "scenario-type: agentic-coding".
	Flags       []string `json:"flags"`
	Description []string `json:"description"`
	// Unchanged are the configs that the entry sweeps although their text, recipes and scripts stay the same.
	Unchanged []string `json:"unchanged"`
}

func describeEntries(change *diff.Change) []entryChange {
	entries := []entryChange{}
	for _, entry := range change.Changelog().Added {
		e := entryChange{
			Line:        entry.Span().Line(),
			Keys:        sweep.ValuesOf(entry.Keys),
			Flags:       []string{},
			Description: sweep.ValuesOf(entry.Description),
			Unchanged:   []string{},
		}
		for key, value := range entry.Node.Fields() {
			if value.IsTrue() {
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

// entryItems returns one item for each new changelog entry. The short form lists only the first few entries.
func (c *Changes) entryItems(short *shortener) (items []report.Item) {
	const maxEntries = 3
	for i, e := range c.Entries {
		if i == maxEntries && short.exceeds(len(c.Entries), maxEntries+1) {
			return append(items, report.Group(fmt.Sprintf("%d more new entries", len(c.Entries)-maxEntries)))
		}
		items = append(items, report.Group(fmt.Sprintf("new entry at line %d", e.Line), e.lines(short)...))
	}
	return items
}

func (e entryChange) lines(short *shortener) (lines []string) {
	if len(e.Keys) > 0 {
		keys := "lists " + wording.And(short.few(e.Keys, 3))
		lines = append(lines, strings.Join(slices.Concat([]string{keys}, e.Flags), "; "))
	}
	if len(e.Unchanged) > 0 {
		lines = append(lines, "runs again, with the same config, recipe and script: "+wording.And(short.few(e.Unchanged, 3)))
	}
	var bullets []string
	for _, bullet := range e.Description {
		bullets = append(bullets, "says: "+strings.Join(strings.Fields(bullet), " "))
	}
	return append(lines, short.few(bullets, 4)...)
}
