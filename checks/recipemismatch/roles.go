package recipemismatch

import (
	"fmt"
	"strings"

	"github.com/sweeplint/sweeplint/checks/internal/jobs"
	"github.com/sweeplint/sweeplint/internal/support/wording"
	"github.com/sweeplint/sweeplint/sweep/srt"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// checkEngine reports a multinode recipe in which no role runs the config's engine.
// One role may differ, as when another engine does the prefill. For a single node, recipe-variant reports a wrong engine.
func checkEngine(job jobs.Job) {
	framework := job.Config.Framework
	roles := job.Recipe.Roles()
	wanted := srt.EngineOf(framework.Value)
	if len(roles) == 0 || !job.Config.Multinode {
		return
	}
	if wanted == "" {
		checkFrameworkSpelling(job, roles[0])
		return
	}
	var engines []string
	for _, role := range roles {
		// An unknown engine may be a misspelling, which recipe-schema reports, or a fork of the config's engine.
		if role.Engine == wanted || role.Engine == "" || srt.EngineOf(role.Engine) != role.Engine {
			return
		}
		engines = wording.AppendNew(engines, role.Engine)
	}
	job.Report(jobs.Fault{
		InRow:     framework.Span(),
		InRecipe:  engineSpan(job.Recipe, roles[0]),
		PerConfig: true,
		Message: fmt.Sprintf("the config's framework is %s, but %s runs %s, so results would be published under the wrong engine",
			framework.Value, job.Subject(), wording.And(engines)),
		Help: "correct the framework, or point at a recipe for " + wanted,
	})
}

// checkFrameworkSpelling reports a framework that looks like a misspelling of the recipe's engine.
// Any other unknown framework passes, since it may be newer than sweeplint's table of engines.
func checkFrameworkSpelling(job jobs.Job, role srt.Role) {
	framework := job.Config.Framework
	for word := range strings.SplitSeq(framework.Value, "-") {
		if word != role.Engine && len(wording.Misspelt(word, []string{role.Engine})) > 0 {
			job.Report(jobs.Fault{
				InRow:     framework.Span(),
				InRecipe:  engineSpan(job.Recipe, role),
				PerConfig: true,
				Advisory:  true,
				Message: fmt.Sprintf("the config's framework is %s, but %s runs %s, so results would be published under a misspelt name",
					framework.Value, job.Subject(), role.Engine),
				Help: "did you mean " + strings.Replace(framework.Value, word, role.Engine, 1) + "?",
			})
		}
	}
}

// engineSpan returns the position at which a recipe names a role's engine, or else the position of the role.
func engineSpan(recipe srt.Recipe, role srt.Role) yamldoc.Span {
	for _, path := range [][]string{{"roles", role.Name, "engine"}, {"engine"}, {"backend"}} {
		if node := recipe.Get(path...); node.Get("type").IsSet() {
			return node.Get("type").Span()
		} else if node.IsSet() {
			return recipe.SpanOf(path...)
		}
	}
	return role.At
}
