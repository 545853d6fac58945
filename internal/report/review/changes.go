package review

import (
	"cmp"
	"fmt"
	"path"
	"slices"

	"github.com/sweeplint/sweeplint/internal/changelog/entrytext"
	"github.com/sweeplint/sweeplint/internal/report"
	"github.com/sweeplint/sweeplint/internal/support/wording"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/sweep/diff"
)

// Changes is what a change does in meaning: to configs, to the files that they run, and to the changelog.
type Changes struct {
	Version int            `json:"version"`
	Base    string         `json:"base"`
	Head    string         `json:"head"`
	Configs []configChange `json:"configs"`
	// Files are the scripts, launchers and other files whose effect the configs do not show.
	Files   []fileChange  `json:"files"`
	Entries []entryChange `json:"entries"`
	Totals  totals        `json:"totals"`

	baseName string
}

// The statuses of a config.
const (
	added      = "added"
	removed    = "removed"
	renamed    = "renamed"
	changed    = "changed"
	unreadable = "unreadable"
)

type configChange struct {
	Key    string `json:"key"`
	Status string `json:"status"`
	OldKey string `json:"old_key,omitempty"`
	// Image is nil unless it changes.
	Image  *fieldChange  `json:"image,omitempty"`
	Fields []fieldChange `json:"fields"`
	Points []pointChange `json:"points"`
	// Settings describe points that stay, but run another way.
	Settings []string `json:"settings"`

	// about tells what an added config is, and settingLines are Settings as people read them.
	about, settingLines []string
}

type fieldChange struct {
	Name string `json:"name"`
	Old  string `json:"old"`
	New  string `json:"new"`
}

type pointChange struct {
	Scenario string `json:"scenario"`
	Type     string `json:"type"`
	Topology string `json:"topology"`
	Old      []int  `json:"old"`
	New      []int  `json:"new"`
	Added    []int  `json:"added"`
	Dropped  []int  `json:"dropped"`

	text string
}

type totals struct {
	Added   int `json:"configs_added"`
	Removed int `json:"configs_removed"`
	Renamed int `json:"configs_renamed"`
	Changed int `json:"configs_changed"`
	// Reworded configs differ in their text alone.
	Reworded      int `json:"configs_reworded"`
	Unreadable    int `json:"configs_unreadable"`
	PointsAdded   int `json:"points_added"`
	PointsDropped int `json:"points_dropped"`
}

// Describe sums a change up. The base and head are IDs, and baseName is for people.
func Describe(change *diff.Change, base, head, baseName string) *Changes {
	c := &Changes{Version: report.JSONVersion, Base: base, Head: head, Configs: []configChange{}, baseName: baseName}
	for _, config := range change.Configs() {
		if config.Differs() {
			c.add(describeConfig(config))
		} else if len(change.Defaults()) == 0 || config.Old.Node.Span().Text() != config.New.Node.Span().Text() {
			// A config that only overrides a changed default is not even reworded.
			c.Totals.Reworded++
		}
	}
	for _, key := range change.Unknown() {
		c.add(newConfigChange(key, unreadable))
	}
	c.Files = describeFiles(change)
	c.Entries = describeEntries(change)
	return c
}

func (c *Changes) add(config configChange) {
	c.Configs = append(c.Configs, config)
	t := &c.Totals
	*map[string]*int{added: &t.Added, removed: &t.Removed, renamed: &t.Renamed, changed: &t.Changed, unreadable: &t.Unreadable}[config.Status]++
	gained, lost := config.pointCounts()
	t.PointsAdded = t.PointsAdded + gained
	t.PointsDropped = t.PointsDropped + lost
}

func (c configChange) pointCounts() (gained, lost int) {
	for _, points := range c.Points {
		gained = gained + len(points.Added)
		lost = lost + len(points.Dropped)
	}
	return gained, lost
}

func newConfigChange(key, status string) configChange {
	return configChange{Key: key, Status: status, Fields: []fieldChange{}, Points: []pointChange{}, Settings: []string{}}
}

func describeConfig(change *diff.ConfigChange) configChange {
	c := newConfigChange(change.Key(), changed)
	switch old, config := change.Old, change.New; {
	case config == nil:
		c.Status = removed
	case config.Malformed || old != nil && old.Malformed:
		c.Status = unreadable
	case old == nil:
		c.Status = added
		c.Image = &fieldChange{Name: "image", New: config.Image.Value}
		c.about = aboutNew(config)
	case old.Key != config.Key:
		c.Status = renamed
		c.OldKey = old.Key
	}
	for _, field := range slices.Concat(change.Fields, change.RowMetadata) {
		if converted := fieldChange(field); field.Name == "image" {
			c.Image = &converted
		} else {
			c.Fields = append(c.Fields, converted)
		}
	}
	list := func(values []int) []int { return append([]int{}, values...) }
	for _, p := range change.Points {
		c.Points = append(c.Points, pointChange{p.Scenario.String(), p.Scenario.Type, p.Topology, list(p.Old), list(p.New), list(p.Added()), list(p.Dropped()), p.String()})
	}
	c.Settings = append(c.Settings, change.Settings()...)
	c.settingLines = entrytext.Settings(change)
	if len(c.settingLines) < len(c.Settings) {
		c.settingLines = append(c.settingLines, "the new image is carried into its recipes and rows")
	}
	return c
}

func aboutNew(config *sweep.Config) []string {
	lines := []string{fmt.Sprintf("added: %s on %s, with %s in %s", config.Model.Value, config.Runner.Value, config.Framework.Value, config.Precision.Value)}
	var files []string
	for _, row := range config.Rows {
		for _, ref := range row.Recipes {
			files = wording.AppendNew(files, path.Base(cmp.Or(ref.Path, ref.Text)))
		}
		if script := row.Script(); script != nil {
			files = wording.AppendNew(files, path.Base(script.Path))
		}
	}
	if len(files) > 0 {
		lines = append(lines, "runs "+wording.And(wording.Few(files, 5)))
	}
	return lines
}
