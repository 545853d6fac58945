package recipereference

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/checks/internal/jobs"
	"github.com/sweeplint/sweeplint/internal/support/memo"
	"github.com/sweeplint/sweeplint/internal/support/wording"
	"github.com/sweeplint/sweeplint/lint"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// setupScripts checks recipes' setup_script. One that is not in the repository may be in srt-slurm's own, which cannot be seen.
type setupScripts struct {
	vouched memo.Map[string, bool] // by name
}

func (s *setupScripts) check(job jobs.Job) {
	node, head := job.Recipe.Get("setup_script"), job.View.Snapshot
	name, paths := node.Text(), head.SetupScriptPaths(node.Text())
	if node.Kind() != yamldoc.String || name == "" || slices.ContainsFunc(paths, func(name string) bool { return head.File(name) != nil }) {
		return
	}
	var neighbours []string
	for _, candidate := range paths {
		neighbours = append(neighbours, head.Names(path.Dir(candidate))...)
	}
	fault := jobs.Fault{InRecipe: node.Span(), OfRecipe: true, Help: lint.Suggest(path.Base(name), neighbours, "add it to the multinode recipes' configs/ folder")}
	switch {
	case slices.ContainsFunc(paths, func(name string) bool { return jobs.Deletes(job.View, name) }):
		fault.Message = fmt.Sprintf("this change deletes or moves the setup script %s, so the jobs that run it would fail once they are scheduled", name)
		fault.Help = lint.Suggest(path.Base(name), neighbours, "restore it, or name its successor")
	case !job.Ref.IsFragment() && len(wording.Misspelt(name, neighbours)) == 0, s.vouched.Get(name, func() bool { return usedBefore(job.View, name) }):
		return
	default:
		fault.Message, fault.Advisory = fmt.Sprintf("the setup script %s is not in this repository, so unless srt-slurm has it, the jobs would fail once they are scheduled", name), true
	}
	job.Report(fault)
}

// usedBefore reports whether a recipe of the base runs the script, which shows that srt-slurm has it.
func usedBefore(view lint.View, script string) bool {
	base := view.Base()
	return slices.ContainsFunc(base.RecipePaths(), func(name string) bool {
		file := base.ProjectFile(name)
		return view.Change() != nil && file != nil && strings.Contains(file.Text, script)
	})
}
