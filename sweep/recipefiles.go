package sweep

import (
	"maps"
	"path"
	"slices"
	"strings"
)

// recipeFolders hold the files that count as recipes even where no config points at them.
var recipeFolders = []string{recipeFolder(true), recipeFolder(false), llmdFolder}

// RecipePaths returns all recipe files, relative to the project's root.
func (s *Snapshot) RecipePaths() []string { return changedRecipes(nil, s) }

// changedRecipes returns the recipe files that differ or exist on one side
// only, relative to the project's root. Base may be nil.
func changedRecipes(base, head *Snapshot) []string {
	var changed []string
	var walk func(dir string)
	walk = func(dir string) {
		before, after := base.list(dir), head.list(dir)
		for _, name := range namesInEither(before, after) {
			was, is, file := before[name], after[name], path.Join(dir, name)
			switch {
			case was.ID != "" && was.ID == is.ID:
			case was.Dir || is.Dir:
				walk(file)
			case !strings.HasSuffix(name, ".yaml") && !strings.HasSuffix(name, ".yml"):
			case was.Name == "" || is.Name == "" || was.ID != "" && is.ID != "" || !SameText(base.ProjectFile(file), head.ProjectFile(file)):
				changed = append(changed, file)
			}
		}
	}
	for _, folder := range recipeFolders {
		walk(folder)
	}
	return changed
}

// ProjectFile is File for a path below the project's root.
func (s *Snapshot) ProjectFile(name string) *File { return s.File(path.Join(s.Root, name)) }

// Names returns the names in a folder of the repository.
func (s *Snapshot) Names(dir string) []string {
	return slices.Sorted(maps.Keys(s.list(s.inProject(dir))))
}

// inProject is the reverse of joining a path to the project's root.
func (s *Snapshot) inProject(name string) string { return strings.TrimPrefix(name, s.Root+"/") }

func (s *Snapshot) list(dir string) map[string]DirEntry {
	if s == nil {
		return nil
	}
	entries, err := s.files.List(path.Join(s.Root, dir))
	if err != nil {
		s.fail(err)
	}
	byName := make(map[string]DirEntry, len(entries))
	for _, entry := range entries {
		byName[entry.Name] = entry
	}
	return byName
}

// SameText reports whether two files are both absent, or have equal content.
func SameText(a, b *File) bool {
	return a == b || a != nil && b != nil && a.Text == b.Text
}
