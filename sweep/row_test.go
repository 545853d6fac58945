package sweep_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/sweeplint/sweeplint/internal/sweeptest"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/sweep/srt"
	"github.com/sweeplint/sweeplint/yamldoc"
)

func rowWithFields(t *testing.T, fields string) *sweep.Row {
	t.Helper()
	return sweeptest.LoadMaster(t, "a: {scenarios: {fixed-seq-len: [{isl: 8192, osl: 1024, search-space: [{"+fields+"}]}]}}\n").Config("a").Rows[0]
}

func TestRowTopology(t *testing.T) {
	for _, c := range []struct{ fields, layout, mode string }{
		{"tp: 8, pp: 1, ep: 1, dp-attn: false, spec-decoding: none, kv-offloading: none", "TP8", ""},
		{"dp-attn: true, dwdp-size: 6, pcp-size: 5, dcp-size: 4, ep: 3, pp: 2, tp: 1", "TP1/PP2/EP3/DCP4/PCP5/DWDP6 DP-attn", ""},
		{"ep: 2", "TP/EP2", ""},
		{"tp: 8, spec-decoding: mtp, kv-offloading: dram", "TP8", " MTP DRAM-offload"},
		{"tp: 8, spec-decoding: draft_model", "TP8", " draft-model"},
		{"gpus: 4", "4-GPU", ""},
		{"worker: {tp: 4}", "1x TP4", ""},
		{"worker: {num-worker: 3, tp: 4}", "3x TP4", ""},
		{"prefill: {num-worker: 2, tp: 4}, decode: {tp: 8, dp-attn: true}", "2P TP4 + 1D TP8 DP-attn", ""},
		{"prefill: {tp: 4}, decode: {num-worker: 0, tp: 8}", "1P TP4", ""},
		{"prefill: {tp: 4}", "1P TP4", ""},
	} {
		if row := rowWithFields(t, c.fields); row.Layout != c.layout || row.Topology != c.layout+c.mode {
			t.Errorf("%s has the layout %q and the topology %q", c.fields, row.Layout, row.Topology)
		}
	}
}

func TestRowConcurrencies(t *testing.T) {
	for _, c := range []struct{ fields, want, at string }{
		{"conc-list: [8, 1, 8, 4]", "[1 4 8]", "[8, 1, 8, 4]"},
		{"conc-list: [2], conc-start: 4, conc-end: 8", "[2]", "[2]"},
		{"conc-list: [4, 0, 8]", "[]", "[4, 0, 8]"},
		{"conc-list: [4, x, 8]", "[]", "[4, x, 8]"},
		{"conc-list: [], conc-start: 1, conc-end: 5, tp: 8", "[1 2 4 5]", "conc-start: 1, conc-end: 5"},
		{"conc-end: 8, conc-start: 4", "[4 8]", "{conc-end: 8, conc-start: 4}"},
		{"conc-start: 8, conc-end: 4", "[]", "conc-start: 8, conc-end: 4"},
		{"conc-start: 4", "[]", "{conc-start: 4}"},
		{"tp: 8", "[]", "{tp: 8}"},
	} {
		row := rowWithFields(t, c.fields)
		got := fmt.Sprint(row.Concurrencies)
		at := row.ConcurrencySpan.Text()
		if got != c.want || at != c.at || row.Config.Malformed != (c.want == "[]") {
			t.Errorf("%s gives %s at %q, malformed: %t", c.fields, got, at, row.Config.Malformed)
		}
	}
}

func TestConcurrenciesAreWrittenAsARangeWherePossible(t *testing.T) {
	for want, values := range map[string][]int{
		"none": nil, "4": {4}, "[4, 8]": {4, 8}, "4..16": {4, 8, 16}, "4..48": {4, 8, 16, 32, 48}, "[4, 16, 32]": {4, 16, 32},
	} {
		if got := sweep.FormatConcurrencies(values); got != want {
			t.Errorf("%v is written %s, want %s", values, got, want)
		}
	}
}

func TestRowIdentityIgnoresSpellingAndDefaults(t *testing.T) {
	for fields, want := range map[string]string{
		"tp: '8', ep: 1.0, dp-attn: no, pp: null, conc-list: [4]": "tp=8",
		"tp: 8, dp-attn: yes, conc-start: 1, conc-end: 2":         "dp-attn=true tp=8",
		"dram-utilization: 0.850":                                 "dram-utilization=0.85",
		"dram-utilization: 0.123456789012":                        "dram-utilization=0.123456789012",
		"worker: {num-worker: 1, tp: 2}":                          "worker.tp=2",
		"prefill: {num-worker: 1, isl: 5}":                        "prefill.isl=5 prefill.num-worker=1",
		"decode: {additional-settings: [B=1=2, A]}":               "decode.A= decode.B=1=2",
		"router: {name: 'r', version: 2}":                         "router.name=r router.version=2",
	} {
		if got := strings.ReplaceAll(rowWithFields(t, fields).Identity(), "\n", " "); got != "fixed-seq-len 8k1k "+want {
			t.Errorf("%s has the identity %q, want %q", fields, got, want)
		}
	}
}

func TestRowTakesTheFieldsOfItsScenarioItem(t *testing.T) {
	row := sweeptest.LoadMaster(t, "a: {scenarios: {agentic-coding: [{duration: 60, search-space: [{tp: 8}]}]}}\n").Config("a").Rows[0]
	if got := row.Field("duration"); got != "60" {
		t.Errorf("the duration is %q", got)
	}
}

func TestFieldsOfTheWrongTypeMakeARowMalformed(t *testing.T) {
	for fields, want := range map[string]bool{
		"tp: 8, dp-attn: true, dram-utilization: 0.5, other: [x]": false,

		"tp: x, ep: 2": true, "dp-attn: x": true, "dram-utilization: x": true, "prefill: {tp: 1.5}": true,
	} {
		if got := rowWithFields(t, "conc-list: [4], "+fields).Config.Malformed; got != want {
			t.Errorf("%s is malformed: %t", fields, got)
		}
	}
}

func TestSettingsKnowWhereTheirValuesStand(t *testing.T) {
	row := rowWithFields(t, `decode: {additional-settings: [D]}, prefill: {additional-settings: ["C=\x33"]}, worker: {additional-settings: [A=1, "BB=x=2"]}`)
	var got []string
	for _, setting := range row.Settings {
		got = append(got, setting.Name+" is "+setting.Value+" at "+setting.Span().Text())
	}
	if want := []string{"A is 1 at 1", "BB is x=2 at x=2", `C is 3 at "C=\x33"`, "D is  at D"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestRowServersAndGPUs(t *testing.T) {
	for _, c := range []struct {
		fields string
		want   []sweep.Server
		gpus   int
	}{
		{"tp: 4", []sweep.Server{{Role: srt.Aggregated, Workers: 1, TP: 4, PP: 1, EP: 1, DCP: 1, PCP: 1}}, 4},
		{"tp: x, pp: -2", []sweep.Server{{Role: srt.Aggregated, Workers: 1, EP: 1, DCP: 1, PCP: 1}}, 0},
		{
			"worker: {num-worker: 7, tp: 2, pp: 3, ep: 4, dcp-size: 6, pcp-size: 5, dp-attn: true}",
			[]sweep.Server{{Role: srt.Aggregated, Workers: 7, TP: 2, PP: 3, EP: 4, DCP: 6, PCP: 5, DPAttention: true}}, 210,
		},
		{"prefill: {num-worker: 2, tp: 1, gpus-per-worker: 4}, decode: {tp: 3}", []sweep.Server{
			{Role: srt.Prefill, Workers: 2, TP: 1, PP: 1, EP: 1, DCP: 1, PCP: 1, GPUsPerWorker: 4},
			{Role: srt.Decode, Workers: 1, TP: 3, PP: 1, EP: 1, DCP: 1, PCP: 1},
		}, 11},
		{"gpus: 6", nil, 6},
		{"gpus: -6", nil, 0},
	} {
		row := rowWithFields(t, c.fields)
		servers := row.Servers()
		for i := range servers {
			servers[i].Node = yamldoc.Node{}
		}
		if !slices.Equal(servers, c.want) || row.GPUs() != c.gpus {
			t.Errorf("%s has %d GPUs in %+v", c.fields, row.GPUs(), servers)
		}
	}
}

func TestGPUCountsDoNotOverflow(t *testing.T) {
	const huge = "{num-worker: 4000000000, tp: 4000000000}"
	if got := rowWithFields(t, "prefill: "+huge+", decode: "+huge).GPUs(); got != math.MaxInt {
		t.Errorf("the row has %d GPUs", got)
	}
}
