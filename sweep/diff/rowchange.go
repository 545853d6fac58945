package diff

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/internal/support/sets"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/sweep/srt"
)

// A rowComparer finds the points of one config that both sides run, but not in the same way.
type rowComparer struct {
	*Change
	// ignored are the format-specific fields that only one side states.
	ignored []string
	// concurrenciesChange is set if the rows' concurrencies change. A matching edit of a recipe's is then no second change.
	concurrenciesChange bool

	fields  map[[2]*sweep.Row][]FieldChange
	recipes map[[2]srt.Recipe][]settingChange
}

// A pointKey tells the points of a config apart, except those of rows that differ only in their settings.
type pointKey struct {
	scenario    sweep.Scenario
	topology    string
	concurrency int
}

func rowsByPoint(c *sweep.Config) map[pointKey][]*sweep.Row {
	rows := map[pointKey][]*sweep.Row{}
	for _, point := range c.Points() {
		key := pointKey{point.Row.Scenario, point.Row.Topology, point.Concurrency}
		rows[key] = append(rows[key], point.Row)
	}
	return rows
}

// editedTopologies maps each row whose topology was edited, as from TP4 to TP8, to its old version. Such a pair has
// the same concurrencies, at which neither topology runs on the other side. Rows with equal layouts pair first.
func editedTopologies(old, config *sweep.Config) map[*sweep.Row]*sweep.Row {
	onlyIn := func(c, other *sweep.Config) []*sweep.Row {
		taken := rowsByPoint(other)
		return slices.DeleteFunc(slices.Clone(c.Rows), func(row *sweep.Row) bool {
			return slices.ContainsFunc(row.Concurrencies, func(n int) bool { return taken[pointKey{row.Scenario, row.Topology, n}] != nil })
		})
	}
	gone := onlyIn(old, config)
	come := onlyIn(config, old)
	pairs := map[*sweep.Row]*sweep.Row{}
	for _, anyLayout := range []bool{false, true} {
		for _, row := range come {
			i := slices.IndexFunc(gone, func(was *sweep.Row) bool {
				return was.Scenario == row.Scenario && slices.Equal(was.Concurrencies, row.Concurrencies) && (anyLayout || was.Layout == row.Layout)
			})
			if i >= 0 && pairs[row] == nil {
				pairs[row] = gone[i]
				gone = slices.Delete(gone, i, i+1)
			}
		}
	}
	return pairs
}

// compareRows adds the effects and the corrections of the points that both sides run.
func (c *Change) compareRows(change *ConfigChange, edited map[*sweep.Row]*sweep.Row) {
	old := change.Old
	config := change.New
	r := rowComparer{Change: c, concurrenciesChange: len(change.Concurrencies) > 0, fields: map[[2]*sweep.Row][]FieldChange{}, recipes: map[[2]srt.Recipe][]settingChange{}}
	for _, f := range sweep.RowFields {
		if f.FormatSpecific && states(old, f.Name) != states(config, f.Name) {
			r.ignored = append(r.ignored, f.Name)
		}
	}
	type said struct {
		list                 *[]Effect
		scenarioType, detail string
	}
	seen := map[said]bool{}
	add := func(list *[]Effect, row *sweep.Row, drops bool, settings ...settingChange) {
		for _, setting := range settings {
			if id := (said{list, row.Scenario.Type, setting.detail}); !seen[id] {
				seen[id] = true
				*list = append(*list, Effect{ScenarioType: row.Scenario.Type, Kind: SettingChanged, Detail: setting.detail, At: setting.spanOr(row), Row: row, OnlyDrops: drops})
			}
		}
	}
	before := rowsByPoint(old)
	after := rowsByPoint(config)
	for _, point := range config.Points() {
		row := point.Row
		was := edited[point.Row]
		key := pointKey{row.Scenario, row.Topology, point.Concurrency}
		olds := before[key]
		if was != nil {
			olds = []*sweep.Row{was}
		}
		settings, nearest := r.fewestDifferences(olds, point)
		var corrected []settingChange
		if len(settings) > 0 {
			corrected = r.corrections(nearest, point)
		}
		switch {
		case len(corrected) > 0:
			add(&change.Corrections, row, false, corrected...)
		case was != nil && was.Layout != row.Layout:
			add(&change.Effects, row, false, settingChange{detail: fmt.Sprintf("%s %s -> %s at the same concurrency", row.Scenario, was.Topology, row.Topology)})
		case len(settings) > 0:
			add(&change.Effects, row, false, settings...)
		case len(after[key]) < len(before[key]) && r.dropsOne(olds, after[key], point.Concurrency):
			add(&change.Effects, row, true, settingChange{detail: fmt.Sprintf("rows of %s: %d -> %d", point, len(olds), len(after[key]))})
		}
	}
}

func states(c *sweep.Config, name string) bool {
	return slices.ContainsFunc(c.Rows, func(row *sweep.Row) bool {
		return slices.ContainsFunc(row.Fields, func(f sweep.FieldValue) bool { return leafOf(f) == name })
	})
}

func leafOf(f sweep.FieldValue) string { return f.Name[strings.LastIndexByte(f.Name, '.')+1:] }

// fewestDifferences says how a point differs from the old rows with its key. It says nothing if one of them runs the same, or there is none.
func (r *rowComparer) fewestDifferences(olds []*sweep.Row, point sweep.Point) (fewest []settingChange, nearest *sweep.Row) {
	for i, old := range olds {
		if changes := r.differences(old, point); i == 0 || len(changes) < len(fewest) {
			fewest = changes
			nearest = old
		}
	}
	return fewest, nearest
}

func (r *rowComparer) dropsOne(olds, rows []*sweep.Row, concurrency int) bool {
	return slices.ContainsFunc(olds, func(old *sweep.Row) bool {
		return !slices.ContainsFunc(rows, func(row *sweep.Row) bool {
			return len(r.differences(old, sweep.Point{Row: row, Concurrency: concurrency})) == 0
		})
	})
}

func (r *rowComparer) differences(old *sweep.Row, point sweep.Point) (changes []settingChange) {
	for _, change := range r.changedFields(old, point.Row) {
		changes = append(changes, settingChange{detail: change.String()})
	}
	return append(changes, r.recipeChanges(sweep.Point{Row: old, Concurrency: point.Concurrency}, point)...)
}

// changedFields returns the fields that differ between two rows, except an image that is only respelt or pinned.
func (r *rowComparer) changedFields(old, row *sweep.Row) []FieldChange {
	pair := [2]*sweep.Row{old, row}
	if _, ok := r.fields[pair]; !ok {
		r.fields[pair] = slices.DeleteFunc(fieldChanges(r.runFields(old), r.runFields(row)), func(change FieldChange) bool {
			return sweep.NamesImage(leafOf(sweep.FieldValue{Name: change.Name}), change.New) && keepsImage(change.Old, change.New)
		})
	}
	return r.fields[pair]
}

// runFields returns a row's fields without metadata, and without its recipe references, since the recipes' content counts instead.
func (r *rowComparer) runFields(row *sweep.Row) map[string]string {
	fields := map[string]string{}
	for _, f := range row.Fields {
		if effect := sweep.LookUpField(f.Name).Effect; effect != sweep.DescribesRun && effect != sweep.NamesRecipe && !slices.Contains(r.ignored, leafOf(f)) {
			fields[f.Name] = f.Value
		}
	}
	return fields
}

// rowMetadata lists the values that the rows give each metadata field.
func rowMetadata(c *sweep.Config) map[string]string {
	values := map[string][]string{}
	for _, row := range c.Rows {
		for _, f := range row.Fields {
			if sweep.LookUpField(f.Name).Effect == sweep.DescribesRun {
				values[f.Name] = append(values[f.Name], f.Value)
			}
		}
	}
	fields := map[string]string{}
	for name, all := range values {
		fields["rows' "+name] = strings.Join(sets.Sorted(all), ", ")
	}
	return fields
}
