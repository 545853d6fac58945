// Package recipeschema holds the recipe-schema rule.
package recipeschema

import (
	"cmp"
	_ "embed"
	"fmt"

	"github.com/sweeplint/sweeplint/checks/internal/jobs"
	"github.com/sweeplint/sweeplint/lint"
	"github.com/sweeplint/sweeplint/sweep"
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
	Requires: jobs.Requires,
	Run:      run,
}

const (
	unplannable = ", so no sweep can be planned"
	refused     = ", so srt-slurm would refuse the recipe once its jobs are scheduled"
)

// A shape is one bound recipe being checked.
type shape struct {
	jobs.Job
	roles []sweep.Role
}

func run(pass *lint.Pass) {
	spelling := newSpelling(lint.Side.Of(pass))
	for _, job := range jobs.All(pass) {
		// A misspelt field may be why no variant fits, so the nearest is looked at too.
		if spelling.check(job) || job.Err != nil || !job.Ref.IsFragment() || job.Row.Scenario.Type == sweep.VideoGeneration {
			continue
		}
		s := shape{job, job.Recipe.Roles()}
		s.checkVersion()
		s.checkMemory()
		s.checkVariables()
		for _, role := range s.roles {
			s.checkRole(role)
		}
		s.checkFrontend()
		s.checkServices()
	}
}

func (s shape) fail(at sweep.Span, help, format string, args ...any) {
	s.Report(jobs.Fault{InRecipe: at, OfRecipe: true, Message: fmt.Sprintf(format, args...), Help: help})
}

// warn is for what only srt-slurm's schema says, since a repository pins and patches its own version.
func (s shape) warn(at sweep.Span, help, format string, args ...any) {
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

func (s shape) checkVariables() {
	environments := []sweep.Node{s.Recipe.Get("environment"), s.Recipe.Get("frontend", "env"), s.Recipe.Get("benchmark", "env")}
	for _, role := range s.roles {
		environments = append(environments, role.Env)
	}
	for _, service := range s.Recipe.Get("services").Items() {
		environments = append(environments, service.Get("env"))
	}
	for _, environment := range environments {
		for key, value := range environment.Fields() {
			// The launcher writes CONC anew.
			if value.Kind() == yamldoc.String || key.Text() == "CONC" {
				continue
			}
			fault := jobs.Fault{
				InRecipe: s.spanOf(key, value), OfRecipe: true, Advisory: true, Help: "give it a quoted value",
				Message: fmt.Sprintf("%s is %s, and a variable must be text%s", key.Text(), value.Kind(), refused),
			}
			if at := value.Span(); value.IsSet() && value.Kind() < yamldoc.List && at.Text() == value.Text() {
				fault.Help = "write " + yamldoc.Quote(value.Text())
			}
			s.Report(fault)
		}
	}
}

func (s shape) spanOf(key, value sweep.Node) sweep.Span {
	if value.IsSet() && value.Kind() < yamldoc.List {
		return value.Span()
	}
	return key.Span()
}
