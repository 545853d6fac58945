package diff

import (
	"path"
	"slices"

	"github.com/sweeplint/sweeplint/internal/support/wildcard"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// Files returns the added, edited and deleted files that match any of the patterns. Paths and patterns are as in
// [sweep.Snapshot.ProjectPaths]. Files follows symbolic links and a move of the whole project.
func (c *Change) Files(patterns ...string) []string { return c.files.Matching(patterns...) }

// Recipes returns the added, edited and deleted recipe files, relative to the project's root.
func (c *Change) Recipes() []string { return c.files.Recipes() }

// Defaults returns the added, edited and deleted files of shared defaults, relative to the project's root.
func (c *Change) Defaults() []string { return c.files.Defaults() }

// Strays returns the changed changelogs and masters in a second folder that looks like the project's root.
// Paths start at the repository's root.
func (c *Change) Strays() []string { return c.files.Strays() }

// UnparsedRecipe returns the syntax error of a recipe or shared default that the change has
// broken, or nil. Other edits in a broken file cannot be compared.
func (c *Change) UnparsedRecipe() error {
	for _, name := range slices.Concat(c.Recipes(), c.Defaults()) {
		before := c.Base.ProjectFile(name)
		after := c.Head.ProjectFile(name)
		if before == nil || after == nil {
			continue
		}
		if after.Whole().Broken() && !before.Whole().Broken() {
			return after.Whole().Err()
		}
	}
	return nil
}

// BaseFile returns the base's version of a file of the head, or nil. It follows a move of the file or of the whole project.
func (c *Change) BaseFile(file *yamldoc.File) *yamldoc.File {
	switch {
	case file == c.Head.Changelog:
		return c.Base.Changelog
	case file == c.Head.RunnersFile:
		return c.Base.RunnersFile
	case !slices.Contains(c.Head.Masters, file):
		return c.baseFiles.Get(file, func() *yamldoc.File { return c.movedFrom(file) })
	}
	for _, master := range c.Base.Masters {
		if path.Base(master.Path) == path.Base(file.Path) {
			return master
		}
	}
	return nil
}

// Deletes reports whether the base has a file, given by its path in the head's repository, that the head lacks.
func (c *Change) Deletes(name string) bool {
	return c.Head.File(name) == nil && c.Base.ProjectFile(c.Head.InProject(name)) != nil
}

var benchmarkYAMLPatterns = []string{"benchmarks/*.yaml", "benchmarks/*.yml"}

// changesFile reports whether the change adds, edits or deletes a file, given by its path in the head's repository.
func (c *Change) changesFile(name string) bool {
	name = c.Head.InProject(name)
	if wildcard.MatchAny(benchmarkYAMLPatterns, name) {
		_, found := slices.BinarySearch(c.benchmarkYAML(), name)
		return found
	}
	return name != "" && len(c.Files(name)) > 0
}

// keysWithChangedRecipes returns the head's configs that use a changed recipe or changed shared defaults.
func (c *Change) keysWithChangedRecipes() map[string]bool {
	keys := map[string]bool{}
	for _, name := range c.benchmarkYAML() {
		for _, row := range c.Head.RowsUsing(c.Head.InRepository(name)) {
			keys[row.Config.Key] = true
		}
	}
	if len(c.Defaults()) == 0 {
		return keys
	}
	for _, config := range c.Head.Configs(c.Head.Keys()) {
		for _, row := range config.Rows {
			hasChangedDefaults := func(ref sweep.RecipeRef) bool { return slices.ContainsFunc(row.DefaultsPaths(ref), c.changesFile) }
			if slices.ContainsFunc(row.Recipes, hasChangedDefaults) {
				keys[config.Key] = true
			}
		}
	}
	return keys
}
