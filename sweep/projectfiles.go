package sweep

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/yamldoc"
)

// ProjectFile is File for a path below the project's root. A path that starts with / is taken from the repository's root instead.
func (s *Snapshot) ProjectFile(name string) *yamldoc.File { return s.File(s.InRepository(name)) }

// ProjectPaths returns the files that fit any of the patterns, sorted, as ProjectFile takes them.
// In a pattern, * stands for any text, slashes included.
func (s *Snapshot) ProjectPaths(patterns ...string) []string {
	return EachPattern(patterns, func(pattern string) []string { return DifferingFiles(nil, s, pattern) })
}

// RecipePaths returns all recipe files, relative to the project's root.
func (s *Snapshot) RecipePaths() []string { return s.ProjectPaths(RecipePatterns...) }

// RecipePatterns fit the files that count as recipes even where no config points at them.
var RecipePatterns = YamlFilesIn(RecipeFolder(true), RecipeFolder(false), llmdFolder)

func YamlFilesIn(folders ...string) (patterns []string) {
	for _, folder := range folders {
		patterns = append(patterns, folder+"/*.yaml", folder+"/*.yml")
	}
	return patterns
}

// Names returns the names in a folder. Like File, it takes a path from the repository's root.
func (s *Snapshot) Names(dir string) []string { return slices.Sorted(maps.Keys(s.List("/" + dir))) }

func (s *Snapshot) InRepository(name string) string {
	if rest, ok := strings.CutPrefix(name, "/"); ok {
		return path.Clean(rest)
	}
	return path.Join(s.Root, name)
}

// InProject is the reverse of inRepository.
func (s *Snapshot) InProject(name string) string {
	if rest, ok := strings.CutPrefix(name, s.Root+"/"); ok || s.Root == "." || name == "" {
		return rest
	}
	return "/" + name
}

func (s *Snapshot) List(dir string) map[string]DirEntry {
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
	return a == b || a != nil && b != nil && a.Text == b.Text
}

// Submodule returns the commit that is pinned at a path from the repository's root, or "" if there is no submodule.
func (s *Snapshot) Submodule(name string) string {
	if files, ok := s.files.(interface{ Submodule(name string) string }); ok {
		return files.Submodule(name)
	}
	return ""
}
