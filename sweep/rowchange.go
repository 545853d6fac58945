package sweep

import (
	"fmt"
	"slices"
	"strings"
)

// generational fields were brought in or dropped by a new file format. Stating
// one for the first time, or no longer, changes nothing that runs.
var generational = []string{"gpus-per-worker", "num-nodes", "dram-utilization"}

// A rowComparer finds the points of one config that both sides run, but not in the same way.
type rowComparer struct {
	*Change
	ignored []string
	// concurrenciesChange is set if the rows' concurrencies change. A matching edit of a recipe's is then no second change.
	concurrenciesChange bool

	fields  map[[2]*Row][]settingChange
	recipes map[[2]Recipe][]settingChange
}

// A slot is where a point lies on a config's curves.
type slot struct {
	scenario    Scenario
	topology    string
	concurrency int
}

func slots(c *Config) map[slot][]*Row {
	rows := map[slot][]*Row{}
	for _, point := range c.Points() {
		key := slot{point.Row.Scenario, point.Row.Topology, point.Concurrency}
		rows[key] = append(rows[key], point.Row)
	}
	return rows
}

// retoolings maps each row whose topology was edited, as from TP4 to TP8, to its old version. Such a pair has
// the same concurrencies, at which neither topology runs on the other side. Rows with equal layouts pair first.
func retoolings(old, config *Config) map[*Row]*Row {
	onlyIn := func(c, other *Config) []*Row {
		taken := slots(other)
		return slices.DeleteFunc(slices.Clone(c.Rows), func(row *Row) bool {
			return slices.ContainsFunc(row.Concurrencies, func(n int) bool { return taken[slot{row.Scenario, row.Topology, n}] != nil })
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

func (c *Change) compareRows(change *ConfigChange, retooled map[*Row]*Row) []Effect {
	old, config := change.Old, change.New
	r := rowComparer{Change: c, concurrenciesChange: len(change.Concurrencies) > 0, fields: map[[2]*Row][]settingChange{}, recipes: map[[2]Recipe][]settingChange{}}
	for _, name := range generational {
		if old.states(name) != config.states(name) {
			r.ignored = append(r.ignored, name)
		}
	}
	var effects []Effect
	seen := map[[2]string]bool{}
	add := func(row *Row, setting settingChange, drops bool) {
		if id := [2]string{row.Scenario.Type, setting.detail}; !seen[id] {
			seen[id] = true
			effects = append(effects, Effect{ScenarioType: row.Scenario.Type, Kind: SettingChanged, Detail: setting.detail, At: setting.spanOr(row), Row: row, OnlyDrops: drops})
		}
	}
	before, after := slots(old), slots(config)
	for _, point := range config.Points() {
		row := point.Row
		key := slot{row.Scenario, row.Topology, point.Concurrency}
		olds := before[key]
		if was := retooled[row]; was != nil && was.Layout != row.Layout {
			add(row, settingChange{detail: fmt.Sprintf("%s %s -> %s at the same concurrency", row.Scenario, was.Topology, row.Topology)}, false)
			continue
		} else if was != nil {
			olds = []*Row{was}
		}
		settings := r.unmatched(olds, point)
		for _, setting := range settings {
			add(row, setting, false)
		}
		if len(settings) == 0 && len(after[key]) < len(before[key]) && r.dropsOne(olds, after[key], point.Concurrency) {
			add(row, settingChange{detail: fmt.Sprintf("rows of %s: %d -> %d", point, len(olds), len(after[key]))}, true)
		}
	}
	return effects
}

func (c *Config) states(name string) bool {
	return slices.ContainsFunc(c.Rows, func(row *Row) bool {
		return slices.ContainsFunc(row.fields, func(f field) bool { return f.leaf() == name })
	})
}

func (f field) leaf() string { return f.name[strings.LastIndexByte(f.name, '.')+1:] }

// unmatched says how a point differs from the old rows at its slot. It says nothing if one of them runs the same, or there is none.
func (r *rowComparer) unmatched(olds []*Row, point Point) (fewest []settingChange) {
	for i, old := range olds {
		if changes := r.differences(old, point); i == 0 || len(changes) < len(fewest) {
			fewest = changes
		}
	}
	return fewest
}

func (r *rowComparer) dropsOne(olds, rows []*Row, concurrency int) bool {
	return slices.ContainsFunc(olds, func(old *Row) bool {
		return !slices.ContainsFunc(rows, func(row *Row) bool { return len(r.differences(old, Point{row, concurrency})) == 0 })
	})
}

func (r *rowComparer) differences(old *Row, point Point) []settingChange {
	pair := [2]*Row{old, point.Row}
	if _, ok := r.fields[pair]; !ok {
		r.fields[pair] = nil
		for _, change := range fieldChanges(r.runFields(old), r.runFields(point.Row)) {
			if !namesImage(field{name: change.Name}.leaf(), change.New) || !keepsImage(change.Old, change.New) {
				r.fields[pair] = append(r.fields[pair], settingChange{detail: change.String()})
			}
		}
	}
	return slices.Concat(r.fields[pair], r.recipeChanges(Point{old, point.Concurrency}, point))
}

// runFields returns a row's fields without metadata, and without the pointers to its recipe, whose content counts instead.
func (r *rowComparer) runFields(row *Row) map[string]string {
	fields := map[string]string{}
	for _, f := range row.fields {
		if !f.isMetadata() && !slices.Contains(pointerFields, f.leaf()) && !slices.Contains(r.ignored, f.leaf()) {
			fields[f.name] = f.value
		}
	}
	return fields
}

// isMetadata reports whether the field only describes a run, and does not steer it.
func (f field) isMetadata() bool {
	return strings.HasPrefix(f.name, "router.") || f.name == "kv-p2p-transfer"
}

// rowMetadata lists the values that the rows give each metadata field.
func (c *Config) rowMetadata() map[string]string {
	values := map[string][]string{}
	for _, row := range c.Rows {
		for _, f := range row.fields {
			if f.isMetadata() {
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
