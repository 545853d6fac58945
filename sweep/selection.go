package sweep

import (
	"slices"

	"github.com/sweeplint/sweeplint/internal/support/memo"
	"github.com/sweeplint/sweeplint/sweep/srt"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// A selection is the variants that a selector picks from a recipe file, or the error. Rows with the same recipe reference share a selection.
type selection struct {
	recipes []srt.Recipe
	err     error
	// matchers caches the comparison of the variants with each kind of single-node row.
	matchers memo.Map[srt.RowNeeds, *srt.Matcher]
}

type selectionKey struct {
	file     recipeFileKey
	selector string
	// isSetting is set for a CONFIG_FILE reference, whose selector follows srt-slurm's rules and not upstream's stricter rules.
	isSetting bool
}

type recipeFileKey struct {
	path     string
	defaults yamldoc.Node
}

func (s *Snapshot) selectVariants(ref RecipeRef, defaults yamldoc.Node) *selection {
	if ref.Path == "" || s.File(ref.Path) == nil {
		return &selection{err: srt.ErrNoRecipeFile}
	}
	key := recipeFileKey{ref.Path, defaults}
	return s.selections.Get(selectionKey{key, ref.Selector, ref.IsSetting()}, func() *selection {
		file := s.recipeFiles.Get(key, func() *srt.File { return srt.ReadFile(s.File(s.RealPath(ref.Path)).Whole(), defaults) })
		recipes, err := file.Variants(ref.Selector, ref.IsSetting())
		return &selection{recipes: recipes, err: err}
	})
}

// Recipes returns the variants that a recipe reference selects, without shared defaults. A reference without a selector selects all variants.
func (s *Snapshot) Recipes(ref RecipeRef) ([]srt.Recipe, error) {
	picked := s.selectVariants(ref, yamldoc.Node{})
	if picked.err == nil && len(picked.recipes) == 0 {
		ref.Selector = "base"
		picked = s.selectVariants(ref, yamldoc.Node{})
	}
	return slices.Clone(picked.recipes), picked.err
}
