package diff

import (
	"strings"

	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// A ScriptChange is an added, edited or deleted file under benchmarks/ or runners/ that is no recipe.
type ScriptChange struct {
	Old, New *yamldoc.File // nil where the side has none
	// Rows are the head's rows that run it, or would if it existed, as their benchmark or setup script.
	Rows []*sweep.Row
}

// Path returns the script's path at the head, or the one that it had.
func (s ScriptChange) Path() string {
	if s.New != nil {
		return s.New.Path
	}
	return s.Old.Path
}

// Alters reports whether the rows now run something else: the script is new to them, or changes in more than comments and layout.
func (s ScriptChange) Alters() bool {
	return s.Old == nil || s.New == nil || !sameMeaning(s.Old, s.New)
}

// Scripts returns the changed scripts, and the rows that they reach.
func (c *Change) Scripts() []ScriptChange { return c.scripts() }

func (c *Change) findScriptChanges() []ScriptChange {
	var changes []ScriptChange
	for _, name := range c.Files("benchmarks/*.sh", "benchmarks/*.slurm", "benchmarks/*.py", "runners/*.sh", sweep.SetupFolders[0]+"/*") {
		change := ScriptChange{Old: c.Base.ProjectFile(name), New: c.Head.ProjectFile(name)}
		if change.Old == nil && change.New == nil {
			continue // a dangling link
		}
		if change.Old == nil {
			change.Old = c.BaseFile(change.New)
		}
		if strings.HasPrefix(name, sweep.SetupFolders[0]+"/") {
			change.Rows = c.Head.RowsSetUpBy(c.Head.InRepository(name))
		} else {
			change.Rows = c.Head.RowsRunning(c.Head.InRepository(name))
		}
		changes = append(changes, change)
	}
	return changes
}
