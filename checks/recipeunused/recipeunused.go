// Package recipeunused implements the recipe-unused rule.
package recipeunused

import (
	_ "embed"
	"fmt"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/sweeplint/sweeplint/internal/support/wording"
	"github.com/sweeplint/sweeplint/lint"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/sweep/diff"
	"github.com/sweeplint/sweeplint/yamldoc"
)

//go:embed doc.md
var doc string

// Rule reports a new recipe or variant that no row selects.
var Rule = &lint.Rule{
	Name:     "recipe-unused",
	Severity: lint.Warning,
	Kind:     lint.ChangeRule,
	Doc:      doc,
	Requires: []lint.Requirement{lint.Change},
	Run:      run,
}

// maxNamed is how many unused recipes get a message of their own.
// Above that number, as in a copied folder, all share one message, which the report prints once.
const maxNamed = 8

func run(pass *lint.Pass) {
	change := lint.Change.Of(pass)
	head := change.Head
	users := sync.OnceValue(func() []*yamldoc.File { return otherUsers(change) })
	deletedTexts := sync.OnceValue(func() map[string]bool { return deletedUnusedTexts(change) })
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
		if change.Base.ProjectFile(name) != nil || deletedTexts()[file.Text] {
			continue
		}
		if !isRecipe(name, file) || mayBeNamed(head, file) {
			continue
		}
		old := change.BaseFile(file)
		wasUnused := old != nil && deletedTexts()[old.Text]
		if wasUnused || namedByAny(users(), file) {
			continue
		}
		unused = append(unused, file)
	}
	for _, file := range unused {
		message := fmt.Sprintf("the new recipe %s is used by no row, so it never runs", path.Base(file.Path))
		if len(unused) > maxNamed {
			message = fmt.Sprintf("this is one of %d new recipes that no row uses, so they never run", len(unused))
		}
		pass.Report(lint.Problem{
			At:      file.Whole().Value().Span().FirstLine(),
			Message: message,
			Help:    "add a row that points at it, or delete it",
		})
	}
}

// deletedUnusedTexts returns the texts of the deleted recipes that no row used. A new file with such a text has only moved.
func deletedUnusedTexts(change *diff.Change) map[string]bool {
	texts := map[string]bool{}
	for _, name := range change.Recipes() {
		old := change.Base.ProjectFile(name)
		isDeleted := old != nil && change.Head.ProjectFile(name) == nil
		if isDeleted && len(change.Base.RowsUsing(old.Path)) == 0 {
			texts[old.Text] = true
		}
	}
	return texts
}

// isRecipe reports whether a YAML file in a recipe folder is a recipe, and not an engine's or a cluster's settings or a file
// that jobs mount under /configs.
func isRecipe(name string, file *yamldoc.File) bool {
	root := file.Whole().Value()
	switch {
	case file.Whole().Broken() || root.Len() == 0 || strings.HasPrefix(name, sweep.RecipeFolder(true)+"/configs/"):
		return false
	case !wording.HasAnyPrefix(name, sweep.RecipeFolder(true), sweep.RecipeFolder(false)):
		return true // outside srt-slurm's folders, the sections of a recipe are unknown
	}
	sections := []string{"base", "name", "engine", "roles", "resources", "benchmark"}
	return slices.ContainsFunc(sections, func(section string) bool { return root.Get(section).IsSet() })
}

// mayBeNamed reports whether a config may refer to a recipe file although no row's path leads to the file. That is so if the
// config is unreadable, names a missing file of the same name, or uses CONFIG_FILE, whose folders launchers copy to other
// names.
func mayBeNamed(head *sweep.Snapshot, file *yamldoc.File) bool {
	name := path.Base(file.Path)
	mayMean := func(ref sweep.RecipeRef) bool {
		if path.Base(ref.Path) != name {
			return false
		}
		return ref.IsSetting() || head.File(ref.Path) == nil
	}
	for _, block := range head.ConfigBlocks() {
		if !strings.Contains(block.Fingerprint(), name) {
			continue
		}
		config := head.Config(block.Name)
		if block.Broken() || config == nil || config.Malformed {
			return true
		}
		for _, row := range config.Rows {
			if slices.ContainsFunc(row.Recipes, mayMean) {
				return true
			}
		}
	}
	return false
}

// otherUsers returns the files besides the masters that may pick a recipe: launchers, benchmark scripts,
// and the change's other YAML, such as a workflow or configs that are started by hand.
func otherUsers(change *diff.Change) (files []*yamldoc.File) {
	head := change.Head
	scripts := head.ProjectPaths("runners/*.sh", "benchmarks/*.sh", "benchmarks/*.slurm")
	changedYAML := change.Files("*.yaml", "*.yml", "/.github/workflows/*")
	for _, name := range slices.Concat(scripts, changedYAML) {
		file := head.ProjectFile(name)
		if file == nil || file.Path == head.Changelog.Path {
			continue
		}
		if !slices.ContainsFunc(head.Masters, func(master *yamldoc.File) bool { return master.Path == file.Path }) {
			files = append(files, file)
		}
	}
	return files
}

// namedByAny reports whether another file contains a path that ends in the recipe's name, outside a comment line.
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
