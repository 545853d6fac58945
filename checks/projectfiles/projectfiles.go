// Package projectfiles implements the project-files rule.
package projectfiles

import (
	_ "embed"
	"fmt"
	"path"
	"slices"

	"github.com/sweeplint/sweeplint/lint"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/sweep/diff"
	"github.com/sweeplint/sweeplint/yamldoc"
)

//go:embed doc.md
var doc string

// Rule reports a master or runners.yaml that a change removes, and a second copy of the project.
var Rule = &lint.Rule{
	Name:     "project-files",
	Severity: lint.Error,
	Kind:     lint.ChangeRule,
	Doc:      doc,
	Requires: []lint.Requirement{lint.Change},
	Run:      run,
}

func run(pass *lint.Pass) {
	change := lint.Change.Of(pass)
	for _, master := range change.Base.Masters {
		if !survives(change, master) {
			reportGone(pass, change, master, "none of its configs would be checked or swept")
		}
	}
	if losesRunners(change) {
		reportGone(pass, change, change.Base.RunnersFile, "no sweep can be planned")
	}
	reportUnreadable(pass, change)
	for _, name := range change.Strays() {
		pass.Report(lint.Problem{
			At: change.Head.File(name).LineAt(0),
			Message: fmt.Sprintf("%s belongs to a second copy of the project, beside the one with %s, so one of the two goes unread",
				name, change.Head.Changelog.Path),
			Help: "make the change in the project's own file and delete this one; to move the project, move all of it",
		})
	}
}

// losesRunners reports whether the change deletes or moves runners.yaml.
func losesRunners(change *diff.Change) bool {
	old := change.Base.RunnersFile
	if old == nil || change.Head.RunnersFile != nil {
		return false
	}
	// runners.yaml is searched for beside the masters, so a head without masters may still have the file.
	return len(change.Head.Masters) > 0 || change.Head.File(old.Path) == nil
}

// reportUnreadable reports edited masters that have no readable config on either side.
// No other rule reports such a master, because its faults are old.
func reportUnreadable(pass *lint.Pass, change *diff.Change) {
	for _, master := range change.Head.Masters {
		old := change.BaseFile(master)
		if old == nil || master.IsBlank() || old.Text == master.Text {
			continue
		}
		// Look at the changed configs first, because they are parsed already.
		hasChangedConfig := slices.ContainsFunc(change.Configs(), func(c *diff.ConfigChange) bool {
			return c.New != nil && c.New.Block.File == master && len(c.New.Rows) > 0
		})
		if hasChangedConfig || hasConfig(change.Head, master) || hasConfig(change.Base, old) {
			continue
		}
		pass.Report(lint.Problem{
			At:      master.LineAt(0),
			Message: fmt.Sprintf("no config can be read in %s, so nothing in it is checked", master.Path),
			Help:    "if it is a master, mend what sweeplint --all reports in it; if not, leave it out of files.masters in .sweeplint.yaml",
		})
	}
}

// hasConfig reports whether a master contains a config with a row.
func hasConfig(side *sweep.Snapshot, master *yamldoc.File) bool {
	return slices.ContainsFunc(master.Blocks(yamldoc.Mapping), func(block *yamldoc.Block) bool {
		return side.Has(block.Name) && len(side.Config(block.Name).Rows) > 0
	})
}

// survives reports whether the head still has a master of the base, or has most of that master's configs in other masters.
func survives(change *diff.Change, old *yamldoc.File) bool {
	if slices.ContainsFunc(change.Head.Masters, func(master *yamldoc.File) bool { return change.BaseFile(master) == old }) {
		return true
	}
	blocks := old.Blocks(yamldoc.Mapping)
	kept := slices.DeleteFunc(slices.Clone(blocks), func(block *yamldoc.Block) bool { return !change.Head.Has(block.Name) })
	return 2*len(kept) > len(blocks)
}

func reportGone(pass *lint.Pass, change *diff.Change, old *yamldoc.File, outcome string) {
	problem := lint.Problem{
		At:      change.Head.Changelog.Span(0, 0),
		Message: fmt.Sprintf("%s is deleted, or moved to where it is not looked for, so %s", old.Path, outcome),
		Help:    "restore it; if the project has really moved, name its files under files in .sweeplint.yaml",
	}
	if slices.Contains(change.Head.Names(path.Dir(old.Path)), path.Base(old.Path)) {
		problem.Message = fmt.Sprintf("%s is now a link that leads to no file, so %s", old.Path, outcome)
		problem.Help = "restore the file"
	}
	pass.Report(problem)
}
