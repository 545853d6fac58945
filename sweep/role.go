package sweep

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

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
	At     Span
	Engine string
	// Args are the engine's arguments, and Env its variables.
	Args, Env Node
	// Nodes, Workers and GPUs (of one worker) are as the recipe writes them. Under srt-recipe-dir, the row's overrule the last two.
	Nodes, Workers, GPUs Node
}

// Roles returns the recipe's kinds of worker.
func (r Recipe) Roles() []Role {
	if r.Get("roles").Kind() == yamldoc.Absent {
		return r.backendRoles()
	}
	var roles []Role
	for key, node := range r.Get("roles").Fields() {
		roles = append(roles, Role{
			Name: key.Text(), At: key.Span(), Engine: cmp.Or(typeOf(node.Get("engine")), typeOf(r.Get("engine"))),
			Args: node.Get("args"), Env: node.Get("env"), Nodes: node.Get("nodes"), Workers: node.Get("workers"), GPUs: node.Get("gpus"),
		})
	}
	return roles
}

// typeOf reads a name that stands alone, or under type.
func typeOf(node Node) string { return cmp.Or(node.Text(), node.Get("type").Text()) }

// backendRoles reads the older format, which spreads a role over resources and backend.
func (r Recipe) backendRoles() []Role {
	resources, backend := r.Get("resources"), r.Get("backend")
	engine := cmp.Or(typeOf(backend), "sglang")
	sections := [][2]string{{Aggregated, "aggregated"}}
	if resources.Get("prefill_nodes").IsSet() || resources.Get("decode_nodes").IsSet() {
		sections = [][2]string{{Prefill, Prefill}, {Decode, Decode}}
	}
	var roles []Role
	for _, section := range sections {
		name := section[0]
		role := Role{
			Name: name, At: r.SpanOf("resources", name+"_nodes"), Engine: engine,
			Args: backend.Get(engine+"_config", section[1]), Env: backend.Get(section[1] + "_environment"),
			Nodes: resources.Get(name + "_nodes"), Workers: resources.Get(name + "_workers"), GPUs: resources.Get("gpus_per_" + name),
		}
		if role.Nodes.IsSet() || role.Workers.IsSet() {
			roles = append(roles, role)
		}
	}
	return roles
}

// RoleNames returns the names of roles.
func RoleNames(roles []Role) []string { return distinct(roles, func(r Role) string { return r.Name }) }

// A Size is a number that a recipe implies, and the value that it most depends on. It is 0 if unknown.
type Size struct {
	Value int
	Node  Node
}

// Parallelism is how a role's engine spreads one worker over GPUs.
type Parallelism struct {
	// GPUs are those that the engine uses. Tensor is its own tensor parallelism, which leaves data-parallel ranks out.
	GPUs, Tensor, Data, Pipeline, Expert, DecodeContext Size
	DPAttention                                         bool
	// DPAttentionNode is the argument that decides it, if any.
	DPAttentionNode Node
}

// Parallelism reads the role's arguments under all spellings that its engine takes.
func (r Role) Parallelism() Parallelism {
	e := engines[r.Engine]
	if e == nil || r.Args.Kind() != yamldoc.Mapping {
		return Parallelism{}
	}
	size := func(o option) Size {
		node := o.value(r.Args)
		if !node.IsSet() {
			return Size{Value: 1}
		}
		value, _ := node.Int()
		return Size{max(value, 0), node}
	}
	p := Parallelism{Tensor: size(e.tensor), Data: size(e.data), Pipeline: size(e.pipeline), DecodeContext: size(e.decodeContext)}
	// Where the engine is told neither, its launcher derives the size from the worker's GPUs.
	if !p.Tensor.Node.IsSet() && (e.tensor.required || !p.Data.Node.IsSet()) {
		p.Tensor = Size{}
	}
	attention, ranks := e.dpAttention.value(r.Args), p.Data.Value
	on := flag(attention)
	switch {
	case e.dataWidens:
		attention, on = p.Data.Node, ranks > 1
	case on && e.data.exact != nil:
		on, ranks = ranks > 1, 1
	}
	p.DPAttention, p.DPAttentionNode = on, attention
	p.GPUs = Size{Product(p.Tensor.Value, ranks, p.Pipeline.Value, size(e.context).Value), p.Tensor.Node}
	if ranks > 1 {
		p.GPUs.Node = p.Data.Node
	}
	switch allToAll, enabled := e.allToAll.value(r.Args), e.expertSwitch.value(r.Args); {
	case allToAll.IsSet() && allToAll.Text() != "none":
		p.Expert = Size{p.Tensor.Value, allToAll}
	case flag(enabled):
		p.Expert = Size{Product(p.Tensor.Value, ranks), enabled}
	case !e.expert.required || e.expert.value(r.Args).IsSet():
		p.Expert = size(e.expert)
	}
	return p
}

// A Draft is what a role's arguments say about speculative decoding.
type Draft struct {
	// Argument is the one that switches it on, and is empty for an unknown engine.
	Argument string
	Node     Node
	On       bool
	Method   string // as written; may be empty
	// Fault says what is wrong with the value, as in "is not JSON".
	Fault string
}

// Draft reads the role's speculative decoding.
func (r Role) Draft() Draft {
	e := engines[r.Engine]
	if e == nil || r.Args.Kind() != yamldoc.Mapping {
		return Draft{}
	}
	node := e.draft.value(r.Args)
	d := Draft{Argument: e.draft.exact[0], Node: node, On: node.Text() != "" || node.Len() > 0}
	switch {
	case e.draft.isSwitch:
		d.On = flag(node)
	case !d.On:
	case e.draftMethod == "":
		d.Method = node.Text()
	case node.Kind() == yamldoc.Mapping:
		d.Method = node.Get(e.draftMethod).Text()
	default:
		var fields map[string]json.RawMessage
		if json.Unmarshal([]byte(node.Text()), &fields) != nil {
			d.Fault = "is neither a mapping nor a JSON object"
		}
		_ = json.Unmarshal(fields[e.draftMethod], &d.Method) // absent or no text: the method stays unknown
		d.On = len(fields) > 0
	}
	return d
}

// Transfer returns the argument that says how the role moves its KV cache, and whether its engine is known to have one.
func (r Role) Transfer() (Node, bool) {
	e := engines[r.Engine]
	if e == nil {
		return Node{}, false
	}
	return e.transfer.value(r.Args), e.transfer.other != nil
}

// Offload returns the argument by which the role keeps KV cache in host memory. It is absent if there is none.
func (r Role) Offload() Node {
	if node := hierarchicalCache.value(r.Args); flag(node) {
		return node
	}
	node := hostCacheSize.value(cacheConfig.value(r.Args))
	if size, _ := node.Float(); size > 0 {
		return node
	}
	node = offloadingBackend.value(r.Args)
	if on, isSwitch := node.Bool(); node.IsSet() && (on || !isSwitch) {
		return node
	}
	node = transferConfig.value(r.Args)
	words := strings.FieldsFunc(strings.ToLower(plainValue(node)), func(r rune) bool { return !strings.ContainsRune(alphanumeric, r) })
	if slices.ContainsFunc(words, func(word string) bool { return MatchAny(offloadingConnectors, word) }) {
		return node
	}
	return Node{}
}

// Services returns the recipe's services that are not switched off.
func (r Recipe) Services() []Node {
	return slices.DeleteFunc(r.Get("services").Items(), func(service Node) bool {
		on, stated := service.Get("enabled").Bool()
		return stated && !on
	})
}

// Nodes returns how many nodes the recipe books, or 0 if a role does not say.
func (r Recipe) Nodes() int {
	total := 0
	for _, role := range r.Roles() {
		count, ok := role.Nodes.Int()
		if !ok && role.Nodes.Text() != "colocate" || count < 0 {
			return 0
		}
		total = Sum(total, count)
	}
	if total == 0 {
		return 0
	}
	isDedicated := func(n Node) bool { return n.Get("placement", "node").Text() == "dedicated" }
	discovery := flag(r.Get("infra", "etcd_nats_dedicated_node"))
	for _, service := range r.Services() {
		count, _ := service.Get("nodes").Int()
		kind := service.Get("type").Text()
		total, discovery = Sum(total, max(count, 0)), discovery || (kind == "etcd" || kind == "nats") && isDedicated(service)
	}
	// The frontend, the client and discovery share one dedicated node, unless they are told not to.
	dedicated := boolInt(discovery) + boolInt(isDedicated(r.Get("frontend"))) + boolInt(isDedicated(r.Get("benchmark")))
	if shares, stated := r.Get("benchmark", "colocate_with_frontend").Bool(); shares || !stated {
		dedicated = min(dedicated, 1)
	}
	return Sum(total, dedicated)
}
