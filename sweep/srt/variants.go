package srt

import (
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/yamldoc"
)

// A File is a recipe file with the shared defaults merged in beneath it.
type File struct {
	err  error
	root yamldoc.Node
	// base is what the variants override. In a file without a baseKey it is the one recipe.
	baseKey, base yamldoc.Node
	// blocks are the override blocks by name, and then the zip blocks.
	blocks []yamldoc.Field
}

func ReadFile(file *yamldoc.Block, defaults yamldoc.Node) *File {
	root := file.Value()
	baseKey, base := root.Field("base")
	switch {
	case file.Broken():
		return &File{err: ErrBrokenRecipe}
	case root.Kind() != yamldoc.Mapping, base.Kind() != yamldoc.Absent && base.Kind() != yamldoc.Mapping:
		return &File{err: ErrNoMapping}
	case base.Kind() == yamldoc.Absent:
		return &File{base: yamldoc.Merge(defaults, root, false)}
	}
	if key, version := root.Field("schema"); version.IsSet() {
		defaults = yamldoc.Merge(defaults, yamldoc.Compose(root, []yamldoc.Field{{Key: key, Value: version}}), false)
	}
	f := &File{root: root, baseKey: baseKey, base: yamldoc.Merge(defaults, base, false)}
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

// Variants returns the recipes that a selector picks. isSetting says that the selector comes from a CONFIG_FILE setting.
func (f *File) Variants(selector string, isSetting bool) ([]Recipe, error) {
	switch plain := !f.baseKey.IsSet(); {
	case f.err != nil:
		return nil, f.err
	case plain && selector == "":
		return []Recipe{{root: f.base}}, nil
	case plain:
		return nil, ErrNoBase
	case selector == "base":
		return []Recipe{{"base", f.base, f.baseKey}}, nil
	case !isSetting && !isSelector(selector):
		// Launchers hand a CONFIG_FILE selector to srt-slurm, which takes more forms than a master's validator.
		return nil, &SelectorError{Selector: selector, Variants: f.names(), Illegal: true}
	}
	pattern, index := splitIndex(selector)
	blocks := f.blocks
	if selector != "" {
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
				recipes = append(recipes, f.zipVariant(block, i, isSetting))
			}
		case index < 0:
			recipes = append(recipes, Recipe{name, yamldoc.Merge(f.base, block.Value, true), block.Key})
		}
	}
	if len(recipes) == 0 && selector != "" {
		return nil, &SelectorError{Selector: selector, Variants: f.names()}
	}
	return recipes, nil
}

func (f *File) blocksMatching(pattern string) []yamldoc.Field {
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
func (f *File) zipVariant(block yamldoc.Field, index int, keepsBase bool) Recipe {
	item := zipItem(block.Value, index)
	if keepsBase {
		item = withoutNulls(item)
	}
	return Recipe{indexed(block.Key.Text(), index), withoutNulls(yamldoc.Merge(f.base, item, true)), block.Key}
}

// names returns the selector of each variant.
func (f *File) names() []string {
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
