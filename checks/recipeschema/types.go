package recipeschema

import (
	"fmt"

	"github.com/sweeplint/sweeplint/checks/internal/jobs"
	"github.com/sweeplint/sweeplint/internal/support/wildcard"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// checkTypes finds the values that every srt-slurm so far has refused. It serves where the schema is not at hand.
func (s shape) checkTypes() {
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
			if key.Text() != "CONC" || !s.Ref.IsFragment() { // the launcher writes CONC anew
				s.needText(key, value, "a variable")
			}
		}
	}
	for _, section := range []string{"srun_options", "sbatch_directives"} {
		for key, value := range s.Recipe.Get(section).Fields() {
			if !wildcard.MatchAny(binderFields, section+"."+key.Text()) || !s.Ref.IsFragment() {
				s.needText(key, value, "an option for Slurm")
			}
		}
	}
	if key, value := s.Recipe.Get("slurm").Field("time_limit"); value.IsSet() {
		s.needText(key, value, "a time limit")
	}
	if key, value := s.Recipe.Get("backend").Field("connector"); value.Kind() != yamldoc.Absent && len(s.roles) > 0 && s.roles[0].Engine == "sglang" {
		s.warn(key.Span(), "remove it; it is vllm's", "connector is no field of sglang")
	}
}

// needMapping matters beyond srt-slurm: no other rule can read what is written in another form.
func (s shape) needMapping(node yamldoc.Node, what string) {
	if node.IsSet() && node.Kind() != yamldoc.Mapping {
		s.warn(node.Span(), "write each on a line of its own, as name: value", "%s are %s, and must be a mapping", what, node.Kind())
	}
}

func (s shape) needText(key, value yamldoc.Node, what string) {
	if value.Kind() == yamldoc.String {
		return
	}
	fault := jobs.Fault{
		InRecipe: key.Span(), OfRecipe: true, Advisory: true, Help: "give it a quoted value",
		Message: fmt.Sprintf("%s is %s, and %s must be text%s", key.Text(), value.Kind(), what, refused),
	}
	if value.IsSet() && value.Kind() < yamldoc.List {
		fault.InRecipe = value.Span()
		if value.Span().Text() == value.Text() {
			fault.Help = "write " + yamldoc.Quote(value.Text())
		}
	}
	s.Report(fault)
}
