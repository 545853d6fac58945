// Package changedfiles sorts the files of a change that may affect a run, besides the masters
// and the recipes that are compared by value, and finds the configs that they reach.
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

// A Kind says what a file is for.
type Kind string

// The kinds of file.
const (
	Script   Kind = "script"
	Launcher Kind = "launcher"
	Defaults Kind = "defaults"
	// Recipe is a recipe that no row uses, or whose rows cannot be compared since it is missing or broken on one side.
	Recipe Kind = "recipe"
	Other  Kind = "other"
)

// A Status says what happens to a file.
type Status string

// The statuses of a file.
const (
	Added   Status = "added"
	Edited  Status = "edited"
	Deleted Status = "deleted"
	// Changed is any of the three, for a file that may be large and so is not read.
	Changed Status = "changed"
)

// A File is one changed file.
type File struct {
	// Path is from the repository's root.
	Path   string
	Kind   Kind
	Status Status
	// Old and New are nil where the side has no such file, and for the status Changed.
	Old, New *yamldoc.File
	// Rows are the head's rows that certainly use it: as their benchmark or setup script, recipe or defaults.
	Rows []*sweep.Row
	// Err is the syntax error of a recipe or of defaults that the change breaks.
	Err error
}

// Of returns a change's files: scripts and launchers, defaults, recipes, and then the others.
// It leaves out prose, and scripts in which only comments and layout change.
func Of(change *diff.Change) []File {
	var files []File
	head := change.Head
	seen := map[string]bool{head.Changelog.Path: true, change.Base.Changelog.Path: true, sweep.LockPath: true}
	for _, master := range slices.Concat(head.Masters, change.Base.Masters) {
		seen[master.Path] = true
	}
	for _, script := range change.Scripts() {
		seen[script.Path()] = true
		if script.Alters() && !isProse(script.Path()) {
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
		full, fromRoot := strings.CutPrefix(name, "/")
		if !fromRoot {
			full = path.Join(head.Root, name)
		}
		if seen[full] || isProse(name) || strings.HasPrefix(name, "benchmarks/") && len(head.RowsUsing(full)) > 0 {
			continue
		}
		seen[full] = true
		if file, listed := otherFile(change, name, full); listed {
			files = append(files, file)
		}
	}
	return files
}

// otherFile reads only a launcher and the list of runners.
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
		return File{}, false // a dangling link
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
	return File{Path: now.Path, Kind: kind, Status: Edited, Old: old, New: now}
}

// yamlFile describes a recipe or a file of defaults, unless its meaning stays or the configs that use it show the change.
func yamlFile(change *diff.Change, name string) (file File, listed bool) {
	head := change.Head
	old := change.Base.ProjectFile(name)
	now := head.ProjectFile(name)
	if old == nil && now == nil {
		return File{}, false // a dangling link
	}
	file = newFile(Recipe, old, now)
	if now != nil && now.Whole().Broken() && (old == nil || !old.Whole().Broken()) {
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
	showsNothing := func(row *sweep.Row) bool {
		config := change.Config(row.Config.Key)
		return config == nil || !config.Differs()
	}
	switch {
	case old == nil:
		// Where the file has only moved, the base's rows had it under another path.
		return file, file.Err != nil || slices.ContainsFunc(file.Rows, showsNothing) && len(change.Base.RowsUsing(path.Join(change.Base.Root, name))) > 0
	case now == nil:
		return file, true
	}
	return file, old.Whole().Broken() || now.Whole().Broken()
}

func rowsWithDefaults(head *sweep.Snapshot, defaults string) (rows []*sweep.Row) {
	for _, config := range head.Configs(head.Keys()) {
		for _, row := range config.Rows {
			if slices.ContainsFunc(row.Recipes, func(ref sweep.RecipeRef) bool { return slices.Contains(row.DefaultsPaths(ref), defaults) }) {
				rows = append(rows, row)
			}
		}
	}
	return rows
}

// isLauncher knows the shell launchers of the older layout, and the Python package of today's.
func isLauncher(name string) bool {
	return strings.Contains("/"+name, "/runners/launch") || strings.Contains(name, "/launch/")
}

func isProse(name string) bool {
	return strings.HasSuffix(name, ".md") || strings.HasPrefix(name, "docs/") || strings.HasPrefix(name, ".") && !strings.Contains(name, "/")
}
