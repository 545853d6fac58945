package changedfiles

import (
	"path"
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/internal/support/wording"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// Configs returns the keys of the head's configs that a changed file affects. The list is certain if rows use the file
// directly. Otherwise it has the configs that a shell launcher may start, or whose script, recipe or defaults name the file,
// and it may be incomplete.
func (f File) Configs(head *sweep.Snapshot) (keys []string, certain bool) {
	for _, row := range f.Rows {
		keys = wording.AppendNew(keys, row.Config.Key)
	}
	if len(keys) > 0 || !f.isScriptOrLauncher() {
		return keys, f.Kind != Other
	}
	name := path.Base(f.Path)
	reaches := namedBy(head, name)
	if f.Kind == Launcher {
		reaches = func(row *sweep.Row) bool { return launches(head, name, row.Config.Runner.Value) }
	}
	for _, config := range head.Configs(head.Keys()) {
		if slices.ContainsFunc(config.Rows, reaches) {
			keys = append(keys, config.Key)
		}
	}
	return keys, false
}

// launches reports whether a runner of a label uses a launcher script: the runner NAME_3 runs launch_NAME.sh.
func launches(head *sweep.Snapshot, launcher, label string) bool {
	if head.RunnersFile == nil {
		return false
	}
	labels := head.RunnersFile.Whole().Value()
	if nested := labels.Get("labels"); nested.IsSet() {
		labels = nested
	}
	return slices.ContainsFunc(labels.Get(label).Items(), func(runner yamldoc.Node) bool {
		name, _, _ := strings.Cut(runner.Text(), "_")
		return launcher == "launch_"+name+".sh"
	})
}

// namedBy returns a function that reports whether a row's script, recipes or defaults contain a path that ends in a file
// name.
func namedBy(head *sweep.Snapshot, name string) func(*sweep.Row) bool {
	names := func(file *yamldoc.File) bool { return file != nil && strings.Contains(file.Text, "/"+name) }
	return func(row *sweep.Row) bool {
		for _, ref := range row.Recipes {
			for _, file := range append(row.DefaultsPaths(ref), ref.Path) {
				if file != "" && names(head.File(file)) {
					return true
				}
			}
		}
		return names(row.Script())
	}
}
