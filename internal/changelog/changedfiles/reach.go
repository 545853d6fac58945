package changedfiles

import (
	"path"
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/internal/support/wording"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// Configs returns the keys of the head's configs that the file reaches. They are certain if rows use it directly. Otherwise they are
// those that a shell launcher may start, or whose own script, recipe or defaults name the file, and more may use it indirectly.
func (f File) Configs(head *sweep.Snapshot) (keys []string, certain bool) {
	for _, row := range f.Rows {
		keys = wording.AppendNew(keys, row.Config.Key)
	}
	if len(keys) > 0 || f.Kind != Script && f.Kind != Launcher {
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

// launches reports whether a label has a runner for a launcher: the runner NAME_3 runs launch_NAME.sh.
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

// namedBy returns a test of whether a row's script, recipes or defaults have a path that ends in the name.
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
