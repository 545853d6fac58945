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

// setupScripts checks the files that recipes run from /configs.
// A file that the repository lacks may be in srt-slurm's own repository, which sweeplint cannot see.
type setupScripts struct {
	usedInBase memo.Map[string, bool] // whether the base uses a setup script, by the script's name
}

func (s *setupScripts) check(job jobs.Job) {
	for _, script := range job.Recipe.SetupScripts() {
		if script.Node.Kind() == yamldoc.String {
			s.checkScript(job, script.Name, script.Node)
		}
	}
}

func (s *setupScripts) checkScript(job jobs.Job, name string, node yamldoc.Node) {
	head := job.View.Snapshot
	paths := head.SetupScriptPaths(name)
	if slices.ContainsFunc(paths, func(name string) bool { return head.File(name) != nil }) {
		return
	}
	// A path under /configs that is no script may be a folder, or a file that the job writes.
	isScript := node == job.Recipe.Get("setup_script") || path.Ext(name) == ".sh" || path.Ext(name) == ".py"
	what := "the setup script " + name
	if node != job.Recipe.Get("setup_script") {
		what = "/configs/" + name
	}
	var neighbours []string
	for _, candidate := range paths {
		neighbours = append(neighbours, head.Names(path.Dir(candidate))...)
	}
	fault := jobs.Fault{
		InRecipe: node.Span(),
		OfRecipe: true,
		Help:     lint.Suggest(path.Base(name), neighbours, "add it to the multinode recipes' configs/ folder"),
	}
	isUsedInBase := func() bool { return usedBefore(job.View, name) }
	switch {
	case slices.ContainsFunc(paths, func(name string) bool { return jobs.Deletes(job.View, name) }):
		fault.Message = fmt.Sprintf("this change deletes or moves %s, so the jobs that run it would fail once they are scheduled", what)
		fault.Help = lint.Suggest(path.Base(name), neighbours, "restore it, or name its successor")
	case !isScript:
		return
	case !job.Ref.IsFragment() && len(wording.Misspelt(name, neighbours)) == 0:
		return
	case s.usedInBase.Get(name, isUsedInBase):
		return
	default:
		fault.Message = fmt.Sprintf("%s is not in this repository, so unless srt-slurm has it, the jobs would fail once they are scheduled",
			what)
		fault.Advisory = true
	}
	job.Report(fault)
}

// usedBefore reports whether a recipe of the base runs a setup script, which shows that srt-slurm has the script.
func usedBefore(view lint.View, script string) bool {
	base := view.Base()
	return slices.ContainsFunc(base.RecipePaths(), func(name string) bool {
		file := base.ProjectFile(name)
		return view.Change() != nil && file != nil && strings.Contains(file.Text, script)
	})
}
