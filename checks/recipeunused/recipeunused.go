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

func run(pass *lint.Pass) {
	change := lint.Change.Of(pass)
	head := change.Head
	scripts := sync.OnceValue(func() []string { return head.ProjectPaths("runners/*.sh", "benchmarks/*.sh", "benchmarks/*.slurm") })
	leftovers := sync.OnceValue(func() map[string]bool { return deletedLeftovers(change) })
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
		if old := change.BaseFile(file); old != nil && leftovers()[old.Text] || namedByScript(head, scripts(), file) {
			continue
		}
		pass.Report(lint.Problem{
			At:      file.Whole().Value().Span().FirstLine(),
			Message: fmt.Sprintf("the new recipe %s is used by no row, so it never runs", path.Base(name)),
			Help:    "add a row that points at it, or delete it",
		})
	}
}

// deletedLeftovers returns the texts of the deleted recipes that no row used. A new file with such a text has only moved.
func deletedLeftovers(change *sweep.Change) map[string]bool {
	texts := map[string]bool{}
	for _, name := range change.Recipes() {
		if old := change.Base.ProjectFile(name); old != nil && change.Head.ProjectFile(name) == nil && len(change.Base.RowsUsing(old.Path)) == 0 {
			texts[old.Text] = true
		}
	}
	return texts
}

// isRecipe tells a recipe from a file that does not parse, and from one in the folder that jobs mount as /configs.
func isRecipe(name string, file *sweep.File) bool {
	return !strings.HasPrefix(name, sweep.RecipeFolder(true)+"/configs/") && !file.Whole().Broken() && file.Whole().Value().Len() > 0
}

// mayBeNamed reports whether a config may mean the file although no row's path leads to it: the config cannot be read,
// or names a missing file of the same name, or uses CONFIG_FILE, for which launchers copy folders to other names.
func mayBeNamed(head *sweep.Snapshot, file *sweep.File) bool {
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

// namedByScript reports whether a launcher or benchmark script picks the file itself.
func namedByScript(head *sweep.Snapshot, scripts []string, file *sweep.File) bool {
	return slices.ContainsFunc(scripts, func(name string) bool {
		script := head.ProjectFile(name)
		return script != nil && strings.Contains(script.Text, "/"+path.Base(file.Path))
	})
}
