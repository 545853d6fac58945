package srt_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/sweeplint/sweeplint/internal/sweeptest"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/sweep/srt"
)

// fitDifferences writes what keeps a binding from fitting as FIELD HAS/NEED, and its doubts likewise after a question mark.
func fitDifferences(t *testing.T, b sweep.Binding) string {
	t.Helper()
	var texts []string
	if fit, ok := errors.AsType[*srt.FitError](b.Err); ok {
		for _, d := range fit.Differences {
			texts = append(texts, d.Field+" "+d.Has+"/"+d.Need)
		}
	} else if b.Err != nil {
		t.Fatal(b.Err)
	}
	for _, d := range b.Doubts {
		texts = append(texts, "?"+d.Field+" "+d.Has+"/"+d.Need)
	}
	return strings.Join(texts, "; ")
}

func TestASingleNodeVariantHasOneRoleOfTheRowsEngine(t *testing.T) {
	for recipe, want := range map[string]string{
		"engine: vllm": "roles none/agg alone",
		"engine: vllm, roles: {agg: {}, decode: {}}":      "roles agg, decode/agg alone",
		"engine: vllm, roles: {decode: {}}":               "roles decode/agg alone",
		"engine: atom, roles: {agg: {}}":                  "engine atom/vllm",
		"engine: vllm, roles: {agg: {}}":                  "args none/a mapping",
		"engine: vllm, roles: {agg: {args: {}, gpus: 2}}": "gpus 2/1",
	} {
		if got := fitDifferences(t, sweeptest.SingleNodeRow(t, "vllm", "tp: 1", "{"+recipe+"}", "").Bindings()[0]); got != want {
			t.Errorf("%s differs in %q, want %q", recipe, got, want)
		}
	}
}

func TestArgumentsThatAVariantMustState(t *testing.T) {
	const methods = "eagle, eagle3, nextn, mtp, dspark or dflash"
	for _, c := range []struct{ engine, row, args, want string }{
		{"trtllm", "tp: 1", "", "tensor_parallel_size none/1; moe_expert_parallel_size none/1"},
		{"tokenspeed", "tp: 1", "", "data-parallel-size none/an integer; ep-size none/1; pipeline-parallel-size none/1"},
		{"tokenspeed", "tp: 1", "data-parallel-size: 1, ep-size: 1, pipeline-parallel-size: 1", "attn-tp-size none/1"},
		{"sglang", "tp: 1", "tensor-parallel-size: 1, enable-dp-attention: 'false'", "enable-dp-attention false/false"},
		{"vllm", "tp: 1", "data-parallel-size: '1'", `data-parallel-size the text "1"/an integer`},
		{"tilert", "tp: 1, spec-decoding: mtp", "with-mtp: 'false'", "with-mtp none/one, for spec-decoding: mtp"},
		{"vllm", "tp: 1", "speculative-config: {method: mtp}", "speculative-config mtp/none, without spec-decoding"},
		{"vllm", "tp: 1, spec-decoding: mtp", "speculative-config: mtp", "speculative-config a value that is neither a mapping nor a JSON object/a mapping"},
		{"vllm", "tp: 1, spec-decoding: mtp", "speculative_config: {method: mtp}", "speculative-config another spelling/the exact name speculative-config"},
		{"vllm", "tp: 1, spec-decoding: mtp", "speculative-config: {tokens: 1}", "speculative-config no method/" + methods},
		{"vllm", "tp: 1, spec-decoding: mtp", "speculative-config: {method: newer}", "?speculative-config newer/" + methods},
	} {
		b := sweeptest.SingleNodeRow(t, c.engine, c.row, fmt.Sprintf("{engine: %s, roles: {agg: {args: {%s}}}}", c.engine, c.args), "").Bindings()[0]
		if got := fitDifferences(t, b); got != c.want {
			t.Errorf("%+v: got %q", c, got)
		}
	}
}

func TestTheClientMustSuitTheScenario(t *testing.T) {
	const agentic, fixed = sweep.AgenticCoding, sweep.FixedSeqLen
	const needsClient, needsOther = "/one that ends in srt_agentic.sh", "/one that does not end in srt_agentic.sh"
	for _, c := range []struct{ scenario, benchmark, defaults, want string }{
		{agentic, "type: custom, command: bash srt_agentic.sh", "", ""},
		{agentic, "type: other", "", "benchmark.type other/custom"},
		{agentic, "command: bash other.sh", "", "benchmark.command bash other.sh" + needsClient},
		{agentic, "", "{}", "benchmark.type none/custom; benchmark.command none" + needsClient},
		{fixed, "command: bash other.sh", "", ""},
		{fixed, "command: bash srt_agentic.sh", "", "benchmark.command bash srt_agentic.sh" + needsOther},
		{fixed, "", "benchmark: {type: custom, command: bash srt_agentic.sh}", "benchmark.command bash srt_agentic.sh" + needsOther},
	} {
		texts := sweeptest.Repo{
			sweeptest.MasterPath:                     "a: {srt-recipe-dir: d, scenarios: {" + c.scenario + ": [{search-space: [{conc-list: [8], srt-recipe: r.yaml}]}]}}\n",
			sweeptest.SingleNodeRecipes + "d/r.yaml": "{roles: {agg: {args: {}}}, benchmark: {" + c.benchmark + "}}",
		}
		if c.defaults != "" {
			texts["configs/srt-recipes/agentic.yaml"] = c.defaults
			texts["configs/srt-recipes/fixed-sequence-single.yaml"] = c.defaults
		}
		if got := fitDifferences(t, texts.Load(t).Config("a").Bindings()[0]); got != c.want {
			t.Errorf("%+v: got %q", c, got)
		}
	}
}

// bindingsOverConcurrencies binds a speculating row to the given override blocks.
func bindingsOverConcurrencies(t *testing.T, concurrencies, blocks string) []sweep.Binding {
	t.Helper()
	return sweeptest.Repo{
		sweeptest.MasterPath: sweeptest.AgenticConfig(
			"a",
			"framework: atom, srt-recipe-dir: d",
			"tp: 1, spec-decoding: mtp, srt-recipe: r.yaml, conc-list: "+concurrencies,
		),
		sweeptest.SingleNodeRecipes + "d/r.yaml": "base: {engine: atom, roles: {agg: {args: {method: mtp}}}}\n" + blocks,
	}.Load(t).Config("a").Bindings()
}

func TestConcurrenciesAreGroupedByVariantAndByTheWayOfFailing(t *testing.T) {
	var got []string
	for _, b := range bindingsOverConcurrencies(t, "[1, 2, 4, 8, 16]", "zip_override_z: {benchmark: {env: {CONC: [2, 4, 4, 16, 16]}}}") {
		got = append(got, fmt.Sprint(b.Concurrencies, " ", b.Recipe.Name, " ", b.Err))
	}
	want := []string{"[1 8] zip_override_z[0] no variant fits", "[2] zip_override_z[0] <nil>", "[4 16] zip_override_z[1] several variants fit"}
	if !slices.Equal(got, want) {
		t.Errorf("the bindings are %q, want %q", got, want)
	}
}

func TestVariantsThatAllFitKeepTheirOrder(t *testing.T) {
	b := bindingsOverConcurrencies(t, "[8]", "override_a: {benchmark: {env: {CONC: 8}}}\noverride_b: {}")[0]
	if fit, ok := errors.AsType[*srt.FitError](b.Err); !ok || sweeptest.VariantNames(fit.Fitting, nil) != "override_a override_b" {
		t.Errorf("the error is %#v", b.Err)
	}
}

func TestAVariantWithDoubtsYieldsToOneWithout(t *testing.T) {
	b := bindingsOverConcurrencies(t, "[8]", "override_a: {roles: {agg: {args: {method: newer}}}}\noverride_b: {}")[0]
	if b.Err != nil || b.Recipe.Name != "override_b" || b.Doubts != nil {
		t.Errorf("it binds %s with the error %v and the doubts %v", b.Recipe.Name, b.Err, b.Doubts)
	}
}
