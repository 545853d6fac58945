package sweep

import (
	"path"
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/internal/support/sets"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// searchesBeforeIndex is how many recipes are looked for in the configs' text. Beyond that, it is faster to parse and index them all.
const searchesBeforeIndex = 24

// RowsUsing returns the rows that point at a recipe file, directly or through symbolic links. The path starts at the repository's root.
func (s *Snapshot) RowsUsing(recipe string) []*Row {
	if s.recipeSearches.Add(1) > searchesBeforeIndex || slices.ContainsFunc(s.LinkedFiles(), IsYAML) {
		return slices.Clone(s.rowsByRecipe()[s.RealPath(recipe)])
	}
	var rows []*Row
	for _, key := range s.keys {
		if !mayPointAt(s.blocks[key], recipe) {
			continue
		}
		for _, row := range s.Config(key).Rows {
			if slices.ContainsFunc(row.Recipes, func(ref RecipeRef) bool { return ref.Path == recipe }) {
				rows = append(rows, row)
			}
		}
	}
	return rows
}

func IsYAML(name string) bool { return path.Ext(name) == ".yaml" || path.Ext(name) == ".yml" }

func (s *Snapshot) indexRowsByRecipe() map[string][]*Row {
	rows := map[string][]*Row{}
	for _, config := range s.Configs(s.keys) {
		for _, row := range config.Rows {
			for _, name := range sets.Distinct(row.Recipes, func(ref RecipeRef) string { return s.RealPath(ref.Path) }) {
				rows[name] = append(rows[name], row)
			}
		}
	}
	return rows
}

// mayPointAt tells from a config's text whether a recipe reference in it can lead to a recipe file, so that few configs are parsed.
func mayPointAt(block *yamldoc.Block, recipe string) bool {
	text := block.Fingerprint()
	if !strings.Contains(text, path.Base(recipe)) {
		return false
	}
	_, rest, inFolder := strings.Cut(recipe, "/srt-slurm-recipes/")
	if !inFolder || strings.Contains(text, rest) {
		return true
	}
	// srt-recipe-dir holds the start of the path, and srt-recipe its end.
	for i, c := range rest {
		if c == '/' && strings.Contains(text, rest[:i]) && strings.Contains(text, rest[i+1:]) {
			return true
		}
	}
	return false
}
