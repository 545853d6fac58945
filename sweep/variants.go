package sweep

import (
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/internal/support/memo"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// A selection is the variants that a selector picks, or why it picks none. Rows with the same recipe reference share it.
type selection struct {
	recipes []Recipe
	err     error
	// matches holds how the variants compare with each kind of single-node row.
	matches memo.Map[rowNeeds, *matches]
}

type selectionKey struct {
	file     recipeFileKey
	selector string
	// isSetting is set for a CONFIG_FILE, which srt-slurm reads by other rules than a master's validator.
	isSetting bool
}

type recipeFileKey struct {
	path     string
	defaults Node
}

func (s *Snapshot) selectVariants(ref RecipeRef, defaults Node) *selection {
	if ref.Path == "" || s.File(ref.Path) == nil {
		return &selection{err: ErrNoRecipeFile}
	}
	key := recipeFileKey{ref.Path, defaults}
	return s.selections.Get(selectionKey{key, ref.Selector, ref.IsSetting()}, func() *selection {
		file := s.recipeFiles.Get(key, func() *recipeFile { return readRecipeFile(s.File(s.RealPath(ref.Path)).Whole(), defaults) })
		recipes, err := file.variants(ref)
		return &selection{recipes: recipes, err: err}
	})
}

// A recipeFile is a recipe file with the shared defaults merged in beneath it.
type recipeFile struct {
	err  error
	root Node
	// base is what the variants override. In a file without a baseKey it is the one recipe.
	baseKey, base Node
	// blocks are the override blocks by name, and then the zip blocks.
	blocks []yamldoc.Field
}

func readRecipeFile(file *Block, defaults Node) *recipeFile {
	root := file.Value()
	baseKey, base := root.Field("base")
	switch {
	case file.Broken():
		return &recipeFile{err: ErrBrokenRecipe}
	case root.Kind() != yamldoc.Mapping, base.Kind() != yamldoc.Absent && base.Kind() != yamldoc.Mapping:
		return &recipeFile{err: ErrNoMapping}
	case base.Kind() == yamldoc.Absent:
		return &recipeFile{base: yamldoc.Merge(defaults, root, false)}
	}
	if key, version := root.Field("schema"); version.IsSet() {
		defaults = yamldoc.Merge(defaults, yamldoc.Compose(root, []yamldoc.Field{{Key: key, Value: version}}), false)
	}
	f := &recipeFile{root: root, baseKey: baseKey, base: yamldoc.Merge(defaults, base, false)}
	for key, value := range root.Fields() {
		if isVariantBlock(key.Text()) {
			f.blocks = append(f.blocks, yamldoc.Field{Key: key, Value: value})
		}
	}
	slices.SortFunc(f.blocks, func(a, b yamldoc.Field) int { return strings.Compare(a.Key.Text(), b.Key.Text()) })
	return f
}

func isVariantBlock(name string) bool {
	return strings.HasPrefix(name, overridePrefix) || strings.HasPrefix(name, zipPrefix)
}

func (f *recipeFile) variants(ref RecipeRef) ([]Recipe, error) {
	switch plain := !f.baseKey.IsSet(); {
	case f.err != nil:
		return nil, f.err
	case plain && ref.Selector == "":
		return []Recipe{{root: f.base}}, nil
	case plain:
		return nil, ErrNoBase
	case ref.Selector == "base":
		return []Recipe{{"base", f.base, f.baseKey}}, nil
	case !ref.IsSetting() && !isSelector(ref.Selector):
		// Launchers hand a CONFIG_FILE selector to srt-slurm, which takes more forms than a master's validator.
		return nil, &SelectorError{Selector: ref.Selector, Variants: f.names(), Illegal: true}
	}
	pattern, index := splitIndex(ref.Selector)
	blocks := f.blocks
	if ref.Selector != "" {
		blocks = f.blocksMatching(pattern)
	}
	var recipes []Recipe
	for _, block := range blocks {
		switch name := block.Key.Text(); {
		case block.Value.Kind() != yamldoc.Mapping:
			return nil, ErrNoMapping
		case strings.HasPrefix(name, zipPrefix):
			length, err := zipLength(block)
			if err != nil {
				return nil, err
			}
			for i := max(index, 0); i < length && (index < 0 || i == index); i++ {
				recipes = append(recipes, f.zipVariant(block, i, ref.IsSetting()))
			}
		case index < 0:
			recipes = append(recipes, Recipe{name, yamldoc.Merge(f.base, block.Value, true), block.Key})
		}
	}
	if len(recipes) == 0 && ref.Selector != "" {
		return nil, &SelectorError{Selector: ref.Selector, Variants: f.names()}
	}
	return recipes, nil
}

func (f *recipeFile) blocksMatching(pattern string) []yamldoc.Field {
	if strings.ContainsAny(pattern, "*?") {
		return slices.DeleteFunc(slices.Clone(f.blocks), func(block yamldoc.Field) bool { return !matchesBlock(pattern, block.Key.Text()) })
	}
	if key, value := f.root.Field(pattern); isVariantBlock(key.Text()) {
		return []yamldoc.Field{{Key: key, Value: value}}
	}
	return nil
}

// zipVariant lays one item of each of a zip block's lists over the base. A null deletes the base's value,
// except where keepsBase is set: under CONFIG_FILE, srt-slurm merges the result over the base once more.
func (f *recipeFile) zipVariant(block yamldoc.Field, index int, keepsBase bool) Recipe {
	item := zipItem(block.Value, index)
	if keepsBase {
		item = withoutNulls(item)
	}
	return Recipe{indexed(block.Key.Text(), index), withoutNulls(yamldoc.Merge(f.base, item, true)), block.Key}
}

// names returns the selector of each variant.
func (f *recipeFile) names() []string {
	var names []string
	for _, block := range f.blocks {
		if !strings.HasPrefix(block.Key.Text(), zipPrefix) {
			names = append(names, block.Key.Text())
			continue
		}
		length, _ := zipLength(block)
		for i := range length {
			names = append(names, indexed(block.Key.Text(), i))
		}
	}
	return names
}
