package srt_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/sweeplint/sweeplint/internal/sweeptest"
	"github.com/sweeplint/sweeplint/sweep/srt"
	"github.com/sweeplint/sweeplint/yamldoc"
)

func TestWhatKeepsAVariantFromFitting(t *testing.T) {
	const trt, tp4 = "tensor_parallel_size: 4, moe_expert_parallel_size: 1", "tensor-parallel-size: 4"
	for _, c := range []struct{ engine, row, args, want string }{
		{"trtllm", "tp: 4", trt + ", pipeline_parallel_size: 1", ""},
		{"trtllm", "tp: 4", trt + ", pipeline_parallel_size: 2", "pipeline_parallel_size 2/1"},
		{"trtllm", "tp: 4, dcp-size: 2", trt, "dcp-size 1, as this engine always does/2"},
		{"sglang", "tp: 4, dp-attn: true", tp4, "enable-dp-attention none/true; data-parallel-size none/4"},
		{"sglang", "tp: 4, ep: 2, dcp-size: 2", tp4, "expert-parallel-size none/2; dcp-size none/2"},
		{"vllm", "tp: 4, dp-attn: true", "tensor-parallel-size: 2, data-parallel-size: 2", ""},
		{"vllm", "tp: 4, dp-attn: true", tp4, "data-parallel-size none/more than 1, for dp-attn"},
		{"vllm", "tp: 4", "data-parallel-size: 2", "data-parallel-size 2/1, without dp-attn"},
		{"vllm", "tp: 4, dp-attn: true", "data-parallel-size: 3", "data-parallel-size 3/a divisor of 4"},
		{"vllm", "tp: 4, ep: 2", tp4, "enable-expert-parallel none/true"},
		{"vllm", "tp: 4, spec-decoding: mtp", tp4 + ", speculative-config: {method: newer}", ""},
		{"vllm", "tp: 4, spec-decoding: mtp", tp4 + ", speculative-config: {method: MTP}", "speculative-config MTP/eagle, eagle3, nextn, mtp, dspark or dflash"},
		{"atom", "tp: 4, ep: 2", "enable-expert-parallel: true", "ep 1 or tp, as this engine always does/2"},
	} {
		b := sweeptest.SingleNodeRow(t, c.engine, c.row, fmt.Sprintf("{engine: %s, roles: {agg: {args: {%s}}}}", c.engine, c.args), "").Bindings()[0]
		var got []string
		if fit, ok := errors.AsType[*srt.FitError](b.Err); ok {
			for _, d := range fit.Differences {
				got = append(got, d.Field+" "+d.Has+"/"+d.Need)
			}
		} else if b.Err != nil {
			t.Fatal(b.Err)
		}
		if strings.Join(got, "; ") != c.want {
			t.Errorf("%s with %s for %s differs in %q, want %q", c.engine, c.args, c.row, got, c.want)
		}
	}
}

func TestRenamedClientInTheDefaultsIsOnlyADoubt(t *testing.T) {
	b := sweeptest.SingleNodeRow(
		t, "vllm", "tp: 1", "{engine: vllm, roles: {agg: {args: {}}}}",
		"benchmark: {type: custom, command: bash renamed.sh}",
	).Bindings()[0]
	if b.Err != nil || len(b.Doubts) != 1 || b.Doubts[0].Field != "benchmark.command" {
		t.Errorf("the error is %v, and the doubts are %v", b.Err, b.Doubts)
	}
}

func TestOnlyZipVariantsLoseTheBasesNulls(t *testing.T) {
	row := sweeptest.SingleNodeRow(
		t, "vllm", "tp: 1",
		"base: {deep: {unset: null}}\noverride_a: {name: a}\nzip_override_z: {name: [z], added: {unset: [null]}}\n",
		"",
	)
	variants, err := row.Variants(row.Recipes[0])
	if err != nil || len(variants) != 2 {
		t.Fatal(variants, err)
	}
	plain := variants[0]
	zipped := variants[1]
	if plain.Get("deep", "unset").Kind() != yamldoc.Null || zipped.Get("deep").Len()+zipped.Get("added").Len() != 0 {
		t.Errorf("the variants are %s and %s", plain.Node().Canonical(), zipped.Node().Canonical())
	}
}
