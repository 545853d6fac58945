package srt

import (
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/yamldoc"
)

// A File is a recipe file, merged with the shared defaults. The file's own values override the defaults.
type File struct {
	err  error
	root yamldoc.Node
	// base is the block that the variants override. In a file without a base key, base is the file's only recipe.
	baseKey, base yamldoc.Node
	// blocks are the override blocks and then the zip blocks, sorted by name.
	blocks []yamldoc.Field
}

// ReadFile reads a recipe file and merges it with the shared defaults, which may be absent. File.Variants returns any error.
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

// Variants returns the recipes that a selector picks. isSetting is true if the selector comes from a CONFIG_FILE setting.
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
		// A CONFIG_FILE selector goes straight to srt-slurm, which accepts more forms than upstream's validator of masters.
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
			end := length
			if index >= 0 && index < length {
				end = index + 1
			}
			for i := max(index, 0); i < end; i++ {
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

// zipVariant merges the base with the item at an index of each of a zip block's lists. A null deletes the base's value,
// unless keepsBase is set: under CONFIG_FILE, srt-slurm merges the result with the base a second time.
func (f *File) zipVariant(block yamldoc.Field, index int, keepsBase bool) Recipe {
	item := zipItem(block.Value, index)
	if keepsBase {
		item = withoutNulls(item)
	}
	merged := withoutNulls(yamldoc.Merge(f.base, item, true))
	return Recipe{indexed(block.Key.Text(), index), merged, block.Key}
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
