// Package recipeunused holds the recipe-unused rule.
package recipeunused

import (
	_ "embed"
	"fmt"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/sweeplint/sweeplint/lint"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/sweep/diff"
	"github.com/sweeplint/sweeplint/yamldoc"
)

//go:embed doc.md
var doc string

// Rule is recipe-unused.
var Rule = &lint.Rule{
	Name:     "recipe-unused",
	Severity: lint.Warning,
	Kind:     lint.ChangeRule,
	Doc:      doc,
	Requires: []lint.Requirement{lint.Change},
	Run:      run,
}

// mostNamed is how many unused recipes get a message of their own. More, as in a copied folder, share one, which the report prints once.
const mostNamed = 8

func run(pass *lint.Pass) {
	change := lint.Change.Of(pass)
	head := change.Head
	users := sync.OnceValue(func() []*yamldoc.File { return otherUsers(change) })
	leftovers := sync.OnceValue(func() map[string]bool { return deletedLeftovers(change) })
	var unused []*yamldoc.File
	for _, name := range change.Recipes() {
		file := head.ProjectFile(name)
		if file == nil {
			continue
		}
		if rows := head.RowsUsing(file.Path); len(rows) > 0 {
			reportVariants(pass, change, file, rows)
			continue
		}
		if change.Base.ProjectFile(name) != nil || leftovers()[file.Text] || !isRecipe(name, file) || mayBeNamed(head, file) {
			continue
		}
		if old := change.BaseFile(file); old != nil && leftovers()[old.Text] || namedByAny(users(), file) {
			continue
		}
		unused = append(unused, file)
	}
	for _, file := range unused {
		message := fmt.Sprintf("the new recipe %s is used by no row, so it never runs", path.Base(file.Path))
		if len(unused) > mostNamed {
			message = fmt.Sprintf("this is one of %d new recipes that no row uses, so they never run", len(unused))
		}
		pass.Report(lint.Problem{At: file.Whole().Value().Span().FirstLine(), Message: message, Help: "add a row that points at it, or delete it"})
	}
}

// deletedLeftovers returns the texts of the deleted recipes that no row used. A new file with such a text has only moved.
func deletedLeftovers(change *diff.Change) map[string]bool {
	texts := map[string]bool{}
	for _, name := range change.Recipes() {
		if old := change.Base.ProjectFile(name); old != nil && change.Head.ProjectFile(name) == nil && len(change.Base.RowsUsing(old.Path)) == 0 {
			texts[old.Text] = true
		}
	}
	return texts
}

// isRecipe tells a recipe from the other YAML that lies among recipes: an engine's or a cluster's settings, and what jobs mount as /configs.
func isRecipe(name string, file *yamldoc.File) bool {
	root := file.Whole().Value()
	switch {
	case file.Whole().Broken() || root.Len() == 0 || strings.HasPrefix(name, sweep.RecipeFolder(true)+"/configs/"):
		return false
	case !strings.HasPrefix(name, sweep.RecipeFolder(true)) && !strings.HasPrefix(name, sweep.RecipeFolder(false)):
		return true // it is not srt-slurm's, so its sections are unknown
	}
	return slices.ContainsFunc([]string{"base", "name", "engine", "roles", "resources", "benchmark"}, func(section string) bool { return root.Get(section).IsSet() })
}

// mayBeNamed reports whether a config may mean the file although no row's path leads to it: the config cannot be read,
// or names a missing file of the same name, or uses CONFIG_FILE, for which launchers copy folders to other names.
func mayBeNamed(head *sweep.Snapshot, file *yamldoc.File) bool {
	name := path.Base(file.Path)
	mayMean := func(ref sweep.RecipeRef) bool {
		return path.Base(ref.Path) == name && (ref.IsSetting() || head.File(ref.Path) == nil)
	}
	for _, block := range head.ConfigBlocks() {
		if !strings.Contains(block.Fingerprint(), name) {
			continue
		}
		config := head.Config(block.Name)
		if block.Broken() || config == nil || config.Malformed ||
			slices.ContainsFunc(config.Rows, func(row *sweep.Row) bool { return slices.ContainsFunc(row.Recipes, mayMean) }) {
			return true
		}
	}
	return false
}

// otherUsers returns the files besides the masters that may pick a recipe: launchers, benchmark scripts,
// and the change's other YAML, such as a workflow or configs that are started by hand.
func otherUsers(change *diff.Change) (files []*yamldoc.File) {
	head := change.Head
	for _, name := range slices.Concat(head.ProjectPaths("runners/*.sh", "benchmarks/*.sh", "benchmarks/*.slurm"), change.Files("*.yaml", "*.yml", "/.github/workflows/*")) {
		if file := head.ProjectFile(name); file != nil && file.Path != head.Changelog.Path &&
			!slices.ContainsFunc(head.Masters, func(master *yamldoc.File) bool { return master.Path == file.Path }) {
			files = append(files, file)
		}
	}
	return files
}

// namedByAny reports whether another file has a path that ends in the recipe's name, outside a comment line.
func namedByAny(users []*yamldoc.File, recipe *yamldoc.File) bool {
	name := "/" + path.Base(recipe.Path)
	for _, user := range users {
		if user.Path == recipe.Path || !strings.Contains(user.Text, name) {
			continue
		}
		for line := range strings.Lines(strings.TrimPrefix(user.Text, yamldoc.BOM)) {
			if strings.Contains(line, name) && !strings.HasPrefix(strings.TrimSpace(line), "#") {
				return true
			}
		}
	}
	return false
}
