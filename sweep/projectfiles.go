package sweep

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/internal/support/sets"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// ProjectFile is like File, but takes a path from the project's root. A path that starts with / is taken from the repository's root.
func (s *Snapshot) ProjectFile(name string) *yamldoc.File { return s.File(s.InRepository(name)) }

// ProjectPaths returns the sorted paths of the files that match any of the patterns. Paths and patterns start at the
// project's root, as for ProjectFile. In a pattern, * matches any text, slashes included.
func (s *Snapshot) ProjectPaths(patterns ...string) []string {
	var found []string
	for _, pattern := range patterns {
		files := s.pathsByPattern.Get(pattern, func() []string { return differingFiles(nil, s, pattern) })
		found = append(found, files...)
	}
	return sets.Sorted(found)
}

// ownPaths returns the paths of the changelog and the masters, from the repository's root.
func (s *Snapshot) ownPaths() []string {
	paths := []string{s.Changelog.Path}
	for _, master := range s.Masters {
		paths = append(paths, master.Path)
	}
	return paths
}

// RecipePaths returns all recipe files, relative to the project's root.
func (s *Snapshot) RecipePaths() []string { return s.ProjectPaths(recipePatterns...) }

// recipePatterns match the files that count as recipes even if no config refers to them.
var recipePatterns = yamlFilesIn(RecipeFolder(true), RecipeFolder(false), llmdFolder)

func yamlFilesIn(folders ...string) (patterns []string) {
	for _, folder := range folders {
		patterns = append(patterns, folder+"/*.yaml", folder+"/*.yml")
	}
	return patterns
}

// Names returns the names in a folder. Like File, it takes a path from the repository's root.
func (s *Snapshot) Names(dir string) []string { return slices.Sorted(maps.Keys(s.list("/" + dir))) }

// InRepository converts a path from the project's root to a path from the repository's root.
// A path that starts with / is already from the repository's root, and only loses the slash.
func (s *Snapshot) InRepository(name string) string {
	if rest, ok := strings.CutPrefix(name, "/"); ok {
		return path.Clean(rest)
	}
	return path.Join(s.Root, name)
}

// InProject converts a path from the repository's root to a path from the project's root. A path outside the project gets a leading /.
func (s *Snapshot) InProject(name string) string {
	if rest, ok := strings.CutPrefix(name, s.Root+"/"); ok || s.Root == "." || name == "" {
		return rest
	}
	return "/" + name
}

// list returns a folder's entries by name. The path is as for ProjectFile. A nil Snapshot has no files.
func (s *Snapshot) list(dir string) map[string]DirEntry {
	if s == nil {
		return nil
	}
	dir = s.InRepository(dir)
	return s.folders.Get(dir, func() map[string]DirEntry {
		entries, err := s.files.List(dir)
		if err != nil {
			s.fail(err)
		}
		byName := make(map[string]DirEntry, len(entries))
		for _, entry := range entries {
			byName[entry.Name] = entry
		}
		return byName
	})
}

// SameText reports whether two files are both absent, or have equal content.
func SameText(a, b *yamldoc.File) bool {
	if a == nil || b == nil {
		return a == b
	}
	return a.Text == b.Text
}

// Submodule returns the commit that is pinned at a path from the repository's root, or "" if there is no submodule.
func (s *Snapshot) Submodule(name string) string {
	if files, ok := s.files.(interface{ Submodule(name string) string }); ok {
		return files.Submodule(name)
	}
	return ""
}
