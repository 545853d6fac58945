// Package recipeschema implements the recipe-schema rule.
package recipeschema

import (
	"cmp"
	_ "embed"
	"fmt"
	"slices"
	"sync"

	"github.com/sweeplint/sweeplint/checks/internal/jobs"
	"github.com/sweeplint/sweeplint/lint"
	"github.com/sweeplint/sweeplint/schema"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/sweep/srt"
	"github.com/sweeplint/sweeplint/yamldoc"
)

//go:embed doc.md
var doc string

// Rule reports a recipe whose fields or combination of settings the planner or srt-slurm would refuse.
var Rule = &lint.Rule{
	Name:     "recipe-schema",
	Severity: lint.Error,
	Kind:     lint.StateRule,
	Doc:      doc,
	Requires: []lint.Requirement{lint.Side, lint.Bindings, lint.Learnt},
	Reads:    []string{"utils/srt-slurm", patchFiles},
	Run:      run,

	JudgesSwept: true,
}

const (
	unplannable = ", so no sweep can be planned"
	refused     = ", so srt-slurm would refuse the recipe once its jobs are scheduled"
)

// A checker checks the fields of one bound recipe.
type checker struct {
	jobs.Job
	roles   []srt.Role
	patches func() patches
	// violations are the faults that srt-slurm's schema has found, so that other checks do not repeat them.
	violations []schema.Violation
}

func run(pass *lint.Pass) {
	view := lint.Side.Of(pass)
	patches := patchesOf(view.Snapshot)
	spelling := newSpelling(view, patches)
	pinned := sync.OnceValue(func() *pinnedSchema { return loadPinned(pass, patches) })
	for _, job := range jobs.All(pass) {
		s := checker{Job: job, roles: job.Recipe.Roles(), patches: patches}
		usesPinnedVersion := job.Ref.IsFragment() && job.Row.Scenario.Type != sweep.VideoGeneration
		hasSchema := usesPinnedVersion && job.Recipe.Node().IsSet() && pinned() != nil
		checkLayout(job)
		if hasSchema {
			s.violations = pinned().check(job)
		}
		// A misspelt field may be the reason that no variant fits, so the nearest variant is checked for spelling too.
		// After a misspelling, other faults are not reported, since they may only be its consequences.
		isMisspelt := slices.ContainsFunc(s.violations, isMisspelling)
		if !hasSchema {
			isMisspelt = spelling.check(job)
		}
		if isMisspelt || job.Err != nil {
			continue
		}
		s.checkRepeatedArguments()
		checkArgumentsBesideRoles(job)
		if !hasSchema {
			s.checkTypes()
			s.checkEngineNames()
		}
		if usesPinnedVersion {
			s.checkBeyondSchema()
		}
	}
}

// checkBeyondSchema runs the checks that a JSON Schema cannot express.
// CONFIG_FILE recipes are exempt, because the launcher picks their version of srt-slurm.
func (s checker) checkBeyondSchema() {
	s.checkVersion()
	s.checkMemory()
	for _, role := range s.roles {
		s.checkRole(role)
	}
	s.checkRolesAgree()
	s.checkFrontend()
	s.checkFrontendNeeds()
	s.checkHeterogeneousJobs()
	s.checkProfiling()
	s.checkSetup()
	s.checkBenchmark()
	s.checkServices()
}

// Report reports a fault, unless srt-slurm's schema has already found a violation at the same position.
func (s checker) Report(fault jobs.Fault) {
	isRepeat := func(v schema.Violation) bool { return v.At == fault.InRecipe && v.Kind != schema.MissingField }
	if !slices.ContainsFunc(s.violations, isRepeat) {
		s.Job.Report(fault)
	}
}

func (s checker) fail(at yamldoc.Span, help, format string, args ...any) {
	s.Report(jobs.Fault{InRecipe: at, OfRecipe: true, Message: fmt.Sprintf(format, args...), Help: help})
}

// warn reports a fault that rests only on sweeplint's knowledge of srt-slurm.
// That is a warning, since a repository pins and patches its own version.
func (s checker) warn(at yamldoc.Span, help, format string, args ...any) {
	s.Report(jobs.Fault{
		InRecipe: at,
		OfRecipe: true,
		Message:  fmt.Sprintf(format, args...) + refused,
		Help:     help,
		Advisory: true,
	})
}

func (s checker) checkVersion() {
	const help = "write schema: 2 at the top of the file"
	version := s.Recipe.Get("schema")
	at := cmp.Or(version.Span(), s.View.Snapshot.File(s.Ref.Path).Whole().Value().Span())
	switch number, _ := version.Int(); {
	case number >= 2:
	case s.Config.Multinode && s.Recipe.Name == "":
		s.fail(at, help, "this recipe does not declare schema: 2"+unplannable)
	default:
		s.warn(at, help, "this recipe does not declare schema: 2")
	}
}

func (s checker) checkMemory() {
	for key := range s.Recipe.Get("srun_options").Fields() {
		if name := key.Text(); name == "mem-per-cpu" || name == "mem-per-gpu" {
			s.fail(key.Span(), "remove it",
				"srun_options sets %s, which clashes with the memory that the launcher gives each worker, so the jobs would fail once they are scheduled",
				name)
		}
	}
}
