package recipeschema

import (
	"fmt"

	"github.com/sweeplint/sweeplint/checks/internal/jobs"
	"github.com/sweeplint/sweeplint/internal/support/wildcard"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// checkTypes reports values of a type that every known srt-slurm refuses.
// It runs only where srt-slurm's schema is unavailable.
func (s checker) checkTypes() {
	for _, role := range s.roles {
		s.needMapping(role.Args, "the arguments of "+role.Name)
		s.needMapping(role.Env, "the variables of "+role.Name)
	}
	variables := []yamldoc.Node{s.Recipe.Get("environment"), s.Recipe.Get("frontend", "env"), s.Recipe.Get("benchmark", "env")}
	for _, role := range s.roles {
		variables = append(variables, role.Env)
	}
	for _, service := range s.Recipe.Get("services").Items() {
		variables = append(variables, service.Get("env"))
	}
	for _, mapping := range variables {
		for key, value := range mapping.Fields() {
			if key.Text() != "CONC" || !s.Ref.IsFragment() { // under srt-recipe-dir, the launcher overwrites CONC
				s.needText(key, value, "a variable")
			}
		}
	}
	for _, section := range []string{"srun_options", "sbatch_directives"} {
		for key, value := range s.Recipe.Get(section).Fields() {
			if !wildcard.MatchAny(launcherFields, section+"."+key.Text()) || !s.Ref.IsFragment() {
				s.needText(key, value, "an option for Slurm")
			}
		}
	}
	if key, value := s.Recipe.Get("slurm").Field("time_limit"); value.IsSet() {
		s.needText(key, value, "a time limit")
	}
	isSGLang := len(s.roles) > 0 && s.roles[0].Engine == "sglang"
	if key, value := s.Recipe.Get("backend").Field("connector"); isSGLang && value.Kind() != yamldoc.Absent {
		s.warn(key.Span(), "remove it; only vllm has that field", "connector is no field of sglang")
	}
}

// needMapping warns of arguments or variables that are not a mapping.
// srt-slurm refuses other forms, and no other rule can read them.
func (s checker) needMapping(node yamldoc.Node, what string) {
	if node.IsSet() && node.Kind() != yamldoc.Mapping {
		s.warn(node.Span(), "write each on a line of its own, as name: value", "%s are %s, and must be a mapping", what, node.Kind())
	}
}

func (s checker) needText(key, value yamldoc.Node, what string) {
	if value.Kind() == yamldoc.String {
		return
	}
	fault := jobs.Fault{
		InRecipe: key.Span(),
		OfRecipe: true,
		Advisory: true,
		Help:     "give it a quoted value",
		Message:  fmt.Sprintf("%s is %s, and %s must be text%s", key.Text(), value.Kind(), what, refused),
	}
	if value.IsSet() && value.Kind() < yamldoc.List {
		fault.InRecipe = value.Span()
		if value.Span().Text() == value.Text() {
			fault.Help = "write " + yamldoc.Quote(value.Text())
		}
	}
	s.Report(fault)
}
