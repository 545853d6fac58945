// Package recipetopology holds the recipe-topology rule.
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
)

//go:embed doc.md
var doc string

// Rule is recipe-topology.
var Rule = &lint.Rule{
	Name:     "recipe-topology",
	Severity: lint.Error,
	Kind:     lint.StateRule,
	Doc:      doc,
	Requires: jobs.Requires,
	Run:      run,
}

const mislabelled = ", so results would be published under the wrong figures"

func run(pass *lint.Pass) {
	for _, job := range jobs.Bound(pass) {
		roles, servers := job.Recipe.Roles(), job.Row.Servers()
		if !job.Config.Multinode || len(servers) == 0 || !job.IsAlone() {
			continue
		}
		checkLengths(job)
		if job.Ref.IsFragment() && !checkRoles(job, roles, servers) {
			continue
		}
		for _, role := range roles {
			if w, ok := pair(job, role, servers); ok {
				w.check()
			}
		}
		checkDraft(job, roles)
	}
}

func checkLengths(job jobs.Job) {
	for name, length := range map[string]int{"isl": job.Row.Scenario.ISL, "osl": job.Row.Scenario.OSL} {
		node := job.Recipe.Get("benchmark", name)
		if value, ok := node.Int(); ok && length > 0 && value != length && !job.Ref.IsEval() {
			job.Report(jobs.Fault{
				InRecipe: node.Span(), Help: "point the row at a recipe for its lengths, or correct benchmark." + name,
				Message: fmt.Sprintf("this row's scenario has %s %d, but its recipe runs %d%s", name, length, value, mislabelled),
			})
		}
	}
}

// checkRoles reports whether the row and the recipe have the same roles, each with a worker.
func checkRoles(job jobs.Job, roles []sweep.Role, servers []sweep.Server) bool {
	var wanted []string
	for _, server := range servers {
		if wanted = append(wanted, server.Role); server.Workers == 0 {
			job.Report(jobs.Fault{
				InRow: server.Node.Get("num-worker").Span(), InRecipe: job.Recipe.SpanOf("roles", server.Role),
				Message: server.Role + " has no workers, and every role of a recipe needs one, so no sweep can be planned",
				Help:    "give it a worker; a row without disaggregation has a single worker block",
			})
			return false
		}
	}
	has := sweep.RoleNames(roles)
	same := slices.Equal(slices.Sorted(slices.Values(has)), slices.Sorted(slices.Values(wanted)))
	if !same {
		job.Report(jobs.Fault{
			InRecipe: job.Recipe.SpanOf("roles"), Help: "a row with a worker block needs the role agg, and one with prefill and decode needs those two",
			Message: fmt.Sprintf("this row needs the roles %s, but %s has %s, so its jobs cannot start", wording.And(wanted), job.Subject(), cmp.Or(wording.And(has), "none")),
		})
	}
	return same
}

// checkDraft looks at the role that generates tokens. Evals may do without the draft only where no validator compares the two.
func checkDraft(job jobs.Job, roles []sweep.Role) {
	i := slices.IndexFunc(roles, func(role sweep.Role) bool { return role.Name != sweep.Prefill })
	if i < 0 || job.Ref.IsEval() && !job.Ref.IsFragment() {
		return
	}
	draft, mode := roles[i].Draft(), job.Row.Field("spec-decoding")
	fault := jobs.Fault{InRow: job.Row.Node.Get("spec-decoding").Span(), InRecipe: cmp.Or(draft.Node.Span(), roles[i].At)}
	switch {
	case draft.Argument == "":
		return
	case draft.Fault != "":
		fault.OfRecipe, fault.Message, fault.Help = true, draft.Argument+" "+draft.Fault+", so the engine cannot start", `write it as '{"method": "mtp", ...}'`
	case draft.On && mode == "":
		fault.Message = fmt.Sprintf("this row says that it does not speculate, but %s sets %s%s", job.Subject(), draft.Argument, mislabelled)
		fault.Help = "set spec-decoding to mtp or draft_model, or take the draft out of the recipe"
	case !draft.On && mode != "":
		fault.Message = fmt.Sprintf("this row says spec-decoding: %s, but %s has no %s for %s%s", mode, job.Subject(), draft.Argument, roles[i].Name, mislabelled)
		fault.Help = "set spec-decoding to none, or give the recipe its draft"
	default:
		return
	}
	job.Report(fault)
}
