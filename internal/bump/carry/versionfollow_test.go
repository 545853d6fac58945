package carry_test

import (
	"cmp"
	"strings"
	"testing"

	"github.com/sweeplint/sweeplint/internal/bump/carry"
	"github.com/sweeplint/sweeplint/internal/sweeptest"
)

// followed returns NAME=NEW for each framework version in a recipe that a new image makes stale. NEW is ? if the new version is unknown.
func followed(t *testing.T, frameworks, from, to string) string {
	t.Helper()
	head := sweeptest.Repo{
		sweeptest.MasterPath:                    imageConfig("a", from, "r.yaml"),
		sweeptest.MultinodeRecipes + "d/r.yaml": "identity: {frameworks: {" + frameworks + "}}",
	}.Load(t)
	moves := carry.NewMoves(head, nil)
	moves.Add(head.Config("a").Images()[0], to)
	var texts []string
	for _, v := range moves.StaleVersions(head.Config("a")) {
		texts = append(texts, strings.TrimPrefix(v.Name, "identity.frameworks.")+"="+cmp.Or(v.New, "?"))
	}
	return strings.Join(texts, " ")
}

func TestVersionKeepsItsForm(t *testing.T) {
	const stays = "(stays)"
	for _, c := range []struct{ version, oldTag, newTag, want string }{
		{"0.5.17", "v0.5.17", "v0.5.18", "0.5.18"},
		{"v0.5.17", "0.5.17-cu130", "0.5.18.post1-cu130", "v0.5.18.post1"},
		{"0.5.17-cu130", "v0.5.17-cu130", "v0.5.18-cu130", "0.5.18-cu130"},
		{"v1.3.0-dev.1", "1.3.0-dev.1-cuda13", "1.4.0-dev.2-cuda13", "v1.4.0-dev.2"},
		{"v1.3.0-dev.1", "1.3.0-dev.1-cuda13", "1.4.0", "v1.4.0"},
		{"v1.3.0-dev.1", "1.3.0-dev.1-cuda13", "1.4.0-dev.2-cuda14", "v1.4.0-dev.2"},
		{"0.5.17", "v0.5.17-cu130", "nightly-77e01b2bb-cu130", "?"},
		{"0.5.17", "v0.5.17", "nightly-77e01b2bb", "nightly-77e01b2bb"},
		{"1.3.0rc18", "1.3.0rc18", "1.3.0rc24", "1.3.0rc24"},
		{"nightly-20260805-211ee642", "nightly-20260805-211ee642", "nightly-20260901-aa1ee642", "nightly-20260901-aa1ee642"},
		{"13c59a3", "nightly-13c59a3aa", "nightly-20260901-77e01b2bb", "77e01b2"},
		{"13c59a3", "nightly-13c59a3aa", "v0.27.0", "0.27.0"},
		{"0.5.17", "v0.5.17-cu130", "nightly-77e01b2bb", "?"},
		{"0.5.17", "v0.5.17", "latest", "?"},
		{"0.5.17", "v0.5.17", "demo-k3", "?"},
		{"0.5.17", "v0.5.17-cu130", "demo-perf-arm64-13.0.1-7a67223", "?"},
		{"0.5.17", "v0.5.17-cu130", "cuda-13.0.1-0.6.0", "0.6.0"},
		{"0.5.17", "v0.5.17-cu130", "20260901-0.6.0", "0.6.0"},
		{"13c59a3aabb", "nightly-13c59a3aa", "nightly-77e01b2bb", "77e01b2bb"},
		{"13c59", "nightly-13c59a3aa", "nightly-77e01b2bb", stays},
		{"13c59a3", "v0.5.17", "v0.5.18", stays},
		{"0.5.1", "v0.5.17", "v0.5.18", stays},
		{"1.3.0", "1.3.0rc18", "1.3.0rc24", stays},
		{"dev", "dev", "v1.0", stays},
	} {
		got := followed(t, "sglang: '"+c.version+"'", "lmsysorg/sglang:"+c.oldTag, "lmsysorg/sglang:"+c.newTag)
		if got := cmp.Or(strings.TrimPrefix(got, "sglang="), stays); got != c.want {
			t.Errorf("%+v: got %q", c, got)
		}
	}
}

func TestVersionFollowsOnlyItsOwnComponent(t *testing.T) {
	const vllm, dynamo = "vllm/vllm-openai:", "nvcr.io/nvidia/ai-dynamo/vllm-runtime:"
	for _, c := range []struct{ frameworks, from, to, want string }{
		{"torch: 2.9.1, atom: 0.1.2", "acme/x:rocm7.2-pytorch2.9.1-atom0.1.2", "acme/x:rocm7.2_pytorch_release_2.10.0_atom0.1.3", "torch=2.10.0 atom=0.1.3"},
		{"a: 1.0.0, b: 1.0.0", "acme/x:a-1.0.0-b-1.0.0", "acme/x:b-1.0.0-a-2.0.0", "a=2.0.0"},
		{"kernels: 0.7.3", "acme/x:torch-2.14.0-kernels-0.7.3", "acme/x:torch-2.15.0", "kernels=?"},
		{"kernels: 2.14.0", "acme/x:torch-2.14.0", "acme/x:torch-2.15.0", "kernels=?"},
		{"kernels: 0.7.3", "acme/x:1.0.0-kernels-0.7.3", "acme/x:1.1.0", "kernels=?"},
		{"vllm: 0.9.0, dynamo: 0.9.0", dynamo + "0.9.0", dynamo + "1.3.0", "dynamo=1.3.0"},
		{"vllm: 0.9.0, dynamo: 0.9.0", vllm + "v0.9.0", vllm + "v0.21.0", "vllm=0.21.0"},
		{"vllm: 0.20.0", vllm + "v0.20.0", dynamo + "1.3.0", "vllm=?"},
		{"vllm: 0.20.0", vllm + "v0.20.0", dynamo + "0.20.0", "vllm=?"},
		{"dynamo: 1.3.0", dynamo + "1.3.0", vllm + "v0.21.0", "dynamo=?"},
		{"vllm: 0.9.0", "r.example/copies/vllm-runtime:0.9.0", "r.example/copies/vllm-runtime:1.3.0", ""},
		{"vllm: 0.20.0", vllm + "v0.20.0", "r.example/copies/vllm-openai:v0.21.0", "vllm=0.21.0"},
		{"vllm: 0.20.0", vllm + "v0.20.0", "acme/x:3.1", "vllm=?"},
		{"vllm: 0.20.0", vllm + "v0.20.0", "acme/x:dynamo-vllm-1.3.0", "vllm=?"},
		{"tensorrt_llm: 1.3.0rc18", "nvcr.io#nvidia/tensorrt-llm/release:1.3.0rc18", "nvcr.io/nvidia/tensorrt-llm/release:1.3.0rc24", "tensorrt_llm=1.3.0rc24"},
		{"vllm: 1.4.0, dynamo: 0.9.0", "acme/x:1.4.0", "acme/x:1.5.0", "vllm=1.5.0"},
		{"vllm: 1.4.0, dynamo: 1.4.0", "acme/x:1.4.0", "acme/x:1.5.0", "vllm=? dynamo=?"},
		{"vllm: 13c59a3", "acme/x:13c59a3", "acme/x:1.5.0", "vllm=?"},
	} {
		if got := followed(t, c.frameworks, c.from, c.to); got != c.want {
			t.Errorf("%+v: got %q", c, got)
		}
	}
}
