package learn

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/sweeplint/sweeplint/internal/registry"
)

// describeCandidates lists an image's candidates in order. An exact candidate ends in an exclamation mark.
func describeCandidates(t *testing.T, text string, metadata registry.Metadata) string {
	image := imageOf(t, text)
	var all []string
	for _, c := range imageCandidates(Target{Source: EngineOf(image), Image: image}, newImageEntry(metadata)) {
		description := c.query.String()
		if c.query.pinsOnly {
			description = "pin of " + description
		}
		if c.isExact {
			description += "!"
		}
		all = append(all, description)
	}
	return strings.Join(all, ", ")
}

func TestCandidatesInATag(t *testing.T) {
	const id = "0123456789abcdef0123456789abcdef01234567"
	for text, want := range map[string]string{
		"lmsysorg/sglang:v0.5.12.post1-cu130":                    "tag v0.5.12.post1!",
		"lmsysorg/sglang-rocm:v0.5.16-rocm720-mi35x":             "tag v0.5.16!",
		"docker.io#vllm/vllm-openai:v0.21.0-x86_64-ubuntu2404":   "tag v0.21.0!",
		"nvcr.io#nvidia/tensorrt-llm/release:1.3.0rc14":          "tag v1.3.0rc14!",
		"vllm/vllm-openai:nightly-" + id:                         "commit " + id + "!",
		"vllm/vllm-openai:cu129-nightly-" + id:                   "commit " + id + "!",
		"lmsysorg/sglang:nightly-dev-cu13-20260815-a5ba081f":     "commit a5ba081f!, main around 2026-08-15",
		"lmsysorg/sglang:nightly-dev-20260815-12345678":          "commit 12345678!, main around 2026-08-15",
		"rocm/atom:rocm7.2.4_pytorch_release_2.10.0_atom0.1.3":   "tag v0.1.3!",
		"rocm/atom:rocm7.2.4_atom0.1.3_experiment":               "",
		"rocm/atom:rocm7.2.2_atom0.1.2.post":                     "",
		"acme/atom:rocm7.2.4_atom0.1.3":                          "",
		"rocm/atom:rocm7.2.3_py3.12_atom20260511":                "main around 2026-05-11",
		"rocm/atom-dev:nightly_202608201032":                     "main around 2026-08-20",
		"lmsysorg/sglang:nightly-dev-20260815":                   "main around 2026-08-15",
		"lmsysorg/sglang-rocm:v0.5.16-rocm720-mi35x-20260730":    "main around 2026-07-30",
		"nvcr.io/nvidia/tensorrt-llm/release:1.4.0.dev20260801":  "main around 2026-08-01",
		"acme/vllm:build-2026-03-04":                             "main around 2026-03-04",
		"acme/vllm:build-20261399":                               "commit 20261399",
		"lmsysorg/sglang:dev-0775fc6-20261112-cu13-arm64":        "commit 0775fc6, main around 2026-11-12",
		"vllm/vllm-openai:v0.21.0-fix-4ba0a72":                   "commit 4ba0a72",
		"acme/vllm:nightly-" + id:                                "commit " + id,
		"acme/vllm:0.21.1.dev5-g1a2b3c4_kernels.9f8e7d6":         "commit 1a2b3c4, commit 9f8e7d6",
		"nvcr.io/nvidia/ai-dynamo/vllm-runtime:0.8.1.post1":      "pin of tag v0.8.1.post1",
		"nvcr.io/nvidia/ai-dynamo/vllm-runtime:1.3.0-dev.1-cu13": "pin of tag v1.3.0-dev.1",
		"nvcr.io/nvidia/ai-dynamo/vllm-runtime:20260701-abcdef1": "pin of commit abcdef1",
		"lmsysorg/sglang:v0.5.9-preview":                         "",
		"vllm/vllm-openai:nightly":                               "",
		"vllm/vllm-openai:demo-model":                            "",
		"vllm/vllm-openai:v0.1..0":                               "",
		"acme/vllm:v0.21.0":                                      "",
	} {
		if got := describeCandidates(t, text, registry.Metadata{}); got != want {
			t.Errorf("%s gives %q, want %q", text, got, want)
		}
	}
}

func TestCandidatesInMetadata(t *testing.T) {
	built := time.Date(2026, 5, 20, 23, 0, 0, 0, time.FixedZone("", -3*60*60))
	settings := func(pairs ...string) registry.Metadata {
		metadata := registry.Metadata{Settings: map[string]string{}}
		for _, pair := range pairs {
			name, value, _ := strings.Cut(pair, "=")
			metadata.Settings[name] = value
		}
		return metadata
	}
	steps := func(steps ...string) registry.Metadata { return registry.Metadata{History: steps} }
	rebuilt := settings("ai.vllm.build.commit=aaaaaaa")
	rebuilt.History = []string{"LABEL ai.vllm.build.commit=aaaaaaa", "RUN pip install git+https://example.com/acme/vllm.git@bbbbbbb"}
	for _, c := range []struct {
		image    string
		metadata registry.Metadata
		want     string
	}{
		{"acme/vllm:x", settings(revisionLabel+"=aaaaaaa", "VLLM_BUILD_COMMIT=bbbbbbb"), "commit bbbbbbb, commit aaaaaaa"},
		{"acme/vllm:x", settings("com.acme.vllm_commit=aaaaaaa", "SGLANG_BUILD_COMMIT=bbbbbbb"), "commit aaaaaaa"},
		{"acme/trtllm:x", settings("TRT_LLM_GIT_COMMIT=aaaaaaa"), "commit aaaaaaa"},
		{"acme/vllm:x", settings("VLLM_BUILD_COMMIT=unknown", "ai.vllm.build.commit=--output=x", "VLLM_VERSION=20260101"), ""},
		{"acme/vllm:x", settings("DYNAMO_COMMIT_SHA=aaaaaaa"), "pin of commit aaaaaaa"},
		{"acme/sglang:x", steps("RUN |2 SGL_BRANCH=main " + pretendVersion + "=0.5.16.dev20260730+g1a2b3c4d5 /bin/sh -c make"), "commit 1a2b3c4d5"},
		{"acme/atom:x", steps("ARG AITER_COMMIT=aaaaaaa", `ARG ATOM_COMMIT="bbbbbbb"`), "commit bbbbbbb"},
		{"acme/vllm:x", steps("RUN git clone https://example.com/acme/vllm.git /src && cd /src && git checkout aaaaaaa"), "commit aaaaaaa"},
		{"acme/vllm:x", steps("RUN git clone https://example.com/a/vllm && git clone https://example.com/a/other && git checkout aaaaaaa"), ""},
		{"acme/vllm:x", rebuilt, "commit bbbbbbb, commit aaaaaaa"},
		{"vllm/vllm-openai:v0.21.0", settings("VLLM_BUILD_COMMIT=aaaaaaa"), "tag v0.21.0!, commit aaaaaaa"},

		{"acme/vllm:x", registry.Metadata{Created: built}, "main around 2026-05-21"},
		{"acme/vllm:20260510", registry.Metadata{Created: built}, "main around 2026-05-10, main around 2026-05-21"},
		{"acme/vllm:x", registry.Metadata{Created: time.Unix(0, 0)}, ""},
		{"acme/vllm:x", registry.Metadata{Created: time.Date(1980, 1, 1, 0, 0, 1, 0, time.UTC)}, ""},
		{"vllm/vllm-openai:v0.21.0", registry.Metadata{Created: built}, "tag v0.21.0!"},
		{"nvcr.io/nvidia/ai-dynamo/vllm-runtime:0.8.1", registry.Metadata{Created: built}, "pin of tag v0.8.1"},
	} {
		if got := describeCandidates(t, c.image, c.metadata); got != c.want {
			t.Errorf("%s with %v gives %q, want %q", c.image, c.metadata, got, c.want)
		}
	}
}

func TestSecretsInMetadataAreNotCached(t *testing.T) {
	const secret = "deadbeefdeadbeef"
	entry := newImageEntry(registry.Metadata{
		Settings: map[string]string{"VLLM_API_KEY": secret, "HF_TOKEN": secret},
		History:  []string{"RUN |1 SGLANG_TOKEN=" + secret + " make"},
	})
	if text := fmt.Sprint(entry); strings.Contains(text, secret) {
		t.Errorf("the entry is %s", text)
	}
}
