package srt

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/sweeplint/sweeplint/internal/support/counts"
	"github.com/sweeplint/sweeplint/internal/support/wording"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// RowNeeds is all that a single-node row asks of a variant, apart from the concurrency.
type RowNeeds struct {
	Engine string
	// worker is zero unless the row has exactly one kind of worker.
	Worker                   WorkerSizes
	SpecDecoding, Offloading string
	Agentic, HasDefaults     bool
}

// WorkerSizes are the sizes that a row states for its worker.
type WorkerSizes struct {
	// Stated is false for a row that states none.
	Stated      bool
	TP, EP, DCP int
	DPAttention bool
	// Width is the number of GPUs that the parallelism spans. GPUsPerWorker is 0 in formats that do not state it.
	Width, GPUsPerWorker int
}

// A comparison collects the differences between what a row needs and one variant.
type comparison struct {
	RowNeeds
	recipe        Recipe
	found, doubts []Difference
}

func (c *comparison) differ(field, has, need string, path ...string) {
	c.found = append(c.found, Difference{field, has, need, c.recipe.SpanOf(path...)})
}

// compare returns what keeps a variant from fitting, and what may do so: see Binding.Doubts.
func (n RowNeeds) compare(variant Recipe) (differences, doubts []Difference) {
	c := &comparison{RowNeeds: n, recipe: variant}
	switch roles, e := variant.Roles(), engines[n.Engine]; {
	case len(roles) != 1 || roles[0].Name != Aggregated:
		c.differ("roles", cmp.Or(strings.Join(RoleNames(roles), ", "), "none"), "agg alone", "roles")
	case n.Engine != "" && roles[0].Engine != n.Engine:
		c.differ("engine", cmp.Or(roles[0].Engine, "none"), n.Engine, "engine")
	case roles[0].Args.Kind() != yamldoc.Mapping:
		c.differ("args", "none", "a mapping", "roles", Aggregated)
	case e != nil && n.Worker.Stated:
		c.compareParallelism(e, roles[0].Args, n.Worker)
		c.compareGPUs(roles[0])
		c.compareSpeculation(e, roles[0])
	}
	c.compareClient()
	if offloading := variant.Get("benchmark", "env", "KV_OFFLOADING"); offloading.Kind() != yamldoc.Absent && n.Agentic && pythonText(offloading) != n.Offloading {
		c.differ("KV_OFFLOADING", written(offloading), n.Offloading, "benchmark", "env", "KV_OFFLOADING")
	}
	return c.found, c.doubts
}

// compareGPUs is for a row without gpus-per-worker, which would overrule the variant's. Nothing else tells ATOM's variants apart.
// Where the parallelism differs already, the GPUs would only say the same again.
func (c *comparison) compareGPUs(role Role) {
	if gpus, _ := role.GPUs.Int(); c.Worker.GPUsPerWorker == 0 && role.GPUs.IsSet() && gpus != c.Worker.Width && len(c.found) == 0 {
		c.differ("gpus", written(role.GPUs), strconv.Itoa(c.Worker.Width), "roles", Aggregated, "gpus")
	}
}

// agenticClient ends the benchmark command of agentic rows, and of no others.
const agenticClient = "srt_agentic.sh"

// compareClient takes absent values as unknown where the defaults that would supply them are absent too.
func (c *comparison) compareClient() {
	if kind := c.recipe.Get("benchmark", "type"); kind.Text() != "custom" && (c.HasDefaults || kind.IsSet()) {
		c.differ("benchmark.type", written(kind), "custom", "benchmark", "type")
	}
	command := c.recipe.Get("benchmark", "command")
	agentic := c.Agentic
	if strings.HasSuffix(command.Text(), agenticClient) != agentic && (c.HasDefaults || command.IsSet()) {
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
func (c *comparison) expect(args yamldoc.Node, o option, need int) {
	if len(o.exact) == 0 {
		return
	}
	if value, ok := o.exactValue(args); !ok || value != need {
		c.differIn(args, o, o.show(need))
	}
}

func (c *comparison) differIn(args yamldoc.Node, o option, need string) {
	name, node := o.exactField(args)
	has := written(node)
	if key, other := o.field(args); !node.IsSet() && other.IsSet() {
		c.differ(name, "it spelt "+key.Text(), need+" under this very name", "roles", Aggregated, "args", key.Text())
		return
	}
	c.differ(name, has, need, "roles", Aggregated, "args", name)
}

func (c *comparison) compareParallelism(e *engine, args yamldoc.Node, server WorkerSizes) {
	dpAttention := counts.OneIf(server.DPAttention)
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
	c.expect(args, e.expertSwitch, counts.OneIf(server.EP > 1))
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
	speculation := role.Speculation()
	mode := c.SpecDecoding
	method := speculation.Method
	methods := SpeculationMethods()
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

// pythonText is a scalar as upstream turns it into text. It is empty for an absent one.
func pythonText(node yamldoc.Node) string {
	switch node.Kind() {
	case yamldoc.Absent:
		return ""
	case yamldoc.String, yamldoc.Float:
		return node.Text()
	}
	return node.Canonical()
}

// written shows a value in a message, with the quotes that tell "8" from 8.
func written(node yamldoc.Node) string {
	if _, numeric := node.Float(); numeric && node.Kind() == yamldoc.String {
		return "the text " + strconv.Quote(node.Text())
	}
	return cmp.Or(node.Plain(), "none")
}
