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

// Changes is the output of sweeplint changes: what a change does to configs, to the files that the configs run, and to the changelog.
type Changes struct {
	Version int            `json:"version"`
	Base    string         `json:"base"`
	Head    string         `json:"head"`
	Configs []configChange `json:"configs"`
	// Files are the changed scripts, launchers and other files whose effect is not visible in the configs.
	Files   []fileChange  `json:"files"`
	Entries []entryChange `json:"entries"`
	Totals  changeTotals  `json:"totals"`

	// Full lists every config and line in text and Markdown, even if that takes more than a screen.
	Full bool `json:"-"`

	baseName string
}

// The statuses that a changed config can have.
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
	// Image is nil if the config's image stays the same.
	Image  *fieldChange  `json:"image,omitempty"`
	Fields []fieldChange `json:"fields"`
	Points []pointChange `json:"points"`
	// Settings describe the changed row settings and recipe values of the benchmark points that exist on both sides.
	Settings []string `json:"settings"`

	// about describes a newly added config. settingLines are the Settings, condensed for text and Markdown.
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

type changeTotals struct {
	Added   int `json:"configs_added"`
	Removed int `json:"configs_removed"`
	Renamed int `json:"configs_renamed"`
	Changed int `json:"configs_changed"`
	// Reworded counts the configs whose text changes while their meaning stays the same.
	Reworded      int `json:"configs_reworded"`
	Unreadable    int `json:"configs_unreadable"`
	PointsAdded   int `json:"points_added"`
	PointsDropped int `json:"points_dropped"`
}

// DescribeChanges lists what a change does.
func DescribeChanges(change *diff.Change, sides Sides) *Changes {
	c := &Changes{Version: report.JSONVersion, Base: sides.Base, Head: sides.Head, Configs: []configChange{}, baseName: sides.BaseName}
	for _, config := range change.Configs() {
		if config.Differs() {
			c.add(describeConfig(config))
		} else if len(change.Defaults()) == 0 || config.Old.Node.Span().Text() != config.New.Node.Span().Text() {
			// A config counts as reworded only if its own text changed, and not if it merely overrides a shared default that changed.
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
	switch config.Status {
	case added:
		c.Totals.Added++
	case removed:
		c.Totals.Removed++
	case renamed:
		c.Totals.Renamed++
	case changed:
		c.Totals.Changed++
	case unreadable:
		c.Totals.Unreadable++
	}
	gained, lost := config.pointCounts()
	c.Totals.PointsAdded += gained
	c.Totals.PointsDropped += lost
}

func (c configChange) pointCounts() (gained, lost int) {
	for _, points := range c.Points {
		gained += len(points.Added)
		lost += len(points.Dropped)
	}
	return gained, lost
}

func newConfigChange(key, status string) configChange {
	return configChange{Key: key, Status: status, Fields: []fieldChange{}, Points: []pointChange{}, Settings: []string{}}
}

func describeConfig(change *diff.ConfigChange) configChange {
	c := newConfigChange(change.Key(), changed)
	old := change.Old
	config := change.New
	oldMalformed := old != nil && old.Malformed
	switch {
	case config == nil:
		c.Status = removed
	case config.Malformed || oldMalformed:
		c.Status = unreadable
	case old == nil:
		c.Status = added
		c.Image = &fieldChange{Name: "image", New: config.Image.Value}
		c.about = describeNewConfig(config)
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
	for _, p := range change.Points {
		c.Points = append(c.Points, pointChange{
			Scenario: p.Scenario.String(),
			Type:     p.Scenario.Type,
			Topology: p.Topology,
			Old:      report.NotNil(p.Old),
			New:      report.NotNil(p.New),
			Added:    report.NotNil(p.Added()),
			Dropped:  report.NotNil(p.Dropped()),
			text:     p.String(),
		})
	}
	c.Settings = append(c.Settings, change.Settings()...)
	c.settingLines = entrytext.Settings(change)
	if len(c.settingLines) < len(c.Settings) {
		c.settingLines = append(c.settingLines, "the new image is carried into its recipes and rows")
	}
	return c
}

func describeNewConfig(config *sweep.Config) []string {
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
