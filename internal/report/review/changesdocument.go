package review

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/internal/report"
	"github.com/sweeplint/sweeplint/internal/support/wording"
	"github.com/sweeplint/sweeplint/sweep/diff"
)

// screenLines is the number of lines above which changed configs are summarised by kind of change, unless --full is given.
const screenLines = 40

// Document lists the changed configs, then the changed files, then the new changelog entries.
func (c *Changes) Document() *report.Document { return c.document(&shortener{full: c.Full}) }

func (c *Changes) document(short *shortener) *report.Document {
	d := &report.Document{}
	d.List(report.List{Items: slices.Concat(c.configItems(short), c.fileItems(short), c.entryItems(short))})
	d.Paragraph(report.Text(c.summary() + short.hint("changes")))
	return d
}

// summary returns the last line of sweeplint changes, which counts the changed configs, points and files and the new entries.
func (c *Changes) summary() string {
	var clauses []string
	if configs := c.Totals.configCounts(); configs != "" {
		points := fmt.Sprintf("%s added, %d dropped", wording.Count(c.Totals.PointsAdded, "point"), c.Totals.PointsDropped)
		clauses = append(clauses, configs, points)
	}
	if len(c.Files) > 0 {
		clauses = append(clauses, c.fileCounts())
	}
	if len(c.Entries) > 0 {
		clauses = append(clauses, wording.Count(len(c.Entries), "new entry"))
	}
	if len(clauses) == 0 {
		return "no config changes against " + c.baseName
	}
	return strings.Join(clauses, "; ") + ", against " + c.baseName
}

// configCounts counts the configs by status, as in "1 config added, 2 configs changed".
func (t changeTotals) configCounts() string {
	var parts []string
	add := func(count int, status string) {
		if count > 0 {
			parts = append(parts, wording.Count(count, "config")+" "+status)
		}
	}
	add(t.Added, added)
	add(t.Removed, removed)
	add(t.Renamed, renamed)
	add(t.Changed, changed)
	add(t.Reworded, "only reworded")
	add(t.Unreadable, unreadable)
	return strings.Join(parts, ", ")
}

// configItems returns one item for each set of configs that change in the same way, or a digest if the items would not fit a screen.
func (c *Changes) configItems(short *shortener) (items []report.Item) {
	type group struct{ keys, lines []string }
	var groups []*group
	byLines := map[string]*group{}
	length := 0
	for _, config := range c.Configs {
		lines := config.lines()
		id := strings.Join(lines, "\n")
		if byLines[id] == nil {
			byLines[id] = &group{lines: lines}
			groups = append(groups, byLines[id])
			length += 1 + len(lines)
		}
		byLines[id].keys = append(byLines[id].keys, config.Key)
	}
	if short.exceeds(length, screenLines) {
		return c.digest()
	}
	for _, g := range groups {
		items = append(items, report.Group(wording.And(short.few(g.keys, 3)), g.lines...))
	}
	return items
}

func (c configChange) lines() []string {
	var lines []string
	switch c.Status {
	case removed:
		_, lost := c.pointCounts()
		return []string{"removed, with " + wording.Count(lost, "point")}
	case unreadable:
		return []string{"cannot be read on both sides; run sweeplint check"}
	case added:
		lines = append(lines, c.about...)
	case renamed:
		lines = append(lines, "renamed from "+c.OldKey)
	}
	for _, field := range c.allFields() {
		if c.Status == added {
			lines = append(lines, field.Name+": "+field.New)
		} else {
			lines = append(lines, diff.FieldChange(field).String())
		}
	}
	for _, points := range c.Points {
		lines = append(lines, points.text+gainAndLoss(len(points.Added), len(points.Dropped)))
	}
	return append(lines, c.settingLines...)
}

func (c configChange) allFields() []fieldChange {
	if c.Image == nil {
		return c.Fields
	}
	return append([]fieldChange{*c.Image}, c.Fields...)
}

func gainAndLoss(gained, lost int) string {
	switch {
	case lost == 0:
		return fmt.Sprintf(" (+%d)", gained)
	case gained == 0:
		return fmt.Sprintf(" (-%d)", lost)
	}
	return fmt.Sprintf(" (+%d -%d)", gained, lost)
}

// digest summarises many changed configs. It returns one item for each kind of change, with a few examples.
func (c *Changes) digest() (items []report.Item) {
	var kinds []string
	examples := map[string][]string{}
	configs := map[string]int{}
	note := func(kind, example string) {
		configs[kind]++
		if configs[kind] == 1 {
			kinds = append(kinds, kind)
		}
		examples[kind] = wording.AppendNew(examples[kind], example)
	}
	for _, config := range c.Configs {
		key := config.Key
		points := gainAndLoss(config.pointCounts())
		switch config.Status {
		case added, removed:
			note(config.Status, key+points)
			continue
		case renamed:
			note(renamed, config.OldKey+" -> "+key)
		case unreadable:
			note(unreadable, key)
		}
		for _, field := range config.allFields() {
			note("with another "+field.Name, strings.TrimPrefix(diff.FieldChange(field).String(), field.Name+": "))
		}
		if len(config.Points) > 0 {
			note("with other points", key+points)
		}
		if len(config.settingLines) > 0 {
			note("with other row settings or recipes", key+": "+strings.Join(wording.Few(config.settingLines, 1), "; and "))
		}
	}
	for _, kind := range kinds {
		maxExamples := max(1, min(8, screenLines/len(kinds)-3))
		title := wording.Count(configs[kind], "config") + " " + kind
		items = append(items, report.Group(title, wording.Few(examples[kind], maxExamples)...))
	}
	return items
}
