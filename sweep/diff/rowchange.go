package diff

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/internal/support/sets"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/sweep/srt"
)

// A rowComparer finds the changed settings of the points that a config has on both sides.
type rowComparer struct {
	*Change
	// ignored are the format-specific fields that only one side uses.
	ignored []string
	// concurrenciesChange is set if the rows' concurrencies change. An edit of a recipe's concurrencies is then not reported as well.
	concurrenciesChange bool

	fields  map[[2]*sweep.Row][]FieldChange
	recipes map[[2]srt.Recipe][]settingChange
}

// A pointKey identifies a point of a config. Points of rows that differ only in other settings have the same key.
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

// editedTopologies maps each row whose topology was edited, as from TP4 to TP8, to its old version. The two versions have
// the same concurrencies, and neither version's points exist on the other side. Rows with equal layouts are paired first.
func editedTopologies(old, config *sweep.Config) map[*sweep.Row]*sweep.Row {
	onlyIn := func(c, other *sweep.Config) []*sweep.Row {
		taken := rowsByPoint(other)
		return slices.DeleteFunc(slices.Clone(c.Rows), func(row *sweep.Row) bool {
			isTaken := func(concurrency int) bool { return taken[pointKey{row.Scenario, row.Topology, concurrency}] != nil }
			return slices.ContainsFunc(row.Concurrencies, isTaken)
		})
	}
	removed := onlyIn(old, config)
	added := onlyIn(config, old)
	pairs := map[*sweep.Row]*sweep.Row{}
	for _, anyLayout := range []bool{false, true} {
		for _, row := range added {
			i := slices.IndexFunc(removed, func(was *sweep.Row) bool {
				layoutFits := anyLayout || was.Layout == row.Layout
				return layoutFits && was.Scenario == row.Scenario && slices.Equal(was.Concurrencies, row.Concurrencies)
			})
			if i >= 0 && pairs[row] == nil {
				pairs[row] = removed[i]
				removed = slices.Delete(removed, i, i+1)
			}
		}
	}
	return pairs
}

// compareRows adds the effects and the corrections of the points that both sides run.
func (c *Change) compareRows(change *ConfigChange, edited map[*sweep.Row]*sweep.Row) {
	old := change.Old
	config := change.New
	r := rowComparer{
		Change:              c,
		concurrenciesChange: len(change.Concurrencies) > 0,
		fields:              map[[2]*sweep.Row][]FieldChange{},
		recipes:             map[[2]srt.Recipe][]settingChange{},
	}
	for _, name := range sweep.FormatSpecificFields() {
		if usesField(old, name) != usesField(config, name) {
			r.ignored = append(r.ignored, name)
		}
	}
	var effects, corrections effectList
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
			corrections.add(row, false, corrected...)
		case was != nil && was.Layout != row.Layout:
			detail := fmt.Sprintf("%s %s -> %s at the same concurrency", row.Scenario, was.Topology, row.Topology)
			effects.add(row, false, settingChange{detail: detail})
		case len(settings) > 0:
			effects.add(row, false, settings...)
		case len(after[key]) < len(before[key]) && r.dropsRow(olds, after[key], point.Concurrency):
			detail := fmt.Sprintf("rows of %s: %d -> %d", point, len(olds), len(after[key]))
			effects.add(row, true, settingChange{detail: detail})
		}
	}
	change.Effects = append(change.Effects, effects.items...)
	change.Corrections = corrections.items
}

// An effectList collects changed settings as effects, each once for a scenario type.
type effectList struct {
	items []Effect
	seen  map[effectKey]bool
}

type effectKey struct{ scenarioType, detail string }

func (l *effectList) add(row *sweep.Row, onlyDrops bool, settings ...settingChange) {
	if l.seen == nil {
		l.seen = map[effectKey]bool{}
	}
	for _, setting := range settings {
		key := effectKey{row.Scenario.Type, setting.detail}
		if l.seen[key] {
			continue
		}
		l.seen[key] = true
		l.items = append(l.items, Effect{
			ScenarioType: row.Scenario.Type,
			Kind:         SettingChanged,
			Detail:       setting.detail,
			At:           setting.spanOr(row),
			Row:          row,
			OnlyDrops:    onlyDrops,
		})
	}
}

func usesField(c *sweep.Config, name string) bool {
	return slices.ContainsFunc(c.Rows, func(row *sweep.Row) bool {
		return slices.ContainsFunc(row.Fields, func(f sweep.FieldValue) bool { return lastName(f.Name) == name })
	})
}

// lastName returns the last part of a dotted field name, such as tp for prefill.tp.
func lastName(field string) string { return field[strings.LastIndexByte(field, '.')+1:] }

// fewestDifferences returns a point's differences from the nearest of the old rows, and that row.
// There are no differences if an old row runs the same, or if there is no old row.
func (r *rowComparer) fewestDifferences(olds []*sweep.Row, point sweep.Point) (fewest []settingChange, nearest *sweep.Row) {
	for i, old := range olds {
		if changes := r.differences(old, point); i == 0 || len(changes) < len(fewest) {
			fewest = changes
			nearest = old
		}
	}
	return fewest, nearest
}

// dropsRow reports whether any old row has no equal among the new rows at a concurrency.
func (r *rowComparer) dropsRow(olds, rows []*sweep.Row, concurrency int) bool {
	for _, old := range olds {
		runsSame := func(row *sweep.Row) bool {
			return len(r.differences(old, sweep.Point{Row: row, Concurrency: concurrency})) == 0
		}
		if !slices.ContainsFunc(rows, runsSame) {
			return true
		}
	}
	return false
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
			return sweep.IsImageSetting(lastName(change.Name), change.New) && keepsImage(change.Old, change.New)
		})
	}
	return r.fields[pair]
}

// runFields returns the fields that decide what a row runs. It leaves out metadata, and also recipe references, whose recipes are compared by content.
func (r *rowComparer) runFields(row *sweep.Row) map[string]string {
	fields := map[string]string{}
	for _, f := range row.Fields {
		effect := sweep.EffectOf(f.Name)
		affectsRun := effect != sweep.DescribesRun && effect != sweep.NamesRecipe
		if affectsRun && !slices.Contains(r.ignored, lastName(f.Name)) {
			fields[f.Name] = f.Value
		}
	}
	return fields
}

// rowMetadata returns, for each metadata field, the values that a config's rows have.
func rowMetadata(c *sweep.Config) map[string]string {
	values := map[string][]string{}
	for _, row := range c.Rows {
		for _, f := range row.Fields {
			if sweep.EffectOf(f.Name) == sweep.DescribesRun {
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
