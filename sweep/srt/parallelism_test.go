package srt_test

import (
	"strings"
	"testing"

	"github.com/sweeplint/sweeplint/internal/sweeptest"
	"github.com/sweeplint/sweeplint/sweep/srt"
)

func TestEachSizeKnowsItsArgument(t *testing.T) {
	// Each expected result lists GPUs, and then the tensor, data, pipeline, expert, prefill context and decode context sizes.
	for _, c := range []struct{ engine, args, want string }{
		{"sglang", "tp_size: 2, dp: 3, pp-size: 5, ep: 7, dcp-size: 11", "30@3 2@2 3@3 5@5 7@7 1@ 11@11"},
		{"sglang", "tp: 4, dp: 2", "8@2 4@4 2@2 1@ 1@ 1@ 1@"},
		{"sglang", "tp: 4, dp: 1", "4@4 4@4 1@1 1@ 1@ 1@ 1@"},
		{"sglang", "tp: 4, dp: 2, enable-dp-attention: true, moe-a2a-backend: deepep", "4@4 4@4 2@2 1@ 4@deepep 1@ 1@"},
		{"sglang", "tp-size: null, tp: 2, dp: false", "2@2 2@2 1@ 1@ 1@ 1@ 1@"},
		{"vllm", "tp: 2, dp: 3, pp: 5, pcp: 7, dcp: 11, enable-expert-parallel: true", "210@3 2@2 3@3 5@5 42@true 7@7 11@11"},
		{"vllm", "pp: -2", "0@ 1@ 1@ 0@-2 1@ 1@ 1@"},
		{"trtllm", "tp_size: 2, pp_size: 3, cp_size: 5, ep_size: 7", "30@2 2@2 1@ 3@3 7@7 5@5 1@"},
		{"trtllm", "tp_size: 2, ep_size: -1", "2@2 2@2 1@ 1@ 0@-1 1@ 1@"},
		{"atom", "tp: 2", "2@2 2@2 1@ 1@ 1@ 1@ 1@"},
		{"atom", "tp: 2, pipeline-parallel-size: 3, pcp: 5, data_parallel_size: 7", "210@7 2@2 7@7 3@3 1@ 5@5 1@"},
		{"tokenspeed", "attn-tp-size: 2, dp-size: 3", "6@3 2@2 3@3 1@ 0@ 1@ 1@"},
		{"unknown", "tp: 2", "0@ 0@ 0@ 0@ 0@ 0@ 0@"},
	} {
		p := roleWith(t, c.engine, c.args).Parallelism()
		var got []string
		for _, size := range []srt.Size{p.GPUs, p.Tensor, p.Data, p.Pipeline, p.Expert, p.PrefillContext, p.DecodeContext} {
			got = append(got, sweeptest.SizeAndNode(size))
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("%+v: got %s", c, got)
		}
	}
}

func TestWhichArgumentDecidesDPAttention(t *testing.T) {
	for _, c := range []struct {
		engine, args string
		on           bool
		node         string
	}{
		{"vllm", "dp: 2", true, "2"},
		{"vllm", "dp: 1", false, "1"},
		{"tokenspeed", "dp-size: 2", true, "2"},
		{"sglang", "dp: 2", false, ""},
		{"sglang", "attn-dp-size: 1", false, ""},
		{"sglang", "attn-dp-size: 2, enable-dp-attention: false", true, "2"},
		{"sglang", "attn-dp-size: 2, enable-dp-attention: yes", true, "yes"},
		{"sglang", "dp: 2, enable-dp-attention: yes", true, "yes"},
		{"sglang", "dp: 1, enable-dp-attention: yes", false, "yes"},
		{"atom", "enable-dp-attention: yes", true, "yes"},
		{"trtllm", "enable_attention_dp: no", false, "no"},
	} {
		if p := roleWith(t, c.engine, c.args).Parallelism(); p.DPAttention != c.on || p.DPAttentionNode.Text() != c.node {
			t.Errorf("%+v: got %t by %q", c, p.DPAttention, p.DPAttentionNode.Text())
		}
	}
}

func TestTheFirstArgumentThatIsNoSizeIsInvalid(t *testing.T) {
	for _, c := range []struct{ engine, args, want string }{
		{"vllm", "tp: 1, dp: false", ""},
		{"vllm", "tp: many, dp: 0", "tp"},
		{"vllm", "tp: -1", "tp"},
		{"trtllm", "tp_size: -1, ep_size: -1", ""},
		{"trtllm", "tp_size: 1, ep_size: -2", "ep_size"},
		{"trtllm", "tp_size: 0", "tp_size"},
	} {
		if got := roleWith(t, c.engine, c.args).Parallelism().Invalid.Text(); got != c.want {
			t.Errorf("%+v: got %q", c, got)
		}
	}
}

func TestParallelismOfRolesThatSayLittle(t *testing.T) {
	for role, want := range map[string]int{"engine: vllm": 1, "engine: vllm, args: [tp]": 0, "engine: atom": 0, "engine: atom, gpus: -2": 0} {
		if p := sweeptest.PlainRecipe(t, "roles: {agg: {"+role+"}}").Roles()[0].Parallelism(); p.Tensor.Value != want || p.GPUs.Value != want {
			t.Errorf("%s has tp %d on %d GPUs, want %d", role, p.Tensor.Value, p.GPUs.Value, want)
		}
	}
}

func TestUnknownSizes(t *testing.T) {
	const args = "tp_size: 1, new_parallel_size: 2, moe-dp-size: 3, page-size: 4"
	for engine, want := range map[string]string{"sglang": "new_parallel_size=2 moe-dp-size=3", "unknown": "tp_size=1 new_parallel_size=2 moe-dp-size=3"} {
		var got []string
		for _, field := range roleWith(t, engine, args).UnknownSizes() {
			got = append(got, field.Key.Text()+"="+field.Value.Text())
		}
		if strings.Join(got, " ") != want {
			t.Errorf("for %s they are %q, want %q", engine, got, want)
		}
	}
}
