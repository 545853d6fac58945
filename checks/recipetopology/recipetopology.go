// Package recipetopology implements the recipe-topology rule.
package recipetopology

import (
	"cmp"
	_ "embed"
	"fmt"
	"slices"

	"github.com/sweeplint/sweeplint/checks/internal/jobs"
	"github.com/sweeplint/sweeplint/internal/support/wording"
	"github.com/sweeplint/sweeplint/lint"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/sweep/srt"
)

//go:embed doc.md
var doc string

// Rule reports a multinode row whose roles, GPUs, parallelism, lengths or speculative decoding differ from its recipe.
var Rule = &lint.Rule{
	Name:     "recipe-topology",
	Severity: lint.Error,
	Kind:     lint.StateRule,
	Doc:      doc,
	Requires: jobs.Requires,
	Run:      run,

	JudgesSwept: true,
}

const mislabelled = ", so results would be published under the wrong figures"

func run(pass *lint.Pass) {
	for _, job := range jobs.Bound(pass) {
		roles := job.Recipe.Roles()
		servers := job.Row.Servers()
		for _, role := range roles {
			checkSizes(job, role)
		}
		if !job.Config.Multinode || len(servers) == 0 || !job.IsAlone() {
			continue
		}
		checkLengths(job)
		if job.Ref.IsFragment() && !checkRoles(job, roles, servers) {
			continue
		}
		if !job.Ref.IsFragment() {
			checkOwnRoles(job, roles, servers)
		}
		for _, role := range roles {
			if role.Engine != "" && srt.EngineOf(role.Engine) == "" {
				pass.Skip("the parallelism in %s is not compared with its rows, since the engine %s is unknown", job.Ref.Path, role.Engine)
			}
			if w, ok := pair(job, role, servers); ok {
				w.check()
			}
		}
		checkSpeculation(job, roles)
	}
}

func checkLengths(job jobs.Job) {
	for name, length := range map[string]int{"isl": job.Row.Scenario.ISL, "osl": job.Row.Scenario.OSL} {
		node := job.Recipe.Get("benchmark", name)
		value, _ := node.Int()
		differs := node.IsSet() && length > 0 && value != length
		if differs && !job.Ref.IsEval() {
			job.Report(jobs.Fault{
				InRecipe: node.Span(),
				Help:     "point the row at a recipe for its lengths, or correct benchmark." + name,
				Message: fmt.Sprintf("this row's scenario has %s %d, but its recipe runs %s%s",
					name, length, wording.Clip(cmp.Or(node.Text(), node.Canonical()), 40), mislabelled),
			})
		}
	}
}

// checkRoles reports whether the row and the recipe have the same roles, each with a worker. If not, it records a fault.
func checkRoles(job jobs.Job, roles []srt.Role, servers []sweep.Server) bool {
	var wanted []string
	for _, server := range servers {
		wanted = append(wanted, server.Role)
		if server.Workers == 0 {
			job.Report(jobs.Fault{
				InRow:    server.Node.Get("num-worker").Span(),
				InRecipe: job.Recipe.SpanOf("roles", server.Role),
				StopsJob: true,
				Message:  server.Role + " has no workers, and every role of a recipe needs one, so no sweep can be planned",
				Help:     "give it a worker; a row without disaggregation has a single worker block",
			})
			return false
		}
	}
	has := srt.RoleNames(roles)
	same := slices.Equal(slices.Sorted(slices.Values(has)), slices.Sorted(slices.Values(wanted)))
	if !same {
		job.Report(jobs.Fault{
			InRecipe: job.Recipe.SpanOf("roles"),
			StopsJob: true,
			Help:     "a row with a worker block needs the role agg, and one with prefill and decode needs those two",
			Message: fmt.Sprintf("this row needs the roles %s, but %s has %s, so its jobs cannot start",
				wording.And(wanted), job.Subject(), cmp.Or(wording.And(has), "none")),
		})
	}
	return same
}

// checkOwnRoles reports a prefill or decode role that the row has and its CONFIG_FILE recipe lacks.
func checkOwnRoles(job jobs.Job, roles []srt.Role, servers []sweep.Server) {
	has := srt.RoleNames(roles)
	if len(has) == 0 || slices.Contains(has, srt.Aggregated) {
		return
	}
	for _, server := range servers {
		if server.Workers > 0 && !slices.Contains(has, server.Role) {
			job.Report(jobs.Fault{
				InRow:    server.Node.Span(),
				InRecipe: roles[0].At,
				Help:     "give the recipe nodes and workers for that role, or correct the row",
				Message: fmt.Sprintf("this row counts %s, but %s has only %s%s",
					wording.Count(server.Workers, server.Role+" worker"), job.Subject(), wording.And(has), mislabelled),
			})
		}
	}
}

// checkSpeculation compares a row's spec-decoding with the role that generates tokens.
// A CONFIG_FILE recipe for evals need not speculate.
func checkSpeculation(job jobs.Job, roles []srt.Role) {
	i := slices.IndexFunc(roles, func(role srt.Role) bool { return role.Name != srt.Prefill })
	isConfigFileEval := job.Ref.IsEval() && !job.Ref.IsFragment()
	if i < 0 || isConfigFileEval {
		return
	}
	speculation := roles[i].Speculation()
	mode := job.Row.Field("spec-decoding")
	fault := jobs.Fault{
		InRow:    job.Row.Node.Get("spec-decoding").Span(),
		InRecipe: cmp.Or(speculation.Node.Span(), roles[i].At),
	}
	// Under srt-recipe-dir, upstream refuses a row whose spec-decoding differs from its recipe.
	fault.StopsJob = job.Ref.IsFragment() || speculation.Fault != ""
	switch {
	case speculation.Argument == "":
		return
	case speculation.Fault != "":
		fault.OfRecipe = true
		fault.Message = speculation.Argument + " " + speculation.Fault + ", so the engine cannot start"
		fault.Help = `write it as '{"method": "mtp", ...}'`
	case speculation.On && mode == "":
		fault.Message = fmt.Sprintf("this row says that it does not speculate, but %s sets %s%s",
			job.Subject(), speculation.Argument, mislabelled)
		fault.Help = "set spec-decoding to mtp or draft_model, or take speculative decoding out of the recipe"
	case !speculation.On && mode != "":
		fault.Message = fmt.Sprintf("this row says spec-decoding: %s, but %s has no %s for %s%s",
			mode, job.Subject(), speculation.Argument, roles[i].Name, mislabelled)
		fault.Help = "set spec-decoding to none, or switch it on in the recipe"
		// The file that the engine's config argument names may switch speculative decoding on.
		fault.Advisory = !job.Ref.IsFragment() && roles[i].Args.Get("config").IsSet()
	default:
		return
	}
	job.Report(fault)
}
