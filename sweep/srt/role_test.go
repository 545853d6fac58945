package srt_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/sweeplint/sweeplint/internal/sweeptest"
	"github.com/sweeplint/sweeplint/sweep/srt"
)

func roleWith(t *testing.T, engine, args string) srt.Role {
	t.Helper()
	recipe := fmt.Sprintf("{engine: %s, roles: {agg: {gpus: 4, args: {%s}}}}", engine, args)
	row := sweeptest.SingleNodeRow(t, "any", "tp: 1", recipe, "")
	return row.Bindings()[0].Recipe.Roles()[0]
}

func TestParallelism(t *testing.T) {
	for _, c := range []struct{ engine, args, want string }{
		{"sglang", "", "1 GPUs, ep 1, false"},
		{"sglang", "tp: 4, dp: 2, pp-size: 2, ep: false", "16 GPUs, ep 1, false"},
		{"sglang", "tp: 4, dp: 2, enable-dp-attention: true, moe-a2a-backend: deepep", "4 GPUs, ep 4, true"},
		{"sglang", "tp: 4, enable-dp-attention: true, moe-a2a-backend: none", "4 GPUs, ep 1, false"},
		{"sglang", "tp: 4, attn-dp-size: 2", "4 GPUs, ep 1, true"},
		{"sglang", "tp: 4, attn-dp-size: 2, enable-dp-attention: true", "4 GPUs, ep 1, true"},
		{"sglang", "tp: -1", "0 GPUs, ep 1, false"},
		{"sglang", "config: other.yaml", "0 GPUs, ep 0, false"},
		{"vllm", "tp: 2, dp: 2, pcp: 2, pp: 2, enable-expert-parallel: true", "16 GPUs, ep 8, true"},
		{"trtllm", "tp_size: 4, enable_attention_dp: true", "4 GPUs, ep 0, true"},
		{"trtllm", "", "0 GPUs, ep 0, false tensor_parallel_size"},
		{"atom", "", "4 GPUs, ep 1, false"},
		{"vllm", "tp: 0", "0 GPUs, ep 1, false tp"},
	} {
		p := roleWith(t, c.engine, c.args).Parallelism()
		got := strings.TrimSpace(fmt.Sprintf("%d GPUs, ep %d, %t %s%s", p.GPUs.Value, p.Expert.Value, p.DPAttention, p.Missing, p.Invalid.Text()))
		if got != c.want {
			t.Errorf("%s with %s has %s, want %s", c.engine, c.args, got, c.want)
		}
	}
}

func TestTransferOffloadAndSpeculation(t *testing.T) {
	for _, c := range []struct{ engine, args, want string }{
		{"sglang", "", "[] false false"},
		{"sglang", "disaggregation-transfer-backend: NIXL, enable-hierarchical-cache: true, speculative-algo: EAGLE", "[nixl] true true EAGLE"},
		{"vllm", "enable-lmcache: false, speculative-config: '{}'", "[] false false"},
		{"vllm", "kv-offloading-size: 8, speculative-config.method: mtp", "[] true true mtp"},
		{"vllm", "connector: lmcache, speculative-config: false", "[] true false"},
		{"{type: vllm, connector: moriio}", `speculative-config: '{"method": "eagle"}'`, "[mori] false true eagle"},
		{"vllm", "kv-transfer-config: {kv_connector: MooncakeConnector, library: nixl}", "[mooncake] false false"},
		{"trtllm", "kv_cache_config: {host_cache_size: 0}, speculative_config: {decoding_type: MTP}", "[] false true MTP"},
		{"trtllm", "kv_cache_config: {host_cache_size: 1}", "[] true false"},
		{"tilert", "with-mtp: true", "[] false true"},
	} {
		role := roleWith(t, c.engine, c.args)
		backends, _ := role.TransferBackends()
		got := strings.TrimSpace(fmt.Sprintf("%v %t %t %s", backends, role.Offload().IsSet(), role.Speculation().On, role.Speculation().Method))
		if got != c.want {
			t.Errorf("%s with %s gives %s, want %s", c.engine, c.args, got, c.want)
		}
	}
}
