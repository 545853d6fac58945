package sweep

import (
	"path"
	"strings"

	"github.com/sweeplint/sweeplint/yamldoc"
)

// A RecipeRef is a recipe reference: the value by which a row names a recipe file, and a variant in it.
type RecipeRef struct {
	// Field is srt-recipe, eval-srt-recipe, CONFIG_FILE or EVAL_CONFIG_FILE.
	Field string
	Text  string // the reference as written
	At    yamldoc.Span
	// Path is the recipe file's path from the repository's root. It is empty if the reference leads outside the project.
	Path     string
	Selector string

	fragment bool
}

// IsFragment reports whether the recipe lies under srt-recipe-dir. Such a recipe is incomplete without the config and the shared defaults.
func (r RecipeRef) IsFragment() bool { return r.fragment }

// IsSetting reports whether the reference is a CONFIG_FILE setting, whose recipe may live in another repository.
func (r RecipeRef) IsSetting() bool { return strings.HasSuffix(r.Field, "CONFIG_FILE") }

// IsEval reports whether the recipe serves evals and not the benchmark.
func (r RecipeRef) IsEval() bool { return strings.HasPrefix(strings.ToLower(r.Field), "eval") }

func recipeRefs(c *Config, row *Row) []RecipeRef {
	var refs []RecipeRef
	add := func(field, text string, at yamldoc.Span, dir, prefix string) {
		file, selector, _ := strings.Cut(strings.TrimPrefix(text, prefix), ":")
		ref := RecipeRef{Field: field, Text: text, At: at, Selector: selector}
		ref.fragment = !ref.IsSetting() && c.RecipeDir.Value != ""
		if name := path.Join(dir, file); insideRepo(name) && !path.IsAbs(file) {
			ref.Path = path.Join(c.snapshot.Root, name)
		}
		refs = append(refs, ref)
	}
	for _, field := range []string{"srt-recipe", "eval-srt-recipe"} {
		text := textOf(row.Node.Get(field))
		dir := ""
		if c.RecipeDir.Value != "" {
			dir = path.Join(RecipeFolder(c.Multinode), c.RecipeDir.Value)
		}
		if text.Value != "" {
			add(field, text.Value, text.Span(), dir, "")
		}
	}
	for _, s := range row.Settings {
		switch {
		case s.Name != "CONFIG_FILE" && s.Name != "EVAL_CONFIG_FILE":
		case strings.HasPrefix(s.Value, "recipes/"):
			add(s.Name, s.Value, s.Span(), RecipeFolder(true), "recipes/")
		case strings.Contains(s.Value, "/"):
			add(s.Name, s.Value, s.Span(), "", "")
		default:
			add(s.Name, s.Value, s.Span(), llmdFolder, "")
		}
	}
	return refs
}

const llmdFolder = "benchmarks/multi_node/llm-d-recipes"

// RecipeFolder returns the folder that a config's srt-recipe-dir is relative to. The path starts at the project's root.
func RecipeFolder(multinode bool) string {
	if multinode {
		return "benchmarks/multi_node/srt-slurm-recipes"
	}
	return "benchmarks/single_node/srt-slurm-recipes"
}
