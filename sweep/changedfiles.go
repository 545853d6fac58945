package sweep

import (
	"path"
	"slices"
	"strings"
)

// Files returns the added, edited and deleted files that fit any of the patterns, as Snapshot.ProjectPaths does.
// It follows a move of the whole tree and symbolic links, and does not look into folders that are the same on both sides.
func (c *Change) Files(patterns ...string) []string {
	return eachPattern(patterns, func(pattern string) []string {
		return c.files.Get(pattern, func() []string {
			linked := slices.DeleteFunc(slices.Clone(c.changedBehindLinks()), func(name string) bool { return !Match(pattern, name) })
			return append(differingFiles(c.Base, c.Head, pattern), linked...)
		})
	})
}

// Recipes returns the added, edited and deleted recipe files, relative to the project's root.
func (c *Change) Recipes() []string { return c.Files(recipePatterns...) }

// Defaults returns the added, edited and deleted files of shared defaults, relative to the project's root.
func (c *Change) Defaults() []string { return c.Files(yamlFilesIn(DefaultsFolder)...) }

// UnparsedRecipe returns the syntax error of a recipe or shared default that the change has
// broken, if any. What else it changes in that file cannot be told.
func (c *Change) UnparsedRecipe() error {
	for _, name := range slices.Concat(c.Recipes(), c.Defaults()) {
		before, after := c.Base.ProjectFile(name), c.Head.ProjectFile(name)
		if before != nil && after != nil && after.Whole().Broken() && !before.Whole().Broken() {
			return after.Whole().Err()
		}
	}
	return nil
}

// DefaultsPaths returns all files of shared defaults, relative to the project's root.
func (s *Snapshot) DefaultsPaths() []string { return s.ProjectPaths(yamlFilesIn(DefaultsFolder)...) }

func eachPattern(patterns []string, find func(pattern string) []string) []string {
	var found []string
	for _, pattern := range patterns {
		found = append(found, find(pattern)...)
	}
	return sortedSet(found)
}

// differingFiles returns the files that fit a pattern, and differ or exist on one side only. Base may be nil.
func differingFiles(base, head *Snapshot, pattern string) []string {
	var changed []string
	literal, _, starred := strings.Cut(pattern, "*")
	var walk func(dir string)
	walk = func(dir string) {
		before, after := base.list(dir), head.list(dir)
		for _, name := range namesInEither(before, after) {
			was, is, file := before[name], after[name], dir+name
			if was.ID != "" && was.ID == is.ID {
				continue
			}
			if (was.Dir || is.Dir) && (strings.HasPrefix(literal, file+"/") || starred && strings.HasPrefix(file, literal)) && name != ".git" {
				walk(file + "/")
			}
			wasFile, isFile := was.Name != "" && !was.Dir, is.Name != "" && !is.Dir
			if Match(pattern, file) && (wasFile != isFile || isFile && (was.ID != "" && is.ID != "" || base.peek(file) != head.peek(file))) {
				changed = append(changed, file)
			}
		}
	}
	// Starting at the top finds an unchanged folder before anything in it is listed.
	if strings.HasPrefix(pattern, "/") {
		walk("/")
	} else {
		walk("")
	}
	return changed
}

// peek reads a file only to compare it. A failure to read it is an error only once a rule needs the file.
func (s *Snapshot) peek(name string) string {
	text, err := s.files.Read(s.inRepository(name))
	if err != nil {
		return "\x00unreadable"
	}
	return text
}

// BaseFile returns the base's version of a file of the head, or nil. It follows a move of the tree, or of the file.
func (c *Change) BaseFile(file *File) *File {
	switch {
	case file == c.Head.Changelog:
		return c.Base.Changelog
	case file == c.Head.RunnersFile:
		return c.Base.RunnersFile
	case !slices.Contains(c.Head.Masters, file):
		return c.baseFiles.Get(file, func() *File { return c.movedFrom(file) })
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
	return c.Head.File(name) == nil && c.Base.ProjectFile(c.Head.inProject(name)) != nil
}

// changesFile reports whether a file, by its path in the head's repository, is not what it was.
func (c *Change) changesFile(name string) bool {
	name = c.Head.inProject(name)
	if isYAML(name) && strings.HasPrefix(name, "benchmarks/") {
		_, found := slices.BinarySearch(c.benchmarkYAML(), name)
		return found
	}
	return name != "" && len(c.Files(name)) > 0
}

// keysWithChangedRecipes returns the head's configs that use a changed recipe or changed shared defaults.
func (c *Change) keysWithChangedRecipes() map[string]bool {
	keys := map[string]bool{}
	for _, name := range c.benchmarkYAML() {
		for _, row := range c.Head.RowsUsing(c.Head.inRepository(name)) {
			keys[row.Config.Key] = true
		}
	}
	if len(c.Defaults()) == 0 {
		return keys
	}
	for _, config := range c.Head.Configs(c.Head.keys) {
		for _, row := range config.Rows {
			if slices.ContainsFunc(row.Recipes, func(ref RecipeRef) bool { return slices.ContainsFunc(row.DefaultsPaths(ref), c.changesFile) }) {
				keys[config.Key] = true
			}
		}
	}
	return keys
}
