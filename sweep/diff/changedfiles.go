package diff

import (
	"path"
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/internal/support/wildcard"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/sweep/srt"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// Files returns the added, edited and deleted files that fit any of the patterns, as Snapshot.ProjectPaths does.
// It follows a move of the whole tree and symbolic links, and does not look into folders that are the same on both sides.
func (c *Change) Files(patterns ...string) []string {
	return sweep.EachPattern(patterns, func(pattern string) []string {
		return c.files.Get(pattern, func() []string {
			linked := slices.DeleteFunc(slices.Clone(c.changedBehindLinks()), func(name string) bool { return !wildcard.Match(pattern, name) })
			return append(sweep.DifferingFiles(c.Base, c.Head, pattern), linked...)
		})
	})
}

// Recipes returns the added, edited and deleted recipe files, relative to the project's root.
func (c *Change) Recipes() []string { return c.Files(sweep.RecipePatterns...) }

// Defaults returns the added, edited and deleted files of shared defaults, relative to the project's root.
func (c *Change) Defaults() []string { return c.Files(sweep.YamlFilesIn(srt.DefaultsFolder)...) }

// UnparsedRecipe returns the syntax error of a recipe or shared default that the change has
// broken, if any. What else it changes in that file cannot be told.
func (c *Change) UnparsedRecipe() error {
	for _, name := range slices.Concat(c.Recipes(), c.Defaults()) {
		before := c.Base.ProjectFile(name)
		after := c.Head.ProjectFile(name)
		if before != nil && after != nil && after.Whole().Broken() && !before.Whole().Broken() {
			return after.Whole().Err()
		}
	}
	return nil
}

// BaseFile returns the base's version of a file of the head, or nil. It follows a move of the tree, or of the file.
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

// changesFile reports whether a file, by its path in the head's repository, is not what it was.
func (c *Change) changesFile(name string) bool {
	name = c.Head.InProject(name)
	if sweep.IsYAML(name) && strings.HasPrefix(name, "benchmarks/") {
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
			if slices.ContainsFunc(row.Recipes, func(ref sweep.RecipeRef) bool { return slices.ContainsFunc(row.DefaultsPaths(ref), c.changesFile) }) {
				keys[config.Key] = true
			}
		}
	}
	return keys
}
