package sweep

import (
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/sweeplint/sweeplint/yamldoc"
)

// A RecipeRef is a row's pointer to a recipe file, and to a variant in it.
type RecipeRef struct {
	// Field is srt-recipe, eval-srt-recipe, CONFIG_FILE or EVAL_CONFIG_FILE.
	Field string
	Text  string // as written
	At    Span
	// Path is relative to the repository's root. It is empty if Text leads outside the project.
	Path     string
	Selector string
}

// IsSetting reports whether the pointer is a CONFIG_FILE setting, whose recipe may live in another repository.
func (r RecipeRef) IsSetting() bool { return strings.HasSuffix(r.Field, "CONFIG_FILE") }

// IsEval reports whether the recipe serves evals and not the benchmark.
func (r RecipeRef) IsEval() bool { return strings.HasPrefix(strings.ToLower(r.Field), "eval") }

func recipeRefs(c *Config, row *Row) []RecipeRef {
	var refs []RecipeRef
	add := func(field, text string, at Span, dir, prefix string) {
		file, selector, _ := strings.Cut(strings.TrimPrefix(text, prefix), ":")
		ref := RecipeRef{Field: field, Text: text, At: at, Selector: selector}
		if name := path.Join(dir, file); insideRepo(name) && !path.IsAbs(file) {
			ref.Path = path.Join(c.snapshot.Root, name)
		}
		refs = append(refs, ref)
	}
	for _, field := range []string{"srt-recipe", "eval-srt-recipe"} {
		text, dir := textOf(row.Node.Get(field)), ""
		if c.RecipeDir.Value != "" {
			dir = path.Join(recipeFolder(c.Multinode), c.RecipeDir.Value)
		}
		if text.Value != "" {
			add(field, text.Value, text.Span(), dir, "")
		}
	}
	for _, s := range row.Settings {
		switch {
		case s.Name != "CONFIG_FILE" && s.Name != "EVAL_CONFIG_FILE":
		case strings.HasPrefix(s.Value, "recipes/"):
			add(s.Name, s.Value, s.Span(), recipeFolder(true), "recipes/")
		case strings.Contains(s.Value, "/"):
			add(s.Name, s.Value, s.Span(), "", "")
		default:
			add(s.Name, s.Value, s.Span(), llmdFolder, "")
		}
	}
	return refs
}

const llmdFolder = "benchmarks/multi_node/llm-d-recipes"

func recipeFolder(multinode bool) string {
	if multinode {
		return "benchmarks/multi_node/srt-slurm-recipes"
	}
	return "benchmarks/single_node/srt-slurm-recipes"
}

// A Recipe is one variant of a recipe file: its base with one override laid over it.
type Recipe struct {
	Name string // the selector that picks it; empty for a file without variants

	base, override Node
	index          int // into the override's lists; negative if they are not zipped
}

// ErrNoRecipeFile and ErrBrokenRecipe are reasons for which Recipes fails.
var (
	ErrNoRecipeFile = errors.New("the file does not exist")
	ErrBrokenRecipe = errors.New("the file does not parse")
)

// Recipes returns the variants that ref selects: all of the file's, if it has no selector.
func (s *Snapshot) Recipes(ref RecipeRef) ([]Recipe, error) {
	if ref.Path == "" || s.File(ref.Path) == nil {
		return nil, ErrNoRecipeFile
	}
	block := s.File(ref.Path).Whole()
	if block.Broken() {
		return nil, ErrBrokenRecipe
	}
	root := block.Value()
	base := root.Get("base")
	switch {
	case base.Kind() == yamldoc.Absent && ref.Selector == "":
		return []Recipe{{base: root, index: -1}}, nil
	case base.Kind() == yamldoc.Absent:
		return nil, errors.New("the file has no top-level base, which a selector needs")
	}
	all := variants(root)
	if ref.Selector == "base" || ref.Selector == "" && len(all) == 0 {
		return []Recipe{{Name: "base", base: base, index: -1}}, nil
	}
	selected := slices.DeleteFunc(slices.Clone(all), func(r Recipe) bool {
		group, _, _ := strings.Cut(r.Name, "[")
		return ref.Selector != "" && !Match(ref.Selector, r.Name) && !Match(ref.Selector, group)
	})
	if len(selected) == 0 {
		return nil, &SelectorError{ref.Selector, distinct(all, func(r Recipe) string { return r.Name })}
	}
	return selected, nil
}

// A SelectorError says that a recipe file has no variant of that name.
type SelectorError struct {
	Selector string
	Variants []string
}

func (e *SelectorError) Error() string { return "the file has no variant " + e.Selector }

func variants(root Node) []Recipe {
	var recipes []Recipe
	for key, override := range root.Fields() {
		switch name := key.Text(); {
		case strings.HasPrefix(name, "override_"):
			recipes = append(recipes, Recipe{name, root.Get("base"), override, -1})
		case strings.HasPrefix(name, "zip_override_"):
			for i := range longestList(override) {
				recipes = append(recipes, Recipe{fmt.Sprintf("%s[%d]", name, i), root.Get("base"), override, i})
			}
		}
	}
	return recipes
}

func longestList(node Node) int {
	longest := len(node.Items())
	for _, value := range node.Fields() {
		longest = max(longest, longestList(value))
	}
	return longest
}

// Get returns the value that the variant gives a field.
func (r Recipe) Get(path ...string) Node {
	if node := r.pick(r.override.Get(path...)); node.Kind() != yamldoc.Absent {
		return node
	}
	return r.base.Get(path...)
}

// pick takes this variant's item from a zipped list. A list of one serves all variants.
func (r Recipe) pick(node Node) Node {
	items := node.Items()
	switch {
	case r.index < 0 || len(items) == 0:
		return node
	case r.index < len(items):
		return items[r.index]
	}
	return items[len(items)-1]
}

// sameContent reports whether two variants run the same, whatever their job names.
func (r Recipe) sameContent(other Recipe) bool { return maps.Equal(r.leaves(), other.leaves()) }

func (r Recipe) leaves() map[string]string {
	leaves := map[string]string{}
	var walk func(prefix string, node Node, zipped bool)
	walk = func(prefix string, node Node, zipped bool) {
		if zipped {
			node = r.pick(node)
		}
		if node.Kind() != yamldoc.Mapping {
			leaves[prefix] = node.Canonical()
		}
		for key, value := range node.Fields() {
			walk(prefix+strconv.Quote(key.Text()), value, zipped)
		}
	}
	walk("", r.base, false)
	walk("", r.override, true)
	delete(leaves, "")
	delete(leaves, `"name"`)
	if image, err := ParseImage(r.Get("model", "container").Text()); err == nil {
		leaves[`"model""container"`] = image.Name()
	}
	return leaves
}
