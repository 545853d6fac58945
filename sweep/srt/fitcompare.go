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

// RowNeeds is what a single-node row requires of a recipe's variant, apart from the concurrency.
type RowNeeds struct {
	Engine string
	// Worker is zero unless the row has exactly one kind of worker.
	Worker                   WorkerSizes
	SpecDecoding, Offloading string
	Agentic                  bool
	// HasDefaults is set if the repository has a file of shared defaults for the row.
	HasDefaults bool
}

// WorkerSizes are the sizes that a row states for its worker.
type WorkerSizes struct {
	// Stated is false if the row has no sizes to compare.
	Stated      bool
	TP, EP, DCP int
	DPAttention bool
	// Width is the number of GPUs that the parallelism spans. GPUsPerWorker is 0 if the row has no gpus-per-worker.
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

// compare returns the differences that keep a variant from fitting the row.
// The doubts are values that upstream is not known to accept, and do not keep the variant from fitting.
func (n RowNeeds) compare(variant Recipe) (differences, doubts []Difference) {
	c := &comparison{RowNeeds: n, recipe: variant}
	roles := variant.Roles()
	e := engines[n.Engine]
	switch {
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
	offloading := variant.Get("benchmark", "env", "KV_OFFLOADING")
	if n.Agentic && offloading.Kind() != yamldoc.Absent && pythonText(offloading) != n.Offloading {
		c.differ("KV_OFFLOADING", formatValue(offloading), n.Offloading, "benchmark", "env", "KV_OFFLOADING")
	}
	return c.found, c.doubts
}

// compareGPUs compares the variant's GPU count with the row's parallelism, which is the only way to choose among ATOM's variants.
func (c *comparison) compareGPUs(role Role) {
	// A row's gpus-per-worker overrides the variant's GPU count. After another difference, a wrong count would only repeat that difference.
	if c.Worker.GPUsPerWorker != 0 || len(c.found) > 0 {
		return
	}
	if gpus, _ := role.GPUs.Int(); role.GPUs.IsSet() && gpus != c.Worker.Width {
		c.differ("gpus", formatValue(role.GPUs), strconv.Itoa(c.Worker.Width), "roles", Aggregated, "gpus")
	}
}

// agenticClient is the script at the end of the benchmark command of agentic rows. Other rows must not run this script.
const agenticClient = "srt_agentic.sh"

// compareClient checks the variant's benchmark type and command. If the repository has no shared defaults,
// an absent value is unknown and is not a difference.
func (c *comparison) compareClient() {
	isKnown := func(value yamldoc.Node) bool { return c.HasDefaults || value.IsSet() }
	if kind := c.recipe.Get("benchmark", "type"); isKnown(kind) && kind.Text() != "custom" {
		c.differ("benchmark.type", formatValue(kind), "custom", "benchmark", "type")
	}
	command := c.recipe.Get("benchmark", "command")
	runsAgenticClient := strings.HasSuffix(command.Text(), agenticClient)
	if !isKnown(command) || runsAgenticClient == c.Agentic {
		return
	}
	need := "one that ends in " + agenticClient
	if !c.Agentic {
		need = "one that does not end in " + agenticClient
	}
	difference := Difference{"benchmark.command", formatValue(command), need, c.recipe.SpanOf("benchmark", "command")}
	inDefaults := command.IsSet() && strings.HasSuffix(path.Dir(command.Span().File.Path), DefaultsFolder)
	// Another client in the shared defaults is only a doubt, because the repository may have renamed its agentic client.
	if c.Agentic && inDefaults {
		c.doubts = append(c.doubts, difference)
	} else {
		c.found = append(c.found, difference)
	}
}

// expect records a difference unless an argument has the needed value. As upstream does, it reads only the exact spellings, and "8" is not 8.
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
	has := formatValue(node)
	if key, other := o.field(args); !node.IsSet() && other.IsSet() {
		c.differ(name, "only the spelling "+key.Text(), need+" under the exact name "+name, "roles", Aggregated, "args", key.Text())
		return
	}
	c.differ(name, has, need, "roles", Aggregated, "args", name)
}

func (c *comparison) compareParallelism(e *engine, args yamldoc.Node, server WorkerSizes) {
	dpAttention := counts.OneIf(server.DPAttention)
	data, dataOK := e.data.exactValue(args)
	dividesTP := data >= 1 && server.TP%data == 0
	switch {
	case e.tpCountsData && !dataOK:
		c.differIn(args, e.data, "an integer")
	case e.tpCountsData && data <= 1 && server.DPAttention:
		c.differIn(args, e.data, "more than 1, for dp-attn")
	case e.tpCountsData && data > 1 && !server.DPAttention:
		c.differIn(args, e.data, "1, without dp-attn")
	case e.tpCountsData && !dividesTP:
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
	// Upstream compares the decode context size as text, so "2" equals 2.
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
	case speculation.Argument == "": // the engine's argument for speculative decoding is unknown
	case speculation.Fault != "":
		add("a value that "+speculation.Fault, "a mapping")
	case speculation.On && mode == "":
		add(cmp.Or(speculation.Method, "one"), "none, without spec-decoding")
	case !speculation.On && mode != "":
		add("none", "one, for spec-decoding: "+mode)
	case speculation.On && exact != speculation.Node:
		add("another spelling", "the exact name "+speculation.Argument)
	case !speculation.On, slices.Contains(methods, method):
	case method == "", slices.Contains(methods, strings.ToLower(method)):
		add(cmp.Or(speculation.Method, "no method"), wording.Or(methods))
	default:
		c.doubts = append(c.doubts, Difference{speculation.Argument, speculation.Method, wording.Or(methods), at})
	}
}

// pythonText converts a scalar to text as upstream's Python does. It returns "" for an absent value.
func pythonText(node yamldoc.Node) string {
	switch node.Kind() {
	case yamldoc.Absent:
		return ""
	case yamldoc.String, yamldoc.Float:
		return node.Text()
	}
	return node.Canonical()
}

// formatValue formats a value for a message. A number in quotes is shown as text, so that "8" differs from 8.
func formatValue(node yamldoc.Node) string {
	if _, numeric := node.Float(); numeric && node.Kind() == yamldoc.String {
		return "the text " + strconv.Quote(node.Text())
	}
	return cmp.Or(node.Plain(), "none")
}
