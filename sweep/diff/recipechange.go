package diff

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/internal/support/wording"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/sweep/srt"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// A settingChange is one difference in how a point runs, with its position at the head.
type settingChange struct {
	detail string
	at     yamldoc.Span // the changed value's place in the recipe; zero if the change is reported at the row
}

// recipeRef returns the row's recipe reference for evals, or for the benchmark.
func recipeRef(r *sweep.Row, eval bool) sweep.RecipeRef {
	for _, own := range []bool{eval, false} {
		for _, ref := range slices.Backward(r.Recipes) {
			if ref.IsEval() == own {
				return ref
			}
		}
	}
	return sweep.RecipeRef{}
}

// recipesAt returns the recipes that a reference selects for a point. Only a CONFIG_FILE reference can select more than one recipe.
func recipesAt(p sweep.Point, ref sweep.RecipeRef) (recipes []srt.Recipe) {
	for _, b := range p.Row.Bindings() {
		if b.Ref == ref && b.Recipe.Node().IsSet() && slices.Contains(b.Concurrencies, p.Concurrency) {
			recipes = append(recipes, b.Recipe)
		}
	}
	return recipes
}

// recipeChanges compares the bound recipes of one point on both sides, for the benchmark and for evals.
func (r *rowComparer) recipeChanges(old, point sweep.Point) []settingChange {
	changes := r.referenceChanges(old, point, false)
	hasEvalRecipe := recipeRef(old.Row, true).IsEval() || recipeRef(point.Row, true).IsEval()
	if len(changes) == 0 && hasEvalRecipe {
		for _, change := range r.referenceChanges(old, point, true) {
			changes = append(changes, settingChange{"eval " + change.detail, change.at})
		}
	}
	return changes
}

func (r *rowComparer) referenceChanges(oldPoint, point sweep.Point, eval bool) []settingChange {
	old := recipeRef(oldPoint.Row, eval)
	ref := recipeRef(point.Row, eval)
	name := r.Head.InProject(ref.Path)
	sameFile := r.Base.InProject(old.Path) == name
	if name == "" { // a reference that leads outside the project has no path, so compare its text
		sameFile = sameFile && old.Text == ref.Text
	}
	sameReference := sameFile && old.Selector == ref.Selector
	switch {
	case sameReference && !r.changesFile(ref.Path) && !slices.ContainsFunc(point.Row.DefaultsPaths(ref), r.changesFile):
		return nil
	case ref.IsFragment() && !old.IsFragment():
		return nil // the row moved to srt-recipe-dir, whose partial recipes cannot be compared with the old recipe
	}
	before := recipesAt(oldPoint, old)
	after := recipesAt(point, ref)
	changes := r.variantChanges(before, after, point.Row, ref)
	readable := len(before) > 0 && len(after) > 0
	switch {
	case readable && sameFile, readable && len(changes) == 0:
		return changes
	case sameReference:
		return nil
	case old.Text == ref.Text:
		return []settingChange{{FieldChange{"recipe", r.Base.InProject(old.Path), name}.String(), ref.At}}
	}
	return []settingChange{{FieldChange{"recipe", shortReference(old), shortReference(ref)}.String(), ref.At}}
}

func shortReference(ref sweep.RecipeRef) string {
	return ref.Text[strings.LastIndexByte(ref.Text, '/')+1:]
}

// variantChanges compares the variants that a point runs. If a CONFIG_FILE picks several, the variants are paired by content or name.
// An added or removed variant is not reported here, because it belongs to an added or removed concurrency.
func (r *rowComparer) variantChanges(before, after []srt.Recipe, row *sweep.Row, ref sweep.RecipeRef) []settingChange {
	var unpaired []settingChange
	paired := false
	for _, recipe := range after {
		var changes []settingChange
		named := false
		for _, old := range before {
			found := r.contentChanges(old, recipe, row, ref)
			if len(found) == 0 {
				changes = nil
				named = false
				paired = true
				break
			}
			if changes == nil || old.Name == recipe.Name {
				changes = found
				named = old.Name == recipe.Name
			}
		}
		if named {
			return changes
		}
		unpaired = append(unpaired, changes...)
	}
	if paired {
		return nil
	}
	return unpaired
}

func (r *rowComparer) contentChanges(old, recipe srt.Recipe, row *sweep.Row, ref sweep.RecipeRef) []settingChange {
	pair := [2]srt.Recipe{old, recipe}
	if changes, ok := r.recipes[pair]; ok {
		return changes
	}
	var changes []settingChange
	diffNodes(nil, old.Node(), recipe.Node(), func(steps []string, before, after yamldoc.Node) {
		isSameImage := slices.Equal(steps, containerPath) && keepsImage(before.Text(), after.Text())
		if isSameImage || r.isIgnored(steps, row, ref) {
			return
		}
		change := valueChange(shortName(steps), before, after)
		detail := r.source(ref, before, after) + " " + change.String()
		changes = append(changes, settingChange{detail, recipe.SpanOf(steps...)})
	})
	r.recipes[pair] = changes
	return changes
}

func valueChange(name string, before, after yamldoc.Node) FieldChange {
	const longest = 40
	old := before.Plain()
	value := after.Plain()
	if old == value { // only the value's type changed, as from 8 to "8"
		old = before.Canonical()
		value = after.Canonical()
	}
	return FieldChange{name, wording.Clip(old, longest), wording.Clip(value, longest)}
}

// source names the file in which a value was edited: the shared defaults, unless the recipe sets the value on either side.
func (r *rowComparer) source(ref sweep.RecipeRef, before, after yamldoc.Node) string {
	inDefaults := func(side *sweep.Snapshot, file *yamldoc.File) bool {
		return file == nil || path.Dir(side.InProject(file.Path)) == srt.DefaultsFolder
	}
	old := before.Span().File
	file := after.Span().File
	if edited := cmp.Or(file, old); edited != nil && inDefaults(r.Base, old) && inDefaults(r.Head, file) {
		return "defaults " + path.Base(edited.Path)
	}
	return "recipe " + path.Base(ref.Path)
}

var containerPath = []string{"model", "container"}

// isIgnored reports whether a recipe's field cannot affect results: the field only names or selects the run, or the row overrides the field.
func (r *rowComparer) isIgnored(steps []string, row *sweep.Row, ref sweep.RecipeRef) bool {
	name := strings.Join(steps, ".")
	switch {
	case name == "name", steps[0] == "identity":
		return true
	case name == "benchmark.concurrencies":
		return r.concurrenciesChange
	case !ref.IsFragment():
		return false
	case row.Config.Multinode:
	case name == "benchmark.env.CONC", name == "benchmark.env.KV_OFFLOADING", name == "roles.agg.nodes":
		return true
	}
	if len(steps) != 3 || steps[0] != "roles" {
		return false
	}
	isWorkerSize := steps[2] == "workers" || steps[2] == "gpus"
	return isWorkerSize && slices.ContainsFunc(row.Servers(), func(s sweep.Server) bool { return s.GPUsPerWorker > 0 })
}

// shortName shortens a recipe field's path for a message. It keeps the last key, and puts before it the role
// (prefill or decode) or, if the last key is a single word, the parent key.
func shortName(steps []string) string {
	last := steps[len(steps)-1]
	for _, step := range steps[:len(steps)-1] {
		if role, _, _ := strings.Cut(step, "_"); role == srt.Prefill || role == srt.Decode {
			return role + "." + last
		}
	}
	if len(steps) > 1 && !strings.ContainsAny(last, "-_") && last != strings.ToUpper(last) {
		return steps[len(steps)-2] + "." + last
	}
	return last
}

// diffNodes calls visit for each field, at any depth, whose value differs between two mappings. An empty mapping equals an absent mapping.
func diffNodes(steps []string, before, after yamldoc.Node, visit func(steps []string, before, after yamldoc.Node)) {
	isSection := func(n yamldoc.Node) bool { return n.Kind() == yamldoc.Mapping || n.Kind() == yamldoc.Absent }
	if !isSection(before) || !isSection(after) {
		sameScalar := before.Kind() == after.Kind() && before.Kind() < yamldoc.List && before.Text() == after.Text()
		if !sameScalar && before.Canonical() != after.Canonical() {
			visit(steps, before, after)
		}
		return
	}
	olds := make(map[string]yamldoc.Node, before.Len())
	for key, value := range before.Fields() {
		olds[key.Text()] = value
	}
	for key, value := range after.Fields() {
		diffNodes(append(steps, key.Text()), olds[key.Text()], value, visit)
		delete(olds, key.Text())
	}
	for key, value := range before.Fields() {
		if _, gone := olds[key.Text()]; gone {
			diffNodes(append(steps, key.Text()), value, yamldoc.Node{}, visit)
		}
	}
}

func (s settingChange) spanOr(row *sweep.Row) yamldoc.Span {
	return cmp.Or(s.at, row.Node.Span().FirstLine())
}
