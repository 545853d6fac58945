// Package recipereference implements the recipe-reference rule.
package recipereference

import (
	_ "embed"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/sweeplint/sweeplint/checks/internal/jobs"
	"github.com/sweeplint/sweeplint/internal/support/wording"
	"github.com/sweeplint/sweeplint/lint"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/sweep/srt"
)

//go:embed doc.md
var doc string

// Rule reports a recipe, selector, @fabric value or setup script that does not exist or is illegal.
var Rule = &lint.Rule{
	Name:     "recipe-reference",
	Severity: lint.Error,
	Kind:     lint.StateRule,
	Doc:      doc,
	Requires: jobs.Requires,
	Run:      run,

	JudgesSwept: true,
}

func run(pass *lint.Pass) {
	var scripts setupScripts
	for _, job := range jobs.All(pass) {
		checkLoads(job)
		selector, wrongSelector := errors.AsType[*srt.SelectorError](job.Err)
		switch {
		case errors.Is(job.Err, srt.ErrNoRecipeFile):
			checkFile(job)
		case wrongSelector:
			reportSelector(job, selector)
		case errors.Is(job.Err, srt.ErrNoBase):
			report(job, job.Err, "drop the selector, or give the file a base and that variant")
		case errors.Is(job.Err, srt.ErrNoMapping):
			report(job, job.Err, "write its settings as NAME: VALUE lines; a block that overrides nothing is {}")
		case job.Err == nil && job.Ref.IsFragment():
			checkFabric(job)
			checkDefaults(job)
			fallthrough
		case job.Err == nil:
			scripts.check(job)
		}
	}
}

func report(job jobs.Job, cause error, help string) {
	outcome := "no sweep can be planned"
	if job.Ref.IsSetting() {
		outcome = "its jobs would fail once they are scheduled"
	}
	fault := jobs.Fault{
		PerConfig: true,
		StopsJob:  true,
		Value:     job.Config.RecipeDir.Value + "/" + job.Ref.Text,
		Help:      help,
		Message:   fmt.Sprintf("%s %s points to %s, but %v, so %s", job.Ref.Field, job.Ref.Text, job.Ref.Path, cause, outcome),
	}
	job.Report(fault)
}

// checkLoads reports a reference to an unchanged recipe that upstream cannot load.
// In a changed recipe, yaml-syntax and duplicate-key report the fault.
func checkLoads(job jobs.Job) {
	if job.Ref.Path == "" || job.View.All() {
		return
	}
	file := job.View.Snapshot.File(job.Ref.Path)
	if file == nil {
		return
	}
	if !job.View.IsBase() && !sweep.SameText(job.View.Change().BaseFile(file), file) {
		return
	}
	if err := file.Whole().Err(); err != nil {
		report(job, fmt.Errorf("it does not parse at line %d", err.At.Line()), "mend the recipe: "+err.Message)
	} else if repeats := file.Whole().Duplicates(); len(repeats) > 0 && job.Ref.IsFragment() {
		again := repeats[0].Again
		report(job, fmt.Errorf("it repeats %s at line %d", again.Text(), again.Span().Line()), "keep the one that is meant")
	}
}

func checkFile(job jobs.Job) {
	ref := job.Ref
	head := job.View.Snapshot
	if ref.Path == "" {
		if !ref.IsSetting() {
			job.Report(jobs.Fault{
				StopsJob: true,
				Message:  fmt.Sprintf("%s %s leads outside the project", ref.Field, ref.Text),
				Help:     "name a file below srt-recipe-dir",
			})
		}
		return
	}
	if !ref.IsSetting() && lacksRecipeDir(job) {
		return // the cause is the missing srt-recipe-dir, which the schema rule reports
	}
	name := path.Base(ref.Path)
	neighbours := head.Names(path.Dir(ref.Path))
	switch {
	case jobs.Deletes(job.View, ref.Path):
		report(job, errors.New("this change deletes or moves that file"), lint.Suggest(name, neighbours,
			"restore it, or point the row at its successor"))
	case !ref.IsSetting() && len(neighbours) == 0:
		report(job, errors.New("its folder does not exist"), suggestFolder(head, path.Dir(ref.Path)))
	case !ref.IsSetting():
		report(job, job.Err, lint.Suggest(name, neighbours, "add the file, or correct srt-recipe-dir and "+ref.Field))
	default:
		if near := mistyped(job, name, neighbours); len(near) > 0 {
			report(job, job.Err, "did you mean "+wording.Or(wording.Few(near, 3))+"?")
		}
	}
}

// lacksRecipeDir reports whether the job's config lacks srt-recipe-dir, although every config of the base has that field.
func lacksRecipeDir(job jobs.Job) bool {
	base := job.View.Base()
	hasNone := func(config *sweep.Config) bool { return config.RecipeDir.Value == "" }
	return hasNone(job.Config) && len(base.Keys()) > 0 && !slices.ContainsFunc(base.Configs(base.Keys()), hasNone)
}

// mistyped returns the recipes whose name a missing CONFIG_FILE may misspell. A missing file alone is no fault:
// the recipe may be in srt-slurm's own repository, or in a folder that a launcher copies into place.
func mistyped(job jobs.Job, name string, neighbours []string) []string {
	head := job.View.Snapshot
	withoutDigits := func(text string) string { return strings.Join(strings.FieldsFunc(text, unicode.IsDigit), "") }
	near := slices.DeleteFunc(wording.Misspelt(name, neighbours), func(other string) bool {
		// Recipe names that differ only in digits are different recipes and no typo, unless no row uses the existing recipe.
		return withoutDigits(other) == withoutDigits(name) && len(head.RowsUsing(path.Join(path.Dir(job.Ref.Path), other))) > 0
	})
	if len(near) > 0 && slices.ContainsFunc(head.RecipePaths(), func(other string) bool { return path.Base(other) == name }) {
		return nil
	}
	return near
}

// suggestFolder returns help that names the first missing folder of a path, and suggests a similar name.
func suggestFolder(snapshot *sweep.Snapshot, dir string) string {
	for dir != "." && len(snapshot.Names(path.Dir(dir))) == 0 {
		dir = path.Dir(dir)
	}
	parent := path.Dir(dir)
	suggestion := lint.Suggest(path.Base(dir), snapshot.Names(parent), "add the recipe, or correct srt-recipe-dir")
	return fmt.Sprintf("%s has no %s; %s", parent, path.Base(dir), suggestion)
}

func reportSelector(job jobs.Job, selector *srt.SelectorError) {
	variants := append([]string{"base"}, selector.Variants...)
	help := lint.Suggest(selector.Selector, selector.Variants, "it has "+wording.And(wording.Few(variants, 8)))
	if selector.Illegal {
		help = "write base, override_NAME, zip_override_NAME[N], or one of the last two with * or ? in NAME and no index; " + help
	}
	report(job, selector, help)
}

func checkDefaults(job jobs.Job) {
	for _, name := range job.Row.DefaultsPaths(job.Ref) {
		if jobs.Deletes(job.View, name) {
			job.Report(jobs.Fault{
				PerConfig: true,
				Help:      "restore it",
				Message: fmt.Sprintf("this change deletes %s, the shared defaults beneath this row's recipe, so no sweep can be planned",
					name),
			})
		}
	}
}
