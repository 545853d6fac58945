package sweep

import (
	"maps"
	"path"
	"slices"
	"strings"
)

// ProjectFile is File for a path below the project's root. A path that starts with / is taken from the repository's root instead.
func (s *Snapshot) ProjectFile(name string) *File { return s.File(s.inRepository(name)) }

// ProjectPaths returns the files that fit any of the patterns, sorted, as ProjectFile takes them.
// In a pattern, * stands for any text, slashes included.
func (s *Snapshot) ProjectPaths(patterns ...string) []string {
	return eachPattern(patterns, func(pattern string) []string { return differingFiles(nil, s, pattern) })
}

// RecipePaths returns all recipe files, relative to the project's root.
func (s *Snapshot) RecipePaths() []string { return s.ProjectPaths(recipePatterns...) }

// recipePatterns fit the files that count as recipes even where no config points at them.
var recipePatterns = yamlFilesIn(RecipeFolder(true), RecipeFolder(false), llmdFolder)

func yamlFilesIn(folders ...string) (patterns []string) {
	for _, folder := range folders {
		patterns = append(patterns, folder+"/*.yaml", folder+"/*.yml")
	}
	return patterns
}

// Names returns the names in a folder. Like File, it takes a path from the repository's root.
func (s *Snapshot) Names(dir string) []string { return slices.Sorted(maps.Keys(s.list("/" + dir))) }

func (s *Snapshot) inRepository(name string) string {
	if rest, ok := strings.CutPrefix(name, "/"); ok {
		return path.Clean(rest)
	}
	return path.Join(s.Root, name)
}

// inProject is the reverse of inRepository.
func (s *Snapshot) inProject(name string) string {
	if rest, ok := strings.CutPrefix(name, s.Root+"/"); ok || s.Root == "." || name == "" {
		return rest
	}
	return "/" + name
}

func (s *Snapshot) list(dir string) map[string]DirEntry {
	if s == nil {
		return nil
	}
	dir = s.inRepository(dir)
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
func SameText(a, b *File) bool {
	return a == b || a != nil && b != nil && a.Text == b.Text
}

// Submodule returns the commit that is pinned at a path from the repository's root, or "" if there is no submodule.
func (s *Snapshot) Submodule(name string) string {
	if files, ok := s.files.(interface{ Submodule(name string) string }); ok {
		return files.Submodule(name)
	}
	return ""
}
