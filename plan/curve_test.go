package plan_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/sweeplint/sweeplint/plan"
	"github.com/sweeplint/sweeplint/sweep/diff"
)

func TestCurveUpdates(t *testing.T) {
	config := func(key, fields, row string) string {
		const common = "model-prefix: m, precision: fp8, framework: vllm, runner: h200"
		scenarios := "{fixed-seq-len: [{isl: 1024, osl: 1024, search-space: [{tp: 8, " + row + "}]}]}"
		return fmt.Sprintf("%s: {%s, %s scenarios: %s}\n", key, common, fields, scenarios)
	}
	others := config("same", "", "ep: 8, conc-list: [4]") + config("mtp", "", "spec-decoding: mtp, conc-list: [4]") +
		config("split", "disagg: true,", "conc-list: [4]") + config("offload", "", "kv-offloading: dram, conc-list: [4]")
	base := load(t, config("a", "", "conc-list: [4]")+others, "")
	head := config("a", "", "conc-list: [4, 8]") + others + config("new", "", "spec-decoding: draft_model, conc-list: [4]")
	for entry, want := range map[string]string{
		"[a]":                    "replaces m fp8 h200 vllm 1k1k [a] without [same]",
		"[a, same]":              "replaces m fp8 h200 vllm 1k1k [a same] without []",
		"[a], append-only: true": "extends m fp8 h200 vllm 1k1k [a] without []",
		"[a], evals-only: true":  "",
		"[new]":                  "adds m fp8 h200 vllm 1k1k draft_model [new] without []",
		"[mtp, split, offload]": "replaces m fp8 h200 vllm 1k1k mtp [mtp] without []; replaces m fp8 h200 vllm 1k1k disagg [split] without []; " +
			"replaces m fp8 h200 vllm 1k1k dram-offload [offload] without []",
	} {
		change := diff.Compare(base, load(t, head, "- {config-keys: "+entry+"}\n"), nil)
		jobs := plan.Make(plan.Request{Head: change.Head, Base: base, Entries: change.Changelog().Added}).Jobs
		var got []string
		for _, update := range plan.CurveUpdates(change, jobs) {
			got = append(got, fmt.Sprintf("%s %s %v without %v", update.Effect, update.Curve, update.Keys(), update.LeftOutKeys()))
		}
		if strings.Join(got, "; ") != want {
			t.Errorf("%s: got %q, want %q", entry, got, want)
		}
		if incomplete := plan.IncompleteCurves(change, jobs); len(incomplete) > 0 {
			t.Errorf("%s: a curve of fixed lengths is called incomplete: %v", entry, incomplete)
		}
	}
}
