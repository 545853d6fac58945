// Package recipemismatch holds the recipe-mismatch rule.
package recipemismatch

import (
	"cmp"
	_ "embed"
	"errors"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/sweeplint/sweeplint/lint"
	"github.com/sweeplint/sweeplint/sweep"
)

//go:embed doc.md
var doc string

// Rule is recipe-mismatch.
var Rule = &lint.Rule{
	Name:     "recipe-mismatch",
	Severity: lint.Error,
	Kind:     lint.StateRule,
	Doc:      doc,
	Requires: []lint.Requirement{lint.Side},
	Run:      run,
}

func run(pass *lint.Pass) {
	view := lint.Side.Of(pass)
	for _, config := range view.Configs() {
		if config.Malformed {
			continue
		}
		for _, use := range recipeUses(config) {
			recipes, err := view.Snapshot.Recipes(use.ref)
			switch {
			case errors.Is(err, sweep.ErrBrokenRecipe):
				pass.Skip("%s does not parse", use.ref.Path)
			case use.ref.IsSetting():
				checkContainer(pass, config, use.ref, recipes)
				checkConcurrencies(pass, config, use, recipes)
			case config.RecipeDir.Value != "":
				checkFragment(pass, config, use.ref, recipes)
			}
		}
	}
}

// A recipeUse is a recipe and the rows of one config that run it.
type recipeUse struct {
	ref  sweep.RecipeRef
	rows []*sweep.Row
}

func recipeUses(config *sweep.Config) []recipeUse {
	var uses []recipeUse
	for _, row := range config.Rows {
		for _, ref := range row.Recipes {
			i := slices.IndexFunc(uses, func(use recipeUse) bool { return use.ref.Field == ref.Field && use.ref.Text == ref.Text })
			if i < 0 {
				i, uses = len(uses), append(uses, recipeUse{ref: ref})
			}
			uses[i].rows = append(uses[i].rows, row)
		}
	}
	return uses
}

func checkContainer(pass *lint.Pass, config *sweep.Config, ref sweep.RecipeRef, recipes []sweep.Recipe) {
	for _, recipe := range recipes {
		node := recipe.Get("model", "container")
		container, err := sweep.ParseImage(node.Text())
		uses := config.Images()
		isAlias := !strings.Contains(node.Text(), "/")
		if isAlias || err != nil || len(uses) == 0 || slices.ContainsFunc(uses, func(use sweep.ImageUse) bool { return use.Err != nil || use.Image.Same(container) }) {
			continue
		}
		pass.Report(lint.Problem{
			At: node.Span(), Related: config.Image.Span(), Key: config.Key,
			Value:   fmt.Sprintln(path.Base(ref.Path), container.Name(), uses[0].Image.Name()),
			Message: fmt.Sprintf("this recipe runs %s, but its config %s says %s, so results would be published under the wrong image", node.Text(), config.Key, config.Image.Value),
			Help:    fmt.Sprintf("make the two agree; the config's image is at %s:%d", config.Block.File.Path, uses[0].At.Line()),
		})
	}
}

func checkConcurrencies(pass *lint.Pass, config *sweep.Config, use recipeUse, recipes []sweep.Recipe) {
	var runs, listed []int
	var at sweep.Span
	for _, recipe := range recipes {
		node := recipe.Get("benchmark", "concurrencies")
		at, runs = cmp.Or(at, node.Span()), append(runs, concurrencies(node)...)
	}
	for _, row := range use.rows {
		listed = append(listed, row.Concurrencies...)
	}
	slices.Sort(runs)
	slices.Sort(listed)
	if runs, listed = slices.Compact(runs), slices.Compact(listed); len(runs) == 0 || use.ref.IsEval() || slices.Equal(runs, listed) {
		return
	}
	row := use.rows[0]
	pass.Report(lint.Problem{
		At: row.ConcurrencySpan, Related: at, Key: config.Key, Value: fmt.Sprintln(path.Base(use.ref.Path), runs, listed),
		Message: fmt.Sprintf("%s %s lists concurrency %s, but its recipe runs %s, and the recipe decides",
			row.Scenario, row.Topology, sweep.FormatConcurrencies(listed), sweep.FormatConcurrencies(runs)),
		Help: fmt.Sprintf("make the two agree; benchmark.concurrencies is at %s:%d", at.File.Path, at.Line()),
	})
}

// concurrencies reads "4x8x16", a number, or a list of these. It returns none for anything else.
func concurrencies(node sweep.Node) []int {
	var values []int
	for _, item := range node.Items() {
		values = append(values, concurrencies(item)...)
	}
	for _, part := range strings.FieldsFunc(node.Text(), func(r rune) bool { return r == 'x' || r == ' ' || r == ',' }) {
		value, err := strconv.Atoi(part)
		if err != nil {
			return nil
		}
		values = append(values, value)
	}
	return values
}

// checkFragment checks a recipe of the newer kind, which the workflow completes from the config.
func checkFragment(pass *lint.Pass, config *sweep.Config, ref sweep.RecipeRef, recipes []sweep.Recipe) {
	seen := map[sweep.Span]bool{}
	for _, recipe := range recipes {
		for _, field := range []struct{ section, name, source string }{{"model", "container", "image"}, {"benchmark", "concurrencies", "concurrencies"}} {
			node := recipe.Get(field.section, field.name)
			if !node.IsSet() || seen[node.Span()] {
				continue
			}
			seen[node.Span()] = true
			pass.Report(lint.Problem{
				At: node.Span().FirstLine(), Related: ref.At, Key: config.Key, Value: fmt.Sprintln(path.Base(ref.Path), field.name, node.Canonical()),
				Message: fmt.Sprintf("this recipe sets %s.%s, which is refused because it comes from the %s of %s", field.section, field.name, field.source, config.Key),
				Help:    "remove it from the recipe",
			})
		}
	}
}
