// Package recipevariant implements the recipe-variant rule.
package recipevariant

import (
	_ "embed"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/checks/internal/jobs"
	"github.com/sweeplint/sweeplint/internal/support/memo"
	"github.com/sweeplint/sweeplint/internal/support/wording"
	"github.com/sweeplint/sweeplint/lint"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/sweep/srt"
)

//go:embed doc.md
var doc string

// Rule reports a row that no variant of its recipe fits, or that several variants fit.
var Rule = &lint.Rule{
	Name:     "recipe-variant",
	Severity: lint.Error,
	Kind:     lint.StateRule,
	Doc:      doc,
	Requires: jobs.Requires,
	Run:      run,

	JudgesSwept: true,
}

func run(pass *lint.Pass) {
	var proven memo.Map[string, bool]
	for _, job := range jobs.All(pass) {
		for _, doubt := range job.Doubts {
			reportDoubt(job, doubt, &proven)
		}
		if fit, ok := errors.AsType[*srt.FitError](job.Err); ok && len(fit.Fitting) > 0 {
			report(job, severalFit(job, fit.Fitting))
		} else if ok {
			report(job, noneFits(job, fit.Differences))
		}
		if count, ok := errors.AsType[*sweep.CountError](job.Err); ok {
			report(job, notOne(job, count.Variants))
		}
		if zip, ok := errors.AsType[*srt.ZipError](job.Err); ok {
			report(job, jobs.Fault{
				InRecipe: zip.At,
				OfRecipe: true,
				Value:    zip.Reason,
				Message:  zip.Error() + ", so no sweep can be planned",
				Help:     "give each list of a zip block one value for each variant, or a single one for all; write a value that is itself a list as [[a, b]]",
			})
		}
	}
}

func report(job jobs.Job, fault jobs.Fault) {
	fault.StopsJob = true
	job.Report(fault)
}

// reportDoubt warns of a single-node recipe's value that upstream is not known to accept, unless a row of the base already
// runs with that value.
func reportDoubt(job jobs.Job, doubt srt.Difference, proven *memo.Map[string, bool]) {
	isInBase := func() bool { return runsInBase(job.View.Base(), doubt) }
	baseIsEvidence := job.View.Change() != nil && !job.View.All()
	if baseIsEvidence && proven.Get(doubt.Field+doubt.Has, isInBase) {
		return
	}
	job.Report(jobs.Fault{
		InRecipe: doubt.At,
		OfRecipe: true,
		Advisory: true,
		Message: fmt.Sprintf("%s has %s, and upstream is only known to take %s on a single node, so it may refuse this recipe",
			doubt.Field, doubt.Has, doubt.Need),
		Help: "check the spelling; if upstream now accepts this value, nothing is wrong",
	})
}

// runsInBase reports whether a row of the base runs a recipe with the same value.
// Only recipes whose text contains the value are parsed.
func runsInBase(base *sweep.Snapshot, doubt srt.Difference) bool {
	same := func(other srt.Difference) bool { return other.Field == doubt.Field && other.Has == doubt.Has }
	for _, name := range base.RecipePaths() {
		file := base.ProjectFile(name)
		if file == nil || !strings.Contains(file.Text, doubt.Has) {
			continue
		}
		for _, row := range base.RowsUsing(file.Path) {
			for _, binding := range row.Bindings() {
				if slices.ContainsFunc(binding.Doubts, same) {
					return true
				}
			}
		}
	}
	return false
}

func point(job jobs.Job) string {
	return job.Row.Topology + " at concurrency " + sweep.FormatConcurrencies(job.Concurrencies)
}

func noneFits(job jobs.Job, differences []srt.Difference) jobs.Fault {
	var fields, details []string
	for _, d := range differences {
		fields = append(fields, d.Field)
		details = append(details, fmt.Sprintf("for %s the recipe has %s, and the row needs %s", d.Field, d.Has, d.Need))
	}
	file := path.Base(job.Ref.Path)
	fault := jobs.Fault{
		InRow:    job.Row.Node.Span(),
		InRecipe: differences[0].At,
		Value:    job.Row.Scenario.String() + point(job),
		Message: fmt.Sprintf("no variant of %s fits %s; the nearest, %s, differs in %s",
			file, point(job), job.Recipe.Name, wording.And(fields)),
		Help: strings.Join(details, "; ") + "; correct one of the two, or add a variant",
	}
	if job.Recipe.Name == "" {
		fault.Message = fmt.Sprintf("%s does not fit %s; it differs in %s", file, point(job), wording.And(fields))
	}
	if len(fields) == 1 && fields[0] == "CONC" {
		fault.InRow = job.Row.ConcurrencySpan
	}
	return fault
}

func severalFit(job jobs.Job, fitting []srt.Recipe) jobs.Fault {
	fault := jobs.Fault{
		InRecipe: fitting[1].Span(),
		Value:    "several fit " + job.Row.Scenario.String() + point(job),
		Message: fmt.Sprintf("%d variants of %s fit %s, and exactly one must: %s",
			len(fitting), path.Base(job.Ref.Path), point(job), list(fitting)),
		Help: "narrow the row's selector, or tell the variants apart by benchmark.env.CONC or KV_OFFLOADING",
	}
	if framework := job.Config.Framework.Value; srt.EngineOf(framework) == "" {
		fault.Advisory = true
		fault.Help = "sweeplint does not know the arguments of " + framework + ", by which upstream may tell them apart; if it cannot, " + fault.Help
	}
	return fault
}

func notOne(job jobs.Job, variants []srt.Recipe) jobs.Fault {
	if len(variants) == 0 {
		return jobs.Fault{
			InRecipe: job.View.Snapshot.File(job.Ref.Path).LineAt(0),
			Value:    "picks none",
			Message:  fmt.Sprintf("%s %s picks no variant, since the file has only a base", job.Ref.Field, job.Ref.Text),
			Help:     "write " + job.Ref.Text + ":base",
		}
	}
	file, _, _ := strings.Cut(job.Ref.Text, ":")
	return jobs.Fault{
		InRecipe: variants[1].Span(),
		Value:    "picks several for " + point(job),
		Message: fmt.Sprintf("%s %s picks %d variants, and this row runs exactly one: %s",
			job.Ref.Field, job.Ref.Text, len(variants), list(variants)),
		Help: fmt.Sprintf("name the one that is meant, as in %s:%s", file, variants[0].Name),
	}
}

func list(recipes []srt.Recipe) string {
	names := make([]string, len(recipes))
	for i, recipe := range recipes {
		names[i] = recipe.Name
	}
	return wording.And(wording.Few(names, 3))
}
