// Package changedfiles classifies the changed files that may affect a run, and finds the configs that use each file.
// It leaves out masters and recipes that package diff compares by value.
package changedfiles

import (
	"path"
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/sweep/diff"
	"github.com/sweeplint/sweeplint/sweep/srt"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// A Kind says what a changed file is for, such as a benchmark script or a launcher.
type Kind string

// The kinds of changed file.
const (
	Script   Kind = "script"
	Launcher Kind = "launcher"
	Defaults Kind = "defaults"
	// Recipe is a recipe that no row uses, or that cannot be compared because one side lacks it or cannot parse it.
	Recipe Kind = "recipe"
	Other  Kind = "other"
)

// A Status says whether a change adds, edits or deletes a file.
type Status string

// The statuses of a changed file.
const (
	Added   Status = "added"
	Edited  Status = "edited"
	Deleted Status = "deleted"
	// Changed means added, edited or deleted. It is used for a file that may be large, and so is not read.
	Changed Status = "changed"
)

// A File is a file that a change adds, edits or deletes, with the rows that use the file.
type File struct {
	// Path is relative to the repository's root.
	Path   string
	Kind   Kind
	Status Status
	// Old and New are the file in the base and in the head.
	// Each is nil if that side lacks the file, or if the status is Changed.
	Old, New *yamldoc.File
	// Rows are the head's rows that use the file directly:
	// as their benchmark script, setup script, recipe or shared defaults.
	Rows []*sweep.Row
	// Err is the syntax error that the change introduces into a recipe or a file of shared defaults.
	Err error
}

// Of returns a change's files in this order: scripts and launchers, shared defaults, recipes, other files.
// It leaves out documentation, and scripts in which only comments and layout change.
func Of(change *diff.Change) []File {
	var files []File
	head := change.Head
	seen := map[string]bool{head.Changelog.Path: true, change.Base.Changelog.Path: true, sweep.LockPath: true}
	for _, master := range slices.Concat(head.Masters, change.Base.Masters) {
		seen[master.Path] = true
	}
	for _, script := range change.Scripts() {
		seen[script.Path()] = true
		if script.Alters() && !isDocumentation(script.Path()) {
			file := newFile(Script, script.Old, script.New)
			file.Rows = script.Rows
			if len(file.Rows) == 0 && isLauncher(file.Path) {
				file.Kind = Launcher
			}
			files = append(files, file)
		}
	}
	for _, name := range slices.Concat(change.Defaults(), change.Recipes()) {
		seen[path.Join(head.Root, name)] = true
		if file, listed := yamlFile(change, name); listed {
			files = append(files, file)
		}
	}
	for _, name := range change.Files("*", "/.github/workflows/*") {
		full := head.InRepository(name)
		if seen[full] || isDocumentation(name) {
			continue
		}
		isUsedRecipe := strings.HasPrefix(name, "benchmarks/") && len(head.RowsUsing(full)) > 0
		if isUsedRecipe {
			continue
		}
		seen[full] = true
		if file, listed := otherFile(change, name, full); listed {
			files = append(files, file)
		}
	}
	return files
}

// otherFile describes a changed file that is neither a script nor a recipe. Only Python launchers and runners.yaml are read.
func otherFile(change *diff.Change, name, full string) (file File, listed bool) {
	kind := Other
	if isLauncher(name) && path.Ext(name) == ".py" {
		kind = Launcher
	} else if runners := change.Head.RunnersFile; runners == nil || runners.Path != full {
		return File{Path: full, Kind: Other, Status: Changed}, true
	}
	old := change.Base.ProjectFile(name)
	now := change.Head.ProjectFile(name)
	if old == nil && now == nil {
		return File{}, false // a dangling symbolic link is readable on neither side
	}
	file = newFile(kind, old, now)
	return file, file.Status != Edited || len(file.Lines()) > 0
}

func newFile(kind Kind, old, now *yamldoc.File) File {
	switch {
	case now == nil:
		return File{Path: old.Path, Kind: kind, Status: Deleted, Old: old}
	case old == nil:
		return File{Path: now.Path, Kind: kind, Status: Added, New: now}
	}
	return File{
		Path:   now.Path,
		Kind:   kind,
		Status: Edited,
		Old:    old,
		New:    now,
	}
}

// yamlFile describes a changed recipe or file of shared defaults.
// The file is not listed if its meaning is unchanged, or if the configs that use the file already show the change.
func yamlFile(change *diff.Change, name string) (file File, listed bool) {
	head := change.Head
	old := change.Base.ProjectFile(name)
	now := head.ProjectFile(name)
	if old == nil && now == nil {
		return File{}, false // a dangling symbolic link is readable on neither side
	}
	file = newFile(Recipe, old, now)
	wasBroken := old != nil && old.Whole().Broken()
	if now != nil && now.Whole().Broken() && !wasBroken {
		file.Err = now.Whole().Err()
	} else if file.Status == Edited && old.Whole().Value().Canonical() == now.Whole().Value().Canonical() {
		return File{}, false
	}
	if path.Dir(name) == srt.DefaultsFolder {
		file.Kind = Defaults
		file.Rows = rowsWithDefaults(head, path.Join(head.Root, name))
		return file, true
	}
	file.Rows = head.RowsUsing(path.Join(head.Root, name))
	if len(file.Rows) == 0 {
		return file, now != nil || len(change.Base.RowsUsing(old.Path)) == 0
	}
	isUnchanged := func(row *sweep.Row) bool {
		config := change.Config(row.Config.Key)
		return config == nil || !config.Differs()
	}
	switch {
	case old == nil && file.Err != nil:
		return file, true
	case old == nil:
		// A recipe that has only moved is not listed: the base's rows used the recipe under another path.
		wasReferenced := len(change.Base.RowsUsing(path.Join(change.Base.Root, name))) > 0
		return file, wasReferenced && slices.ContainsFunc(file.Rows, isUnchanged)
	case now == nil:
		return file, true
	}
	return file, old.Whole().Broken() || now.Whole().Broken()
}

func rowsWithDefaults(head *sweep.Snapshot, defaults string) (rows []*sweep.Row) {
	for _, config := range head.Configs(head.Keys()) {
		for _, row := range config.Rows {
			usesDefaults := func(ref sweep.RecipeRef) bool { return slices.Contains(row.DefaultsPaths(ref), defaults) }
			if slices.ContainsFunc(row.Recipes, usesDefaults) {
				rows = append(rows, row)
			}
		}
	}
	return rows
}

// isLauncher reports whether a path is a launcher:
// a runners/launch script in the older layout, or a file of the Python package launch.
func isLauncher(name string) bool {
	return strings.Contains("/"+name, "/runners/launch") || strings.Contains(name, "/launch/")
}

func isDocumentation(name string) bool {
	isTopLevelDotfile := strings.HasPrefix(name, ".") && !strings.Contains(name, "/")
	return strings.HasSuffix(name, ".md") || strings.HasPrefix(name, "docs/") || isTopLevelDotfile
}
