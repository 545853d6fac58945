package recipeschema

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/checks/internal/jobs"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// roleFields are the known fields of a role in srt-slurm.
// The list may be out of date, so another field gives only a warning.
var roleFields = []string{
	"args", "container", "critical", "engine", "env", "extra_args", "gpu_indices", "gpus", "kv_events",
	"mooncake_store_config", "nodes", "restart", "sidecar", "srun_options", "workers",
}

// placeAdvice returns help on where an unknown field belongs, if the field's name or position shows that.
// Otherwise it returns "".
func placeAdvice(path []string, name string) string {
	inRole := len(path) == 2 && path[0] == "roles"
	hasArguments := inRole || slices.Equal(path, []string{"frontend"})
	switch {
	case len(path) == 0 && slices.Contains([]string{"args", "env"}, name):
		return "indent it under roles and the role's name"
	case isVariableName(name) && hasArguments:
		return "indent it under env"
	case isVariableName(name):
		return "a variable goes under env or environment"
	case strings.Contains(name, "-") && hasArguments:
		return "indent it under args"
	case strings.Contains(name, "-"):
		return "srt-slurm's own fields have no dashes; an engine's arguments go with their role"
	case inRole && !slices.Contains(roleFields, name):
		return "if it is an argument of the engine, indent it under args"
	}
	return ""
}

// isVariableName reports whether a name is written like NCCL_DEBUG.
func isVariableName(name string) bool {
	return strings.Contains(name, "_") && name == strings.ToUpper(name)
}

// eachArgument visits the name of each argument that a recipe, or one block of a recipe, gives an engine or a frontend.
func eachArgument(recipe yamldoc.Node, visit func(name string)) {
	mappings := []yamldoc.Node{recipe.Get("frontend", "args")}
	for _, role := range recipe.Get("roles").Fields() {
		mappings = append(mappings, role.Get("args"))
	}
	for _, section := range engineSections(recipe) {
		for _, arguments := range section.Fields() {
			mappings = append(mappings, arguments)
		}
	}
	for _, mapping := range mappings {
		for key := range mapping.Fields() {
			visit(withUnderscores(key.Text()))
		}
	}
}

func withUnderscores(name string) string { return strings.ReplaceAll(name, "-", "_") }

// engineSections returns the mappings such as backend.sglang_config, in which the older format keeps each role's arguments.
func engineSections(recipe yamldoc.Node) []yamldoc.Node {
	var sections []yamldoc.Node
	for _, engine := range engineTypes {
		sections = append(sections, recipe.Get("backend", engine+"_config"))
	}
	return sections
}

// checkArgumentsBesideRoles reports an engine argument that is indented level with prefill and decode, in the older recipe
// format.
func checkArgumentsBesideRoles(job jobs.Job) {
	for _, section := range engineSections(job.Recipe.Node()) {
		for key, value := range section.Fields() {
			isRole := slices.Contains([]string{"prefill", "decode", "aggregated"}, key.Text())
			if isRole || !value.IsSet() {
				continue
			}
			job.Report(jobs.Fault{
				InRecipe: key.Span(),
				OfRecipe: true,
				Advisory: true,
				Message:  fmt.Sprintf("%s is written beside the roles, where it never reaches the engine", key.Text()),
				Help:     "indent it under prefill, decode or aggregated",
			})
		}
	}
}
