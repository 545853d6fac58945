package sweep

import (
	"fmt"
	"slices"
	"strings"
)

// A rowComparer finds the points of one config that both sides run, but not in the same way.
type rowComparer struct {
	*Change
	// ignored are the format-specific fields that only one side states.
	ignored []string
	// concurrenciesChange is set if the rows' concurrencies change. A matching edit of a recipe's is then no second change.
	concurrenciesChange bool

	fields  map[[2]*Row][]FieldChange
	recipes map[[2]Recipe][]settingChange
}

// A pointKey tells the points of a config apart, except those of rows that differ only in their settings.
type pointKey struct {
	scenario    Scenario
	topology    string
	concurrency int
}

func rowsByPoint(c *Config) map[pointKey][]*Row {
	rows := map[pointKey][]*Row{}
	for _, point := range c.Points() {
		key := pointKey{point.Row.Scenario, point.Row.Topology, point.Concurrency}
		rows[key] = append(rows[key], point.Row)
	}
	return rows
}

// editedTopologies maps each row whose topology was edited, as from TP4 to TP8, to its old version. Such a pair has
// the same concurrencies, at which neither topology runs on the other side. Rows with equal layouts pair first.
func editedTopologies(old, config *Config) map[*Row]*Row {
	onlyIn := func(c, other *Config) []*Row {
		taken := rowsByPoint(other)
		return slices.DeleteFunc(slices.Clone(c.Rows), func(row *Row) bool {
			return slices.ContainsFunc(row.Concurrencies, func(n int) bool { return taken[pointKey{row.Scenario, row.Topology, n}] != nil })
		})
	}
	gone, come := onlyIn(old, config), onlyIn(config, old)
	pairs := map[*Row]*Row{}
	for _, anyLayout := range []bool{false, true} {
		for _, row := range come {
			i := slices.IndexFunc(gone, func(was *Row) bool {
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
func (c *Change) compareRows(change *ConfigChange, edited map[*Row]*Row) {
	old, config := change.Old, change.New
	r := rowComparer{Change: c, concurrenciesChange: len(change.Concurrencies) > 0, fields: map[[2]*Row][]FieldChange{}, recipes: map[[2]Recipe][]settingChange{}}
	for _, f := range rowFields {
		if f.formatSpecific && old.states(f.name) != config.states(f.name) {
			r.ignored = append(r.ignored, f.name)
		}
	}
	type said struct {
		list                 *[]Effect
		scenarioType, detail string
	}
	seen := map[said]bool{}
	add := func(list *[]Effect, row *Row, drops bool, settings ...settingChange) {
		for _, setting := range settings {
			if id := (said{list, row.Scenario.Type, setting.detail}); !seen[id] {
				seen[id] = true
				*list = append(*list, Effect{ScenarioType: row.Scenario.Type, Kind: SettingChanged, Detail: setting.detail, At: setting.spanOr(row), Row: row, OnlyDrops: drops})
			}
		}
	}
	before, after := rowsByPoint(old), rowsByPoint(config)
	for _, point := range config.Points() {
		row, was := point.Row, edited[point.Row]
		key := pointKey{row.Scenario, row.Topology, point.Concurrency}
		olds := before[key]
		if was != nil {
			olds = []*Row{was}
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

func (c *Config) states(name string) bool {
	return slices.ContainsFunc(c.Rows, func(row *Row) bool {
		return slices.ContainsFunc(row.fields, func(f field) bool { return f.leaf() == name })
	})
}

func (f field) leaf() string { return f.name[strings.LastIndexByte(f.name, '.')+1:] }

// fewestDifferences says how a point differs from the old rows with its key. It says nothing if one of them runs the same, or there is none.
func (r *rowComparer) fewestDifferences(olds []*Row, point Point) (fewest []settingChange, nearest *Row) {
	for i, old := range olds {
		if changes := r.differences(old, point); i == 0 || len(changes) < len(fewest) {
			fewest, nearest = changes, old
		}
	}
	return fewest, nearest
}

func (r *rowComparer) dropsOne(olds, rows []*Row, concurrency int) bool {
	return slices.ContainsFunc(olds, func(old *Row) bool {
		return !slices.ContainsFunc(rows, func(row *Row) bool { return len(r.differences(old, Point{row, concurrency})) == 0 })
	})
}

func (r *rowComparer) differences(old *Row, point Point) (changes []settingChange) {
	for _, change := range r.changedFields(old, point.Row) {
		changes = append(changes, settingChange{detail: change.String()})
	}
	return append(changes, r.recipeChanges(Point{old, point.Concurrency}, point)...)
}

// changedFields returns the fields that differ between two rows, except an image that is only respelt or pinned.
func (r *rowComparer) changedFields(old, row *Row) []FieldChange {
	pair := [2]*Row{old, row}
	if _, ok := r.fields[pair]; !ok {
		r.fields[pair] = slices.DeleteFunc(fieldChanges(r.runFields(old), r.runFields(row)), func(change FieldChange) bool {
			return namesImage(field{name: change.Name}.leaf(), change.New) && keepsImage(change.Old, change.New)
		})
	}
	return r.fields[pair]
}

// runFields returns a row's fields without metadata, and without its recipe references, since the recipes' content counts instead.
func (r *rowComparer) runFields(row *Row) map[string]string {
	fields := map[string]string{}
	for _, f := range row.fields {
		if effect := lookUpField(f.name).effect; effect != describesRun && effect != namesRecipe && !slices.Contains(r.ignored, f.leaf()) {
			fields[f.name] = f.value
		}
	}
	return fields
}

// rowMetadata lists the values that the rows give each metadata field.
func (c *Config) rowMetadata() map[string]string {
	values := map[string][]string{}
	for _, row := range c.Rows {
		for _, f := range row.fields {
			if lookUpField(f.name).effect == describesRun {
				values[f.name] = append(values[f.name], f.value)
			}
		}
	}
	fields := map[string]string{}
	for name, all := range values {
		fields["rows' "+name] = strings.Join(sortedSet(all), ", ")
	}
	return fields
}
