package lsp_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"go.lsp.dev/protocol"
)

func TestLinks(t *testing.T) {
	const definition, references = protocol.MethodTextDocumentDefinition, protocol.MethodTextDocumentReferences
	e := newEditor(t)
	e.replace(changelog, "demo-fp4-b200-trt", `"*-b200-*"`)
	for _, c := range []struct{ method, path, marked, want string }{
		{definition, changelog, "demo-fp8‸", "nvidia-master.yaml:1"},
		{definition, changelog, "*-b2‸00", "nvidia-master.yaml:15 nvidia-master.yaml:32"},
		{definition, changelog, "Add D‸emo", ""},
		{definition, master, "runner: cluster:b2‸00", "runners.yaml:4"},
		{definition, master, "‸- { tp: 8, gpus-per-worker: 8, ep", "8k1k.yaml:10"},
		{definition, master, "‸agentic.yaml", "agentic.yaml:10 agentic.yaml:14"},
		{definition, master, "16, ‸28", "agentic.yaml:14"},
		{definition, master, "decode: { ‸num", "disagg.yaml:1"},
		{definition, fixed, "‸override_tp4", "nvidia-master.yaml:29"},
		{references, fixed, "enable_‸attention", "nvidia-master.yaml:30"},
		{references, fixed, "‸engine", "nvidia-master.yaml:29 nvidia-master.yaml:30"},
		{references, runners, "cluster:‸b200", "nvidia-master.yaml:19 nvidia-master.yaml:36"},
		{references, master, "demo-fp4-b200-‸trt", "perf-changelog.yaml:2"},
	} {
		var got []string
		for _, place := range call[[]protocol.Location](e, c.method, e.at(c.path, c.marked)) {
			got = append(got, fmt.Sprintf("%s:%d", filepath.Base(e.path(place.URI)), place.Range.Start.Line+1))
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("%s at %q: got %q, want %q", c.method, c.marked, got, c.want)
		}
	}
}

func TestHover(t *testing.T) {
	e := newEditor(t)
	e.replace(changelog, "pull/41\n", "pull/41\n\n- config-keys: [demo-fp4-b200-dynamo-vllm, \"<b>\"]\n  no-evals: true\n")
	for _, c := range []struct{ path, marked, want string }{
		{master, "demo-fp4-b200-‸trt", "A sweep of this config starts 9 jobs and 3 evals on cluster:b200-lab, with 80 GPUs in all."},
		{master, "‸- { tp: 4", "This row starts 3 jobs and 1 eval"},
		{master, "‸decode:", "largest job: 24 GPUs on 3 nodes"},
		{master, "‸precision", "The precision of the weights"},
		{master, "dp‸-attn", "attention"},
		{runners, "‸gpus-per-node", "GPUs in one node."},
		{changelog, "‸no-evals", "This entry starts 1 job and 0 evals"},
		{changelog, "‸no-evals", "&lt;b&gt; matches no config"},
		{changelog, "‸demo-fp8", "This key, if it were added today, starts 2 jobs and 1 eval"},
		{agentic, "‸override_c16", "starts 1 job and 0 evals"},
	} {
		hover := call[*protocol.Hover](e, protocol.MethodTextDocumentHover, e.at(c.path, c.marked))
		if hover == nil {
			t.Errorf("at %q: no hover", c.marked)
		} else if got := hover.Contents.(*protocol.MarkupContent).Value; !strings.Contains(got, c.want) {
			t.Errorf("at %q: got %q, want %q", c.marked, got, c.want)
		}
	}
}

func TestCompletion(t *testing.T) {
	const keys = "demo-fp8-h200-sglang demo-fp4-b200-trt demo-fp4-b200-dynamo-vllm"
	e := newEditor(t)
	e.save(agentic, e.text(agentic)+"zip_override_z: {name: [a]}\n")
	for _, c := range []struct{ path, old, typed, want string }{
		{changelog, "pull/41\n", "pull/41\n\n- config-keys:\n    - ‸", keys},
		{changelog, "pull/41\n", "pull/41\n\n- config-keys: [a, \"de‸", keys},
		{changelog, "pull/41\n", "pull/41\n\n- config-keys: [a]\n  description:\n    - ‸", ""},
		{master, "runner: cluster:h200-lab", "runner: cl‸", "cluster:h200-lab cluster:b200-lab"},
		{master, "runner: cluster:h200-lab", "runner: x # runner: ‸", ""},
		{master, "demo/sglang/h200-fp8", "demo/‸", "demo/sglang/h200-fp8 demo/trtllm/b200-fp4"},
		{master, "agentic.yaml }", "‸", "agentic.yaml"},
		{master, "agentic.yaml }", "agentic.yaml:‸ }", `agentic.yaml:override_c16 agentic.yaml:override_c28 "agentic.yaml:zip_override_z[0]" agentic.yaml:base`},
		{master, "disagg.yaml", "disagg.yaml\n        - \"CONFIG_FILE=‸", "recipes/demo/vllm/b200-fp4/disagg.yaml"},
	} {
		e.replace(c.path, c.old, strings.Replace(c.typed, "‸", "", 1))
		marked := c.typed
		got := []string(nil)
		if strings.HasPrefix(marked, "‸") {
			marked = "28], srt-recipe: " + marked
		}
		for _, item := range call[[]protocol.CompletionItem](e, protocol.MethodTextDocumentCompletion, e.at(c.path, marked)) {
			got = append(got, item.TextEdit.(*protocol.TextEdit).NewText)
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("at %q: got %q, want %q", c.typed, got, c.want)
		}
		e.close(c.path)
	}
}
