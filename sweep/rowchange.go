package sweep

import (
	"fmt"
	"slices"
	"strings"
)

// generational fields were brought in or dropped by a new file format. Stating
// one for the first time, or no longer, changes nothing that runs.
var generational = []string{"gpus-per-worker", "num-nodes", "dram-utilization"}

// A rowComparer finds the points that both sides run, but not in the same way.
type rowComparer struct {
	*Change
	ignored  []string
	compared map[[2]*Row]string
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

func (c *Change) compareRows(old, config *Config) []Effect {
	r := rowComparer{Change: c, compared: map[[2]*Row]string{}}
	for _, name := range generational {
		if old.states(name) != config.states(name) {
			r.ignored = append(r.ignored, name)
		}
	}
	var effects []Effect
	seen := map[[2]string]bool{}
	before, after := slots(old), slots(config)
	for _, point := range config.Points() {
		row := point.Row
		key := slot{row.Scenario, row.Topology, point.Concurrency}
		if len(before[key]) == 0 {
			continue // a concurrency change
		}
		detail := r.unmatched(before[key], row)
		if detail == "" && len(after[key]) < len(before[key]) && r.dropsOne(before[key], after[key]) {
			detail = fmt.Sprintf("rows of %s: %d -> %d", point, len(before[key]), len(after[key]))
		}
		if id := [2]string{row.Scenario.Type, detail}; detail != "" && !seen[id] {
			seen[id] = true
			effects = append(effects, Effect{row.Scenario.Type, SettingChanged, detail, row.Node.Span().FirstLine()})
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

// unmatched says how row differs from the old rows at its slot, or "" if one of them runs the same.
func (r *rowComparer) unmatched(olds []*Row, row *Row) string {
	if slices.ContainsFunc(olds, func(old *Row) bool { return r.difference(old, row) == "" }) {
		return ""
	}
	return r.difference(olds[0], row)
}

func (r *rowComparer) dropsOne(olds, rows []*Row) bool {
	return slices.ContainsFunc(olds, func(old *Row) bool {
		return !slices.ContainsFunc(rows, func(row *Row) bool { return r.difference(old, row) == "" })
	})
}

func (r *rowComparer) difference(old, row *Row) string {
	pair := [2]*Row{old, row}
	if _, ok := r.compared[pair]; !ok {
		var details []string
		for _, change := range fieldChanges(r.runFields(old), r.runFields(row)) {
			if !namesImage(field{name: change.Name}.leaf(), change.New) || !keepsImage(change.Old, change.New) {
				details = append(details, change.String())
			}
		}
		if detail := r.recipeDifference(old, row); detail != "" {
			details = append(details, detail)
		}
		r.compared[pair] = strings.Join(details, ", ")
	}
	return r.compared[pair]
}

// runFields returns a row's fields without metadata, and without the pointers to its recipe, whose content counts instead.
func (r *rowComparer) runFields(row *Row) map[string]string {
	fields := map[string]string{}
	for _, f := range row.fields {
		if !f.isMetadata() && f.name != "srt-recipe" && f.leaf() != "CONFIG_FILE" && !slices.Contains(r.ignored, f.leaf()) {
			fields[f.name] = f.value
		}
	}
	return fields
}

func (r *Row) benchmarkRecipe() (ref RecipeRef) {
	if i := slices.IndexFunc(r.Recipes, func(ref RecipeRef) bool { return !ref.IsEval() }); i >= 0 {
		ref = r.Recipes[i]
	}
	return ref
}

func (r *rowComparer) recipeDifference(oldRow, row *Row) string {
	old, ref := oldRow.benchmarkRecipe(), row.benchmarkRecipe()
	name := r.Head.inProject(ref.Path)
	samePointer := r.Base.inProject(old.Path) == name && old.Selector == ref.Selector && (name != "" || old.Text == ref.Text)
	if samePointer && !slices.Contains(r.Recipes(), name) || old.Field != ref.Field && ref.Field == "srt-recipe" {
		// The second case is the move to recipe fragments, whose content cannot be compared with what ran before.
		return ""
	}
	before, oldErr := r.Base.Recipes(old)
	after, err := r.Head.Recipes(ref)
	switch readable := oldErr == nil && err == nil; {
	case readable && sameRecipes(before, after), !readable && samePointer:
		return ""
	case samePointer:
		return "recipe " + name + " is edited"
	case old.Text == ref.Text:
		return FieldChange{"recipe", r.Base.inProject(old.Path), name}.String()
	}
	return FieldChange{"recipe", old.Text, ref.Text}.String()
}

// sameRecipes compares the variants that a pointer selects. Of several, a point
// runs just one, so a variant that comes or goes cannot be that of a point that stays.
func sameRecipes(before, after []Recipe) bool {
	if len(before) == 1 && len(after) == 1 {
		return before[0].sameContent(after[0])
	}
	shared := false
	for _, recipe := range after {
		switch {
		case slices.ContainsFunc(before, recipe.sameContent):
			shared = true
		case slices.ContainsFunc(before, func(old Recipe) bool { return old.Name == recipe.Name }):
			return false
		}
	}
	return shared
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
