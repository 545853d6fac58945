// Package recipeschema holds the recipe-schema rule.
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

// Rule is recipe-schema.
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

// A shape is one bound recipe being checked.
type shape struct {
	jobs.Job
	roles   []srt.Role
	patches func() patches
	// violations are what the pinned schema has found, which need not be said again.
	violations []schema.Violation
}

func run(pass *lint.Pass) {
	view := lint.Side.Of(pass)
	patches := patchesOf(view.Snapshot)
	spelling := newSpelling(view, patches)
	pinned := sync.OnceValue(func() *pinned { return loadPinned(pass, patches) })
	for _, job := range jobs.All(pass) {
		s := shape{Job: job, roles: job.Recipe.Roles(), patches: patches}
		isWhole := job.Ref.IsFragment() && job.Row.Scenario.Type != sweep.VideoGeneration
		hasSchema := isWhole && job.Recipe.Node().IsSet() && pinned() != nil
		checkLayout(job)
		if hasSchema {
			s.violations = pinned().check(job)
		}
		// A misspelt field may be why no variant fits, so the nearest is looked at too. Other faults may merely follow from it.
		if slices.ContainsFunc(s.violations, isMisspelling) || !hasSchema && spelling.check(job) || job.Err != nil {
			continue
		}
		s.checkRepeatedArguments()
		checkArgumentsBesideRoles(job)
		if !hasSchema {
			s.checkTypes()
			s.checkEngineNames()
		}
		if isWhole {
			s.checkWhole()
		}
	}
}

// checkWhole finds what no schema can express. Under CONFIG_FILE that depends on the version of srt-slurm that the launcher picks.
func (s shape) checkWhole() {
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

// Report leaves out a fault at a place where the schema has found one.
func (s shape) Report(fault jobs.Fault) {
	if !slices.ContainsFunc(s.violations, func(v schema.Violation) bool { return v.At == fault.InRecipe && v.Kind != schema.MissingField }) {
		s.Job.Report(fault)
	}
}

func (s shape) fail(at yamldoc.Span, help, format string, args ...any) {
	s.Report(jobs.Fault{InRecipe: at, OfRecipe: true, Message: fmt.Sprintf(format, args...), Help: help})
}

// warn is for what only our knowledge of srt-slurm says, since a repository pins and patches its own version.
func (s shape) warn(at yamldoc.Span, help, format string, args ...any) {
	s.Report(jobs.Fault{InRecipe: at, OfRecipe: true, Message: fmt.Sprintf(format, args...) + refused, Help: help, Advisory: true})
}

func (s shape) checkVersion() {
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

func (s shape) checkMemory() {
	for key := range s.Recipe.Get("srun_options").Fields() {
		if name := key.Text(); name == "mem-per-cpu" || name == "mem-per-gpu" {
			s.fail(key.Span(), "remove it", "srun_options sets %s, which clashes with the memory that the launcher gives each worker, so the jobs would fail once they are scheduled", name)
		}
	}
}
