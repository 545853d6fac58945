package review

import (
	"fmt"
	"strings"

	"github.com/sweeplint/sweeplint/internal/report"
	"github.com/sweeplint/sweeplint/internal/support/wording"
	"github.com/sweeplint/sweeplint/sweep/diff"
)

// screenLines is the length above which changes are summed up, unless the full list is asked for.
const screenLines = 40

// A group is a heading and the lines under it.
type group struct {
	title string
	lines []string
}

// Text returns the changes for a terminal.
func (c *Changes) Text(full bool) string {
	var out strings.Builder
	groups, brief := c.groups(full)
	for _, g := range groups {
		fmt.Fprintln(&out, report.Plain(g.title))
		for _, line := range g.lines {
			fmt.Fprintln(&out, report.Plain("  "+line))
		}
	}
	if len(groups) > 0 {
		out.WriteString("\n")
	}
	return out.String() + report.Plain(c.tally(brief)) + "\n"
}

// Markdown returns the changes as a table for a pull request.
func (c *Changes) Markdown(full bool) string {
	var out strings.Builder
	groups, brief := c.groups(full)
	if len(groups) > 0 {
		out.WriteString("| What | Change |\n|---|---|\n")
		for _, g := range groups {
			lines := make([]string, len(g.lines))
			for i, line := range g.lines {
				lines[i] = report.EscapeMarkdown(line)
			}
			fmt.Fprintf(&out, "| %s | %s |\n", report.EscapeMarkdown(g.title), strings.Join(lines, "<br>"))
		}
		out.WriteString("\n")
	}
	return out.String() + report.EscapeMarkdown(c.tally(brief)) + "\n"
}

func (c *Changes) tally(brief bool) string {
	t := c.Totals
	var parts []string
	for _, part := range []struct {
		n    int
		verb string
	}{{t.Added, added}, {t.Removed, removed}, {t.Renamed, renamed}, {t.Changed, changed}, {t.Reworded, "only reworded"}, {t.Unreadable, unreadable}} {
		if part.n > 0 {
			parts = append(parts, wording.Count(part.n, "config")+" "+part.verb)
		}
	}
	var clauses []string
	if len(parts) > 0 {
		clauses = append(clauses, strings.Join(parts, ", "), fmt.Sprintf("%s added, %d dropped", wording.Count(t.PointsAdded, "point"), t.PointsDropped))
	}
	if len(c.Files) > 0 {
		clauses = append(clauses, c.fileTally())
	}
	if len(c.Entries) > 0 {
		clauses = append(clauses, wording.Count(len(c.Entries), "new entry"))
	}
	if len(clauses) == 0 {
		return "no config changes against " + c.baseName
	}
	line := strings.Join(clauses, "; ") + ", against " + c.baseName
	if brief {
		line += "; sweeplint changes --full lists everything"
	}
	return line
}

// groups returns the configs, then the files, then the new entries. Brief says that something is left out.
func (c *Changes) groups(full bool) (groups []group, brief bool) {
	for _, part := range []func(bool) ([]group, bool){c.configGroups, c.fileGroups, c.entryGroups} {
		more, cut := part(full)
		groups = append(groups, more...)
		brief = brief || cut
	}
	return groups, brief
}

// configGroups puts configs with the same change together, and sums up further if that is too long.
func (c *Changes) configGroups(full bool) (groups []group, brief bool) {
	var keys [][]string
	index := map[string]int{}
	length := 0
	for _, config := range c.Configs {
		lines := config.lines()
		id := strings.Join(lines, "\n")
		if _, ok := index[id]; !ok {
			index[id] = len(groups)
			length = length + 1 + len(lines)
			groups = append(groups, group{lines: lines})
			keys = append(keys, nil)
		}
		keys[index[id]] = append(keys[index[id]], config.Key)
	}
	if length > screenLines && !full {
		return c.digest(), true
	}
	for i := range groups {
		shown := keys[i]
		if !full {
			shown = wording.Few(shown, 3)
		}
		groups[i].title = wording.And(shown)
		brief = brief || len(shown) < len(keys[i])
	}
	return groups, brief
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

// digest has one group for each kind of change, with a few examples.
func (c *Changes) digest() []group {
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
	groups := make([]group, len(kinds))
	for i, kind := range kinds {
		groups[i] = group{wording.Count(configs[kind], "config") + " " + kind, wording.Few(examples[kind], max(1, min(8, screenLines/len(kinds)-3)))}
	}
	return groups
}

// Collapsible returns the short form and, if that leaves something out and there is room, the full one behind a click.
func (c *Changes) Collapsible(room int) string {
	short := c.Markdown(false) + "\n"
	full := c.Markdown(true) + "\n"
	if both := short + "<details><summary>Everything</summary>\n\n" + full + "</details>\n\n"; short != full && len(both) <= room {
		return both
	}
	return short
}
