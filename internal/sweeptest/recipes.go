package sweeptest

import (
	"fmt"
	"strings"
	"testing"

	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/sweep/srt"
)

// PlainRecipe reads a recipe file without variants.
func PlainRecipe(t *testing.T, text string) srt.Recipe {
	t.Helper()
	recipes, err := PickVariants(t, text, "", "")
	if err != nil || len(recipes) != 1 {
		t.Fatalf("%s gives %d recipes and %v", text, len(recipes), err)
	}
	return recipes[0]
}

// PickVariants returns the variants that a selector picks from a recipe file. The field is the reference's, such as CONFIG_FILE.
func PickVariants(t *testing.T, text, field, selector string) ([]srt.Recipe, error) {
	t.Helper()
	return Repo{MasterPath: "{}", "r.yaml": text}.Load(t).Recipes(sweep.RecipeRef{Field: field, Path: "r.yaml", Selector: selector})
}

// VariantNames returns the names of the picked variants, or the error's message.
func VariantNames(recipes []srt.Recipe, err error) string {
	if err != nil {
		return err.Error()
	}
	var names []string
	for _, recipe := range recipes {
		names = append(names, recipe.Name)
	}
	return strings.Join(names, " ")
}

// SizeAndNode formats a size as VALUE@TEXT, where TEXT is the text of the size's node.
func SizeAndNode(size srt.Size) string { return fmt.Sprintf("%d@%s", size.Value, size.Node.Text()) }

// SingleNodeRow returns an agentic row with the given fields, whose recipe is r.yaml.
func SingleNodeRow(t *testing.T, framework, fields, recipe, defaults string) *sweep.Row {
	t.Helper()
	row := "{conc-list: [8], srt-recipe: r.yaml, " + fields + "}"
	texts := Repo{
		"configs/nvidia-master.yaml":   ConfigWithRows("a", "framework: "+framework+", srt-recipe-dir: d", row),
		SingleNodeRecipes + "d/r.yaml": recipe,
	}
	if defaults != "" {
		texts["configs/srt-recipes/agentic.yaml"] = defaults
	}
	return texts.Load(t).Config("a").Rows[0]
}
