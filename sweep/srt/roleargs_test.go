package srt_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/sweeplint/sweeplint/internal/sweeptest"
	"github.com/sweeplint/sweeplint/sweep/srt"
)

func TestRolesInBothFormats(t *testing.T) {
	// Each expected role lists its name, engine, nodes, workers, GPUs, the argument a and the variable E.
	for _, c := range []struct{ recipe, want string }{
		{"engine: vllm, roles: {agg: {nodes: 1, workers: 2, gpus: 3, args: {a: 4}, env: {E: 5}}}", "[agg vllm 1 2 3 4 5]"},
		{"engine: {type: vllm}, roles: {prefill: {engine: atom}, decode: {engine: {}}}", "[prefill atom] [decode vllm]"},
		{"resources: {agg_nodes: 1, agg_workers: 2, gpus_per_agg: 3}, backend: {sglang_config: {aggregated: {a: 4}}, aggregated_environment: {E: 5}}", "[agg sglang 1 2 3 4 5]"},
		{"resources: {prefill_nodes: 1, agg_nodes: 9}, backend: {type: vllm, vllm_config: {prefill: {a: 4}}, prefill_environment: {E: 5}}", "[prefill vllm 1 4 5]"},
		{"resources: {decode_nodes: 1, prefill_workers: 2}", "[prefill sglang 2] [decode sglang 1]"},
		{"resources: {gpus_per_agg: 3}", ""},
		{"roles: null, resources: {agg_nodes: 1}", ""},
	} {
		var got []string
		for _, r := range sweeptest.PlainRecipe(t, "{"+c.recipe+"}").Roles() {
			values := []string{r.Name, r.Engine, r.Nodes.Text(), r.Workers.Text(), r.GPUs.Text(), r.Args.Get("a").Text(), r.Env.Get("E").Text()}
			got = append(got, fmt.Sprint(strings.Fields(strings.Join(values, " "))))
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("%+v: got %s", c, got)
		}
	}
}

func TestArgumentUnderAnySpelling(t *testing.T) {
	for _, c := range []struct{ engine, args, name, want string }{
		{"sglang", "dp: 2, tp_size: 4", "--tensor-parallel-size", "tp_size=4"},
		{"sglang", "tp: 4, page_size: 2", "page-size", "page_size=2"},
		{"sglang", "page-size: null", "page-size", "="},
		{"unknown", "tp-size: 4", "tensor-parallel-size", "="},
		{"unknown", "tp-size: 4", "tp_size", "tp-size=4"},
	} {
		if key, value := roleWith(t, c.engine, c.args).Argument(c.name); key.Text()+"="+value.Text() != c.want {
			t.Errorf("%+v: got %s=%s", c, key.Text(), value.Text())
		}
	}
}

func TestContextLengthWithAndWithoutAUnit(t *testing.T) {
	for _, c := range []struct{ engine, args, want string }{
		{"sglang", "context-length: 9000", "9000@9000"},
		{"vllm", "max-model-len: 32k", "32000@32k"},
		{"vllm", "max-model-len: 32K", "32768@32K"},
		{"vllm", "max-model-len: 9999999k", "524287000@9999999k"},
		{"vllm", "max-model-len: -1", "0@-1"},
		{"vllm", "max-model-len: auto", "0@auto"},
		{"trtllm", "", "0@"},
		{"unknown", "max-model-len: 9000", "0@"},
	} {
		if got := sweeptest.SizeAndNode(roleWith(t, c.engine, c.args).ContextLength()); got != c.want {
			t.Errorf("%+v: got %s", c, got)
		}
	}
}

func TestHowARoleMovesKVCache(t *testing.T) {
	const withConnector = "{type: vllm, connector: nixl}"
	for _, c := range []struct {
		engine, args, argument string
		known                  bool
		backends               string
	}{
		{"sglang", "connector: nixl", "", true, ""},
		{"sglang", "disaggregation-transfer-backend: Newer", "Newer", true, "newer"},
		{"trtllm", "kv_connector_config: nixl", "nixl", true, ""},
		{"atom", "connector: nixl", "", false, ""},
		{"unknown", "connector: nixl", "", false, ""},
		{withConnector, "connector: null", "nixl", true, "nixl"},
		{withConnector, "connector: mooncake", "mooncake", true, "mooncake"},
		{withConnector, "kv-transfer-config: NixlConnector MoRIIOConnector NixlPushConnector", "NixlConnector MoRIIOConnector NixlPushConnector", true, "mori nixl"},
		{"vllm", "kv-transfer-config: library nixl", "library nixl", true, ""},
		{"vllm", "connector: MooncakeStoreConnector", "MooncakeStoreConnector", true, ""},
	} {
		role := roleWith(t, c.engine, c.args)
		argument, known := role.Transfer()
		backends, at := role.TransferBackends()
		isElsewhere := len(backends) > 0 && at != argument
		if argument.Text() != c.argument || known != c.known || strings.Join(backends, " ") != c.backends || isElsewhere {
			t.Errorf("%+v: got %q, %t and %q at %q", c, argument.Text(), known, backends, at.Text())
		}
	}
}

func TestWhichArgumentOffloads(t *testing.T) {
	for args, want := range map[string]string{
		"enable-hierarchical-cache: yes":          "yes",
		"enable-hierarchical-cache: no":           "",
		"kv_cache_config: {host_cache_size: 0.5}": "0.5",
		"enable-lmcache: on":                      "on",
		"enable-lmcache: off":                     "",
		"kv-offloading-backend: native":           "native",
		"kv-transfer-config: OffloadingConnector": "OffloadingConnector",
		"kv-transfer-config: NixlConnector":       "",
	} {
		if got := roleWith(t, "vllm", args).Offload().Text(); got != want {
			t.Errorf("%s offloads by %q, want %q", args, got, want)
		}
	}
}

func TestWhatARoleSaysOfSpeculation(t *testing.T) {
	for _, c := range []struct {
		engine, args, node string
		want               srt.Speculation
	}{
		{"sglang", "speculative_algo: EAGLE", "EAGLE", srt.Speculation{Argument: "speculative-algorithm", On: true, Method: "EAGLE"}},
		{"sglang", "speculative-algorithm: false", "false", srt.Speculation{Argument: "speculative-algorithm"}},
		{"sglang", "speculative-algorithm.: x", "", srt.Speculation{Argument: "speculative-algorithm"}},
		{"tilert", "with-mtp: 'false'", "false", srt.Speculation{Argument: "with-mtp"}},
		{"tilert", "with-mtp: 1", "1", srt.Speculation{Argument: "with-mtp", On: true}},
		{"vllm", "speculative-config: {}", "", srt.Speculation{Argument: "speculative-config"}},
		{"vllm", "speculative-config: {n: 1}", "", srt.Speculation{Argument: "speculative-config", On: true}},
		{"vllm", `speculative-config: '{"n": 1}'`, `{"n": 1}`, srt.Speculation{Argument: "speculative-config", On: true}},
		{"vllm", "speculative-config.method: mtp", "mtp", srt.Speculation{Argument: "speculative-config", On: true, Method: "mtp"}},
		{"vllm", "speculative-config: mtp", "mtp", srt.Speculation{Argument: "speculative-config", Fault: "is neither a mapping nor a JSON object"}},
		{"unknown", "speculative-config: mtp", "", srt.Speculation{}},
	} {
		got := roleWith(t, c.engine, c.args).Speculation()
		c.want.Node = got.Node
		if got != c.want || got.Node.Text() != c.node {
			t.Errorf("%s with %s: got %+v at %q", c.engine, c.args, got, got.Node.Text())
		}
	}
	if got := sweeptest.PlainRecipe(t, "{engine: vllm, roles: {agg: {}}}").Roles()[0].Speculation(); got != (srt.Speculation{}) {
		t.Errorf("without arguments: got %+v", got)
	}
}

func TestEngineOfAFramework(t *testing.T) {
	for framework, want := range map[string]string{"dynamo-trt": "trtllm", "trt-trtllm": "trtllm", "sglang-disagg": "sglang", "sglang-vllm": "", "dynamo": ""} {
		if got := srt.EngineOf(framework); got != want {
			t.Errorf("%s runs %q, want %q", framework, got, want)
		}
	}
}
