package sweep

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/sweeplint/sweeplint/internal/support/wording"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// A FitError says that not exactly one variant fits a single-node point.
type FitError struct {
	// Fitting are the variants that fit, if several do.
	Fitting []Recipe
	// Differences are what keeps the nearest variant from fitting, if none does.
	Differences []Difference
}

func (e *FitError) Error() string {
	if len(e.Fitting) > 0 {
		return "several variants fit"
	}
	return "no variant fits"
}

// A Difference is one thing in which a variant is not what a row needs.
type Difference struct {
	Field     string
	Has, Need string
	At        Span // in the recipe
}

const concurrencyField = "CONC"

// A candidate is a variant, and how it differs from a row at any concurrency.
type candidate struct {
	Recipe
	differences []Difference
	concurrency Node // absent if the variant serves any
}

func (c candidate) serves(concurrency int) bool {
	return c.concurrency.Kind() == yamldoc.Absent || pythonText(c.concurrency) == strconv.Itoa(concurrency)
}

// fit finds the one variant for each of a single-node row's concurrencies.
func (r *Row) fit(ref RecipeRef, variants []Recipe) []Binding {
	candidates := make([]candidate, len(variants))
	for i, variant := range variants {
		candidates[i] = candidate{variant, r.differences(ref, variant), variant.Get("benchmark", "env", concurrencyField)}
	}
	var bindings []Binding
	groups := map[string]int{} // index into bindings, by variant or by the way of failing
	for _, concurrency := range r.Concurrencies {
		var fitting []Recipe
		for _, c := range candidates {
			if len(c.differences) == 0 && c.serves(concurrency) {
				fitting = append(fitting, c.Recipe)
			}
		}
		b, group := Binding{Row: r, Ref: ref}, "no fit"
		switch len(fitting) {
		case 0:
			b.Recipe, b.Err = nearest(candidates, concurrency)
		case 1:
			b.Recipe, group = fitting[0], fitting[0].Name
		default:
			b.Recipe, b.Err, group = fitting[0], &FitError{Fitting: fitting}, "several fit"
		}
		if _, seen := groups[group]; !seen {
			groups[group], bindings = len(bindings), append(bindings, b)
		}
		bindings[groups[group]].Concurrencies = append(bindings[groups[group]].Concurrencies, concurrency)
	}
	return bindings
}

// nearest prefers a variant for another concurrency to one with another parallelism.
func nearest(candidates []candidate, concurrency int) (Recipe, error) {
	distance := func(c candidate) float64 {
		if c.serves(concurrency) {
			return 0
		}
		value, _ := c.concurrency.Float()
		return 1 + math.Abs(value-float64(concurrency))
	}
	best := slices.MinFunc(candidates, func(a, b candidate) int {
		return cmp.Or(len(a.differences)-len(b.differences), cmp.Compare(distance(a), distance(b)))
	})
	differences := slices.Clone(best.differences)
	if !best.serves(concurrency) {
		differences = append(differences, Difference{concurrencyField, written(best.concurrency), strconv.Itoa(concurrency), best.concurrency.Span()})
	}
	return best.Recipe, &FitError{Differences: differences}
}

// A fitter collects the differences between one row and one variant.
type fitter struct {
	row    *Row
	recipe Recipe
	found  []Difference
}

func (f *fitter) differ(field, has, need string, path ...string) {
	f.found = append(f.found, Difference{field, has, need, f.recipe.SpanOf(path...)})
}

func (r *Row) differences(ref RecipeRef, variant Recipe) []Difference {
	f := &fitter{row: r, recipe: variant}
	roles := variant.Roles()
	wanted := EngineOf(r.Config.Framework.Value)
	switch {
	case len(roles) != 1 || roles[0].Name != Aggregated:
		f.differ("roles", cmp.Or(strings.Join(RoleNames(roles), ", "), "none"), "agg alone", "roles")
	case wanted != "" && roles[0].Engine != wanted:
		f.differ("engine", cmp.Or(roles[0].Engine, "none"), wanted, "engine")
	case roles[0].Args.Kind() != yamldoc.Mapping:
		f.differ("args", "none", "a mapping", "roles", Aggregated)
	case engines[wanted] != nil && len(r.Servers()) == 1:
		f.compareParallelism(engines[wanted], roles[0].Args, r.Servers()[0])
		f.compareDraft(engines[wanted], roles[0])
	}
	f.compareClient(r.Config.snapshot.File(r.DefaultsPaths(ref)[0]) != nil)
	offloading, need := variant.Get("benchmark", "env", "KV_OFFLOADING"), cmp.Or(r.Field("kv-offloading"), "none")
	if offloading.Kind() != yamldoc.Absent && r.Scenario.Type == AgenticCoding && pythonText(offloading) != need {
		f.differ("KV_OFFLOADING", written(offloading), need, "benchmark", "env", "KV_OFFLOADING")
	}
	return f.found
}

// agenticClient ends the benchmark command of agentic rows, and of no others.
const agenticClient = "srt_agentic.sh"

// compareClient takes absent values as unknown where the defaults that would supply them are absent too.
func (f *fitter) compareClient(hasDefaults bool) {
	if kind := f.recipe.Get("benchmark", "type"); kind.Text() != "custom" && (hasDefaults || kind.IsSet()) {
		f.differ("benchmark.type", written(kind), "custom", "benchmark", "type")
	}
	command, agentic := f.recipe.Get("benchmark", "command"), f.row.Scenario.Type == AgenticCoding
	if strings.HasSuffix(command.Text(), agenticClient) != agentic && (hasDefaults || command.IsSet()) {
		need := "one that ends in " + agenticClient
		if !agentic {
			need = "one that does not end in " + agenticClient
		}
		f.differ("benchmark.command", written(command), need, "benchmark", "command")
	}
}

// expect compares an argument under its exact spellings, where "8" is not 8.
func (f *fitter) expect(args Node, o option, need int) {
	if len(o.exact) == 0 {
		return
	}
	if value, ok := o.exactValue(args); !ok || value != need {
		f.differIn(args, o, o.show(need))
	}
}

func (f *fitter) differIn(args Node, o option, need string) {
	name, node := o.exactField(args)
	has := written(node)
	if key, other := o.field(args); !node.IsSet() && other.IsSet() {
		f.differ(name, "it spelt "+key.Text(), need+" under this very name", "roles", Aggregated, "args", key.Text())
		return
	}
	f.differ(name, has, need, "roles", Aggregated, "args", name)
}

func (f *fitter) compareParallelism(e *engine, args Node, server Server) {
	dpAttention := boolInt(server.DPAttention)
	switch data, dataOK := e.data.exactValue(args); {
	case e.tpCountsData && !dataOK:
		f.differIn(args, e.data, "an integer")
	case e.tpCountsData && data <= 1 && server.DPAttention:
		f.differIn(args, e.data, "more than 1, for dp-attn")
	case e.tpCountsData && data > 1 && !server.DPAttention:
		f.differIn(args, e.data, "1, without dp-attn")
	case e.tpCountsData && (data < 1 || server.TP%data != 0):
		f.differIn(args, e.data, "a divisor of "+strconv.Itoa(server.TP))
	case e.tpCountsData:
		f.expect(args, e.tensor, server.TP/data)
	default:
		f.expect(args, e.tensor, server.TP)
		f.expect(args, e.dpAttention, dpAttention)
		f.expect(args, e.data, max(1, dpAttention*server.TP))
	}
	f.expect(args, e.expert, server.EP)
	f.expect(args, e.expertSwitch, boolInt(server.EP > 1))
	f.expect(args, e.pipeline, 1)
	if e.wholeExperts && server.EP != 1 && server.EP != server.TP {
		f.differ("ep", "1 or tp, as this engine always does", strconv.Itoa(server.EP), "engine")
	}
	// Upstream compares this one as text, so "2" is 2.
	_, node := e.decodeContext.exactField(args)
	switch has := cmp.Or(pythonText(node), "1"); {
	case has == strconv.Itoa(server.DCP):
	case len(e.decodeContext.exact) == 0:
		f.differ("dcp-size", "1, as this engine always does", strconv.Itoa(server.DCP), "engine")
	default:
		f.differIn(args, e.decodeContext, strconv.Itoa(server.DCP))
	}
}

func (f *fitter) compareDraft(e *engine, role Role) {
	draft, mode := role.Speculation(), f.row.Field("spec-decoding")
	method, methods := draft.Method, SpeculationMethods()
	_, exact := e.speculation.exactField(role.Args)
	if !e.lowerCaseMethods {
		method = strings.ToLower(method)
	}
	add := func(has, need string) {
		f.found = append(f.found, Difference{draft.Argument, has, need, cmp.Or(draft.Node.Span().FirstLine(), role.At)})
	}
	switch {
	case draft.Fault != "":
		add("a value that "+draft.Fault, "a mapping")
	case draft.On && mode == "":
		add(cmp.Or(draft.Method, "one"), "none, without spec-decoding")
	case !draft.On && mode != "":
		add("none", "one, for spec-decoding: "+mode)
	case draft.On && exact != draft.Node:
		add("it spelt otherwise", "it under this very name")
	case draft.On && !slices.Contains(methods, method):
		add(cmp.Or(draft.Method, "no method"), wording.Or(methods))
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
