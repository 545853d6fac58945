package recipeunused

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/internal/support/wording"
	"github.com/sweeplint/sweeplint/lint"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/sweep/diff"
	"github.com/sweeplint/sweeplint/sweep/srt"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// reportVariants reports the new variants of a recipe file that no row selects, once for each override block.
func reportVariants(pass *lint.Pass, change *diff.Change, file *yamldoc.File, rows []*sweep.Row) {
	isActive := func(row *sweep.Row) bool { return isSweptOrChanged(change, row.Config.Key) }
	if !strings.Contains(file.Text, "override_") || !slices.ContainsFunc(rows, isActive) {
		return
	}
	used, known := selected(change.Head, file, rows)
	all := variantsOf(change.Head, file)
	unused := slices.DeleteFunc(slices.Clone(all), func(variant srt.Recipe) bool { return used[variant.Name] })
	if !known || len(unused) == 0 {
		return
	}
	var before []srt.Recipe
	if old := change.BaseFile(file); old != nil {
		if old.Whole().Broken() {
			return // the base's recipe does not parse, so its variants are unknown
		}
		before = variantsOf(change.Base, old)
	}
	unused = added(unused, all, before)
	for len(unused) > 0 {
		first := unused[0]
		var names []string
		for len(unused) > 0 && blockOf(unused[0]) == blockOf(first) {
			names = append(names, unused[0].Name)
			unused = unused[1:]
		}
		problem := lint.Problem{
			At:      first.Span(),
			Key:     rows[0].Config.Key,
			Help:    "add a row that selects it, or delete it",
			Message: fmt.Sprintf("no row selects the new variant %s of %s, so it never runs", first.Name, path.Base(file.Path)),
		}
		if len(names) > 1 {
			problem.Message = fmt.Sprintf("no row selects the new variants %s of %s, so they never run",
				wording.And(wording.Few(names, 4)), path.Base(file.Path))
			problem.Help = "add rows that select them, or delete them"
		} else if concurrency := first.Get("benchmark", "env", "CONC").Text(); concurrency != "" {
			problem.Help = fmt.Sprintf("it is written for concurrency %s; add that point to a row of %s that fits it, or delete it",
				concurrency, problem.Key)
		}
		pass.Report(problem)
	}
}

// isSweptOrChanged reports whether the change sweeps or alters a config. If not, a new variant in the config's recipe is
// harmless: no sweep starts that a reviewer could mistake for a test of the variant.
func isSweptOrChanged(change *diff.Change, key string) bool {
	config := change.Config(key)
	isChanged := config != nil && config.Differs()
	return isChanged || len(change.Changelog().Coverage().Naming(key)) > 0
}

// selected returns the names of a recipe file's variants that rows run.
// The names are unknown if a row's selector fails, which recipe-variant reports.
func selected(head *sweep.Snapshot, file *yamldoc.File, rows []*sweep.Row) (names map[string]bool, known bool) {
	names = map[string]bool{"": true, "base": true}
	for _, row := range rows {
		if row.Config.Malformed {
			return nil, false
		}
		for _, binding := range row.Bindings() {
			if head.RealPath(binding.Ref.Path) != head.RealPath(file.Path) {
				continue
			}
			// If no variant fits a point, the nearest variant counts as selected.
			if _, misfit := errors.AsType[*srt.FitError](binding.Err); binding.Err != nil && !misfit {
				return nil, false
			}
			names[binding.Recipe.Name] = true
		}
	}
	return names, true
}

func variantsOf(side *sweep.Snapshot, file *yamldoc.File) []srt.Recipe {
	variants, _ := side.Recipes(sweep.RecipeRef{Path: file.Path}) // other rules report a recipe file whose variants cannot be read
	return variants
}

// added returns the unused variants that are new. A renamed variant is not new, and an old zip block has new variants only
// if the block grows. A new zip block is a grid from which rows pick points, so the block counts only if rows pick none.
func added(unused, all, old []srt.Recipe) []srt.Recipe {
	size := blockSizes(all)
	oldSize := blockSizes(old)
	left := blockSizes(unused)
	unused = slices.DeleteFunc(unused, func(variant srt.Recipe) bool {
		block := blockOf(variant)
		isPartlyUsedNewBlock := oldSize[block] == 0 && left[block] < size[block]
		return size[block] <= oldSize[block] || isPartlyUsedNewBlock
	})
	if len(unused) == 0 {
		return nil
	}
	oldContent := map[string]bool{}
	for _, variant := range old {
		oldContent[variant.Node().Canonical()] = true
	}
	return slices.DeleteFunc(unused, func(variant srt.Recipe) bool { return oldContent[variant.Node().Canonical()] })
}

// blockSizes counts the variants of each override block of a recipe.
func blockSizes(variants []srt.Recipe) map[string]int {
	sizes := map[string]int{}
	for _, variant := range variants {
		sizes[blockOf(variant)]++
	}
	return sizes
}

// blockOf returns a variant's name without its index in a zip block.
func blockOf(variant srt.Recipe) string {
	block, _, _ := strings.Cut(variant.Name, "[")
	return block
}
