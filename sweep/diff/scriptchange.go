package diff

import (
	"strings"
	"sync"

	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// A ScriptChange is an added, edited or deleted script under benchmarks/ or runners/, or a file in the folder of setup scripts.
type ScriptChange struct {
	Old, New *yamldoc.File // the script on each side; nil if that side lacks the script
	// Rows are the head's rows that run the script as their benchmark or setup script, or would if the script existed.
	Rows []*sweep.Row

	alters func() bool
}

// Path returns the script's path at the head, or its old path if the script was deleted.
func (s ScriptChange) Path() string {
	if s.New != nil {
		return s.New.Path
	}
	return s.Old.Path
}

// Alters reports whether the script was added or deleted, or changed in more than comments and formatting.
func (s ScriptChange) Alters() bool { return s.alters() }

// Scripts returns the changed scripts, each with the rows that run the script.
func (c *Change) Scripts() []ScriptChange { return c.scripts() }

func (c *Change) findScriptChanges() []ScriptChange {
	var changes []ScriptChange
	for _, name := range c.Files("benchmarks/*.sh", "benchmarks/*.slurm", "benchmarks/*.py", "runners/*.sh", sweep.SetupFolder+"/*") {
		change := ScriptChange{Old: c.Base.ProjectFile(name), New: c.Head.ProjectFile(name)}
		if change.Old == nil && change.New == nil {
			continue // the file is a symbolic link without a target
		}
		if change.Old == nil {
			change.Old = c.BaseFile(change.New)
		}
		// Comparing parses both versions, and every config that runs the script asks.
		change.alters = sync.OnceValue(func() bool {
			return change.Old == nil || change.New == nil || !sameMeaning(change.Old, change.New)
		})
		if strings.HasPrefix(name, sweep.SetupFolder+"/") {
			change.Rows = c.Head.RowsSetUpBy(c.Head.InRepository(name))
		} else {
			change.Rows = c.Head.RowsRunning(c.Head.InRepository(name))
		}
		changes = append(changes, change)
	}
	return changes
}
