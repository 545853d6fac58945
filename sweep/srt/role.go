package srt

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/sweeplint/sweeplint/internal/support/sets"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// The roles of workers.
const (
	Aggregated = "agg"
	Prefill    = "prefill"
	Decode     = "decode"
)

// A Role is one kind of worker in a recipe, in either of srt-slurm's formats.
type Role struct {
	Name   string
	At     yamldoc.Span
	Engine string
	// Args are the engine's arguments, and Env its variables.
	Args, Env yamldoc.Node
	// Nodes, Workers and GPUs (per worker) are as the recipe writes them. Under srt-recipe-dir, the row overrides Workers and GPUs.
	Nodes, Workers, GPUs yamldoc.Node
	// Container is the role's own image, which replaces the recipe's model.container. Most roles have none.
	Container yamldoc.Node

	// EngineSettings are srt-slurm's own settings for the engine, such as connector.
	EngineSettings yamldoc.Node
}

// Roles returns the recipe's kinds of worker.
func (r Recipe) Roles() []Role {
	if r.Get("roles").Kind() == yamldoc.Absent {
		return r.backendRoles()
	}
	var roles []Role
	for key, node := range r.Get("roles").Fields() {
		engine := node.Get("engine")
		if typeOf(engine) == "" {
			engine = r.Get("engine")
		}
		roles = append(roles, Role{
			Name:           key.Text(),
			At:             key.Span(),
			Engine:         typeOf(engine),
			EngineSettings: engine,
			Container:      node.Get("container"),
			Args:           node.Get("args"),
			Env:            node.Get("env"),
			Nodes:          node.Get("nodes"),
			Workers:        node.Get("workers"),
			GPUs:           node.Get("gpus"),
		})
	}
	return roles
}

// typeOf returns an engine's name, which a recipe writes either as text or as the type field of a mapping.
func typeOf(node yamldoc.Node) string { return cmp.Or(node.Text(), node.Get("type").Text()) }

// backendRoles reads the roles of srt-slurm's older format, which divides a role's settings between resources and backend.
func (r Recipe) backendRoles() []Role {
	resources := r.Get("resources")
	backend := r.Get("backend")
	engine := cmp.Or(typeOf(backend), "sglang")
	names := []string{Aggregated}
	if resources.Get("prefill_nodes").IsSet() || resources.Get("decode_nodes").IsSet() {
		names = []string{Prefill, Decode}
	}
	var roles []Role
	for _, name := range names {
		section := name
		if name == Aggregated {
			section = "aggregated"
		}
		role := Role{
			Name:           name,
			At:             r.SpanOf("resources", name+"_nodes"),
			Engine:         engine,
			EngineSettings: backend,
			Args:           backend.Get(engine+"_config", section),
			Env:            backend.Get(section + "_environment"),
			Nodes:          resources.Get(name + "_nodes"),
			Workers:        resources.Get(name + "_workers"),
			GPUs:           resources.Get("gpus_per_" + name),
		}
		if role.Nodes.IsSet() || role.Workers.IsSet() {
			roles = append(roles, role)
		}
	}
	return roles
}

// RoleNames returns the names of roles.
func RoleNames(roles []Role) []string {
	return sets.Distinct(roles, func(r Role) string { return r.Name })
}

// Argument returns an argument of the role's engine under any spelling: with _ for -, or under an alias such as tp-size
// for tensor-parallel-size. The name may start with dashes. Both nodes are absent if the argument is missing or null.
func (r Role) Argument(name string) (key, value yamldoc.Node) {
	name = strings.TrimLeft(name, "-")
	if e := engines[r.Engine]; e != nil {
		for _, o := range e.options() {
			if o.isSpelt(name) {
				return o.field(r.Args)
			}
		}
	}
	return option{other: spellings(name)}.field(r.Args)
}

// ContextLength returns the most tokens that the role's engine accepts in one request. It is 0 if the recipe leaves that to the model.
func (r Role) ContextLength() Size {
	e := engines[r.Engine]
	if e == nil {
		return Size{}
	}
	node := e.contextLength.value(r.Args)
	length, _ := node.Int()
	// The engines read 8k as 8,000 and 8K as 8,192.
	for suffix, unit := range map[string]int{"k": 1000, "K": 1024} {
		if digits, ok := strings.CutSuffix(node.Text(), suffix); ok {
			count, _ := strconv.ParseInt(digits, 10, 20) // ParseInt returns 0 for invalid text, and clamps a number that is too large
			length = int(count) * unit
		}
	}
	return Size{max(length, 0), node}
}
