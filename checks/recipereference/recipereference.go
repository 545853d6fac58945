// Package recipereference holds the recipe-reference rule.
package recipereference

import (
	_ "embed"
	"errors"
	"fmt"
	"path"

	"github.com/sweeplint/sweeplint/internal/support/wording"
	"github.com/sweeplint/sweeplint/lint"
	"github.com/sweeplint/sweeplint/sweep"
)

//go:embed doc.md
var doc string

// Rule is recipe-reference.
var Rule = &lint.Rule{
	Name:     "recipe-reference",
	Severity: lint.Error,
	Kind:     lint.StateRule,
	Doc:      doc,
	Requires: []lint.Requirement{lint.Side},
	Run:      run,
}

func run(pass *lint.Pass) {
	view := lint.Side.Of(pass)
	for _, config := range view.Configs() {
		seen := map[string]bool{}
		for _, row := range config.Rows {
			for _, ref := range row.Recipes {
				if ref.IsSetting() || seen[ref.Text] {
					continue
				}
				seen[ref.Text] = true
				if _, err := view.Snapshot.Recipes(ref); errors.Is(err, sweep.ErrBrokenRecipe) {
					pass.Skip("%s does not parse", ref.Path)
				} else if err != nil {
					pass.Report(describe(view, config, ref, err))
				}
			}
		}
	}
}

func describe(view lint.View, config *sweep.Config, ref sweep.RecipeRef, err error) lint.Problem {
	problem := lint.Problem{
		At: ref.At, Key: config.Key, Value: config.RecipeDir.Value + "/" + ref.Text,
		Message: fmt.Sprintf("%s %s points to %s, but %v, so no sweep can be planned", ref.Field, ref.Text, ref.Path, err),
		Help:    "drop the selector, or give the file a base and that variant",
	}
	selector, wrongSelector := errors.AsType[*sweep.SelectorError](err)
	switch {
	case ref.Path == "":
		problem.Message, problem.Help = fmt.Sprintf("%s %s leads outside the project", ref.Field, ref.Text), "name a file below srt-recipe-dir"
	case wrongSelector:
		problem.Help = wording.Suggest(ref.Selector, selector.Variants, "it has "+wording.And(wording.Few(append([]string{"base"}, selector.Variants...), 8)))
	case errors.Is(err, sweep.ErrNoRecipeFile):
		problem.Help = wording.Suggest(path.Base(ref.Path), view.Snapshot.Names(path.Dir(ref.Path)), "add the file, or correct srt-recipe-dir and "+ref.Field)
	}
	return problem
}
