package sweep

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/sweeplint/sweeplint/internal/support/wording"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// rowNeeds is all that a single-node row asks of a variant, apart from the concurrency.
type rowNeeds struct {
	engine string
	// server has no Node, so that equal rows have equal needs. It is zero unless the row has exactly one.
	server                   Server
	specDecoding, offloading string
	agentic, hasDefaults     bool
}

func (r *Row) needs(ref RecipeRef) rowNeeds {
	n := rowNeeds{
		engine: EngineOf(r.Config.Framework.Value), specDecoding: r.Field("spec-decoding"), offloading: cmp.Or(r.Field("kv-offloading"), "none"),
		agentic: r.Scenario.Type == AgenticCoding, hasDefaults: r.Config.snapshot.File(r.DefaultsPaths(ref)[0]) != nil,
	}
	if servers := r.Servers(); len(servers) == 1 {
		n.server = servers[0]
		n.server.Node = Node{}
	}
	return n
}

// A comparison collects the differences between what a row needs and one variant.
type comparison struct {
	rowNeeds
	recipe        Recipe
	found, doubts []Difference
}

func (c *comparison) differ(field, has, need string, path ...string) {
	c.found = append(c.found, Difference{field, has, need, c.recipe.SpanOf(path...)})
}

// compare returns what keeps a variant from fitting, and what may do so: see Binding.Doubts.
func (n rowNeeds) compare(variant Recipe) (differences, doubts []Difference) {
	c := &comparison{rowNeeds: n, recipe: variant}
	switch roles, e := variant.Roles(), engines[n.engine]; {
	case len(roles) != 1 || roles[0].Name != Aggregated:
		c.differ("roles", cmp.Or(strings.Join(RoleNames(roles), ", "), "none"), "agg alone", "roles")
	case n.engine != "" && roles[0].Engine != n.engine:
		c.differ("engine", cmp.Or(roles[0].Engine, "none"), n.engine, "engine")
	case roles[0].Args.Kind() != yamldoc.Mapping:
		c.differ("args", "none", "a mapping", "roles", Aggregated)
	case e != nil && n.server != Server{}:
		c.compareParallelism(e, roles[0].Args, n.server)
		c.compareGPUs(roles[0])
		c.compareSpeculation(e, roles[0])
	}
	c.compareClient()
	if offloading := variant.Get("benchmark", "env", "KV_OFFLOADING"); offloading.Kind() != yamldoc.Absent && n.agentic && pythonText(offloading) != n.offloading {
		c.differ("KV_OFFLOADING", written(offloading), n.offloading, "benchmark", "env", "KV_OFFLOADING")
	}
	return c.found, c.doubts
}

// compareGPUs is for a row without gpus-per-worker, which would overrule the variant's. Nothing else tells ATOM's variants apart.
// Where the parallelism differs already, the GPUs would only say the same again.
func (c *comparison) compareGPUs(role Role) {
	if gpus, _ := role.GPUs.Int(); c.server.GPUsPerWorker == 0 && role.GPUs.IsSet() && gpus != c.server.Width() && len(c.found) == 0 {
		c.differ("gpus", written(role.GPUs), strconv.Itoa(c.server.Width()), "roles", Aggregated, "gpus")
	}
}

// agenticClient ends the benchmark command of agentic rows, and of no others.
const agenticClient = "srt_agentic.sh"

// compareClient takes absent values as unknown where the defaults that would supply them are absent too.
func (c *comparison) compareClient() {
	if kind := c.recipe.Get("benchmark", "type"); kind.Text() != "custom" && (c.hasDefaults || kind.IsSet()) {
		c.differ("benchmark.type", written(kind), "custom", "benchmark", "type")
	}
	command, agentic := c.recipe.Get("benchmark", "command"), c.agentic
	if strings.HasSuffix(command.Text(), agenticClient) != agentic && (c.hasDefaults || command.IsSet()) {
		need := "one that ends in " + agenticClient
		if !agentic {
			need = "one that does not end in " + agenticClient
		}
		difference := Difference{"benchmark.command", written(command), need, c.recipe.SpanOf("benchmark", "command")}
		// The shared defaults name the client that the repository has now, which may have been renamed.
		if agentic && command.IsSet() && strings.HasSuffix(path.Dir(command.Span().File.Path), DefaultsFolder) {
			c.doubts = append(c.doubts, difference)
		} else {
			c.found = append(c.found, difference)
		}
	}
}

// expect compares an argument under its exact spellings, where "8" is not 8.
func (c *comparison) expect(args Node, o option, need int) {
	if len(o.exact) == 0 {
		return
	}
	if value, ok := o.exactValue(args); !ok || value != need {
		c.differIn(args, o, o.show(need))
	}
}

func (c *comparison) differIn(args Node, o option, need string) {
	name, node := o.exactField(args)
	has := written(node)
	if key, other := o.field(args); !node.IsSet() && other.IsSet() {
		c.differ(name, "it spelt "+key.Text(), need+" under this very name", "roles", Aggregated, "args", key.Text())
		return
	}
	c.differ(name, has, need, "roles", Aggregated, "args", name)
}

func (c *comparison) compareParallelism(e *engine, args Node, server Server) {
	dpAttention := boolInt(server.DPAttention)
	switch data, dataOK := e.data.exactValue(args); {
	case e.tpCountsData && !dataOK:
		c.differIn(args, e.data, "an integer")
	case e.tpCountsData && data <= 1 && server.DPAttention:
		c.differIn(args, e.data, "more than 1, for dp-attn")
	case e.tpCountsData && data > 1 && !server.DPAttention:
		c.differIn(args, e.data, "1, without dp-attn")
	case e.tpCountsData && (data < 1 || server.TP%data != 0):
		c.differIn(args, e.data, "a divisor of "+strconv.Itoa(server.TP))
	case e.tpCountsData:
		c.expect(args, e.tensor, server.TP/data)
	default:
		c.expect(args, e.tensor, server.TP)
		c.expect(args, e.dpAttention, dpAttention)
		c.expect(args, e.data, max(1, dpAttention*server.TP))
	}
	c.expect(args, e.expert, server.EP)
	c.expect(args, e.expertSwitch, boolInt(server.EP > 1))
	c.expect(args, e.pipeline, 1)
	if e.wholeExperts && server.EP != 1 && server.EP != server.TP {
		c.differ("ep", "1 or tp, as this engine always does", strconv.Itoa(server.EP), "engine")
	}
	// Upstream compares this one as text, so "2" is 2.
	_, node := e.decodeContext.exactField(args)
	switch has := cmp.Or(pythonText(node), "1"); {
	case has == strconv.Itoa(server.DCP):
	case len(e.decodeContext.exact) == 0:
		c.differ("dcp-size", "1, as this engine always does", strconv.Itoa(server.DCP), "engine")
	default:
		c.differIn(args, e.decodeContext, strconv.Itoa(server.DCP))
	}
}

func (c *comparison) compareSpeculation(e *engine, role Role) {
	speculation, mode := role.Speculation(), c.specDecoding
	method, methods := speculation.Method, SpeculationMethods()
	_, exact := e.speculation.exactField(role.Args)
	if !e.lowerCaseMethods {
		method = strings.ToLower(method)
	}
	at := cmp.Or(speculation.Node.Span().FirstLine(), role.At)
	add := func(has, need string) { c.found = append(c.found, Difference{speculation.Argument, has, need, at}) }
	switch {
	case speculation.Argument == "": // nothing is known of how this engine speculates
	case speculation.Fault != "":
		add("a value that "+speculation.Fault, "a mapping")
	case speculation.On && mode == "":
		add(cmp.Or(speculation.Method, "one"), "none, without spec-decoding")
	case !speculation.On && mode != "":
		add("none", "one, for spec-decoding: "+mode)
	case speculation.On && exact != speculation.Node:
		add("it spelt otherwise", "it under this very name")
	case !speculation.On, slices.Contains(methods, method):
	case method == "", slices.Contains(methods, strings.ToLower(method)):
		add(cmp.Or(speculation.Method, "no method"), wording.Or(methods))
	default:
		c.doubts = append(c.doubts, Difference{speculation.Argument, speculation.Method, wording.Or(methods), at})
	}
}

func boolInt(value bool) int {
	if value {
		return 1
	}
	return 0
}

// pythonText is a scalar as upstream turns it into text. It is empty for an absent one.
func pythonText(node Node) string {
	switch node.Kind() {
	case yamldoc.Absent:
		return ""
	case yamldoc.String, yamldoc.Float:
		return node.Text()
	}
	return node.Canonical()
}

// written shows a value in a message, with the quotes that tell "8" from 8.
func written(node Node) string {
	if _, numeric := node.Float(); numeric && node.Kind() == yamldoc.String {
		return "the text " + strconv.Quote(node.Text())
	}
	return cmp.Or(plainValue(node), "none")
}
