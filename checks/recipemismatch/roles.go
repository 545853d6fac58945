package recipemismatch

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/checks/internal/jobs"
	"github.com/sweeplint/sweeplint/internal/support/wording"
	"github.com/sweeplint/sweeplint/sweep"
)

// checkEngine reports a recipe in which no role runs the config's engine. One role may differ, as where another
// engine does the prefill. On a single node the recipe would not fit its row, which another rule reports.
func checkEngine(job jobs.Job) {
	framework, roles := job.Config.Framework, job.Recipe.Roles()
	wanted := sweep.EngineOf(framework.Value)
	if len(roles) == 0 || !job.Config.Multinode {
		return
	}
	if wanted == "" {
		checkFrameworkSpelling(job, roles[0])
		return
	}
	var engines []string
	for _, role := range roles {
		// An engine that we do not know may be a misspelling, which is the schema's to report, or a fork of the right one.
		if role.Engine == wanted || role.Engine == "" || sweep.EngineOf(role.Engine) != role.Engine {
			return
		}
		engines = wording.AppendNew(engines, role.Engine)
	}
	job.Report(jobs.Fault{
		InRow: framework.Span(), InRecipe: engineSpan(job.Recipe, roles[0]), PerConfig: true,
		Message: fmt.Sprintf("the config's framework is %s, but %s runs %s, so results would be published under the wrong engine", framework.Value, job.Subject(), wording.And(engines)),
		Help:    "correct the framework, or point at a recipe for " + wanted,
	})
}

// checkFrameworkSpelling reports a framework that names no engine, but nearly the recipe's. Any other may be newer than our table.
func checkFrameworkSpelling(job jobs.Job, role sweep.Role) {
	framework := job.Config.Framework
	for word := range strings.SplitSeq(framework.Value, "-") {
		if word != role.Engine && len(wording.Misspelt(word, []string{role.Engine})) > 0 {
			job.Report(jobs.Fault{
				InRow: framework.Span(), InRecipe: engineSpan(job.Recipe, role), PerConfig: true, Advisory: true,
				Message: fmt.Sprintf("the config's framework is %s, but %s runs %s, so results would be published under a misspelt name", framework.Value, job.Subject(), role.Engine),
				Help:    "did you mean " + strings.Replace(framework.Value, word, role.Engine, 1) + "?",
			})
		}
	}
}

// engineSpan returns where a role's engine is named, or else the role.
func engineSpan(recipe sweep.Recipe, role sweep.Role) sweep.Span {
	for _, path := range [][]string{{"roles", role.Name, "engine"}, {"engine"}, {"backend"}} {
		if node := recipe.Get(path...); node.Get("type").IsSet() {
			return node.Get("type").Span()
		} else if node.IsSet() {
			return recipe.SpanOf(path...)
		}
	}
	return role.At
}

// checkRoleContainers reports a role whose own container was the config's image, and has not followed it.
// A container that was another image all along, or that the change adds, is meant to differ.
func checkRoleContainers(job jobs.Job) {
	for _, role := range job.Recipe.Roles() {
		container, other := job.NamesOtherImage(role.Container)
		use, replaced := job.Replacement(container)
		if !other || !replaced || !ranItsOwnImage(job.BaseConfig(), container) {
			continue
		}
		fix := job.CarryNewImage(container)
		job.Report(jobs.Fault{
			InRow: use.At, InRecipe: role.Container.Span(), PerConfig: true, Fix: fix, Help: carryHelp(fix),
			Value: role.Name + " " + container.Name() + " for " + use.Image.Name(),
			Message: fmt.Sprintf("the config's %s is now %s, but the role %s of %s still runs %s, so the old build would be published under the new name",
				use.Field, use.Text, role.Name, job.Subject(), role.Container.Text()),
		})
	}
}

// ranItsOwnImage reports whether an image is one of a config's, and also a role's container in its recipes.
func ranItsOwnImage(config *sweep.Config, image sweep.Image) bool {
	return slices.ContainsFunc(config.Images(), func(use sweep.ImageUse) bool { return use.Image.SameBuild(image) }) &&
		slices.ContainsFunc(config.Bindings(), func(b sweep.Binding) bool {
			return slices.ContainsFunc(b.Recipe.Roles(), func(role sweep.Role) bool {
				container, err := sweep.ParseImage(role.Container.Text())
				return err == nil && container.SameBuild(image)
			})
		})
}

func carryHelp(fix []sweep.Edit) string {
	if len(fix) > 0 {
		return "make the two agree; --fix writes the config's image into the recipe"
	}
	return "make the two agree; a recipe that another config shares must be copied first"
}
