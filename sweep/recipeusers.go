package sweep

import (
	"path"
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/internal/support/sets"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// searchesBeforeIndex is how often RowsUsing searches the configs' text for a recipe. After that, parsing and indexing all configs is faster.
const searchesBeforeIndex = 24

// RowsUsing returns the rows that refer to a recipe file, directly or through symbolic links. The path starts at the repository's root.
func (s *Snapshot) RowsUsing(recipe string) []*Row {
	if s.recipeSearches.Add(1) > searchesBeforeIndex || slices.ContainsFunc(s.linkedFiles(), yamldoc.IsYAML) {
		return slices.Clone(s.rowsByRecipe()[s.RealPath(recipe)])
	}
	var rows []*Row
	for _, key := range s.keys {
		if !mayReferTo(s.blocks[key], recipe) {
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

// mayReferTo reports, from a config's text alone, whether the config may refer to a recipe file. Most configs then need no parse.
func mayReferTo(block *yamldoc.Block, recipe string) bool {
	text := block.Fingerprint()
	if !strings.Contains(text, path.Base(recipe)) {
		return false
	}
	_, rest, inFolder := strings.Cut(recipe, "/srt-slurm-recipes/")
	if !inFolder || strings.Contains(text, rest) {
		return true
	}
	// A recipe's path may be split between the config's srt-recipe-dir and the row's srt-recipe.
	for i, c := range rest {
		if c == '/' && strings.Contains(text, rest[:i]) && strings.Contains(text, rest[i+1:]) {
			return true
		}
	}
	return false
}
