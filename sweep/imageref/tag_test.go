package imageref

import (
	"reflect"
	"testing"
)

func TestParseTag(t *testing.T) {
	for _, want := range []Tag{
		{Text: ""},
		{Text: "latest"},
		{Text: "demo-k3-cu130", Build: Build{"cu130"}},
		{Text: "v2-x86_64", Build: Build{"x86_64"}},
		{Text: "v0.6.1.post1", Family: Release, Version: "0.6.1.post1", Build: Build{}},
		{Text: "v0.6.1-rocm720-mi30x", Family: Release, Version: "0.6.1", Build: Build{"rocm720", "mi30x"}},
		{Text: "2.1.0-dev.3-cuda13-slim", Family: Release, Version: "2.1.0-dev.3", Build: Build{"cuda13", "slim"}},
		{Text: "v0.6.1-rocm720-mi35x-20270102", Family: Dated, Version: "0.6.1", Date: "20270102", Build: Build{"rocm720", "mi35x"}},
		{Text: "nightly-dev-cu13-20270102-12345678", Family: Dated, Date: "20270102", Commit: "12345678", Build: Build{"cu13"}},
		{Text: "nightly_202701021030", Family: Dated, Date: "202701021030"},
		{Text: "cu134-nightly-b123456", Family: CommitOnly, Commit: "b123456", Build: Build{"cu134"}},
		{Text: "a-b123456-c-d123456"},
		{
			Text:  "rocm7.3_ubuntu_24.04_pytorch_release_2.11.0_atom0.2.0",
			Build: Build{"rocm7.3", "ubuntu_24.04"}, Components: []Component{{"torch", "2.11.0"}, {"atom", "0.2.0"}},
		},
	} {
		if got := ParseTag(want.Text); !reflect.DeepEqual(got, want) {
			t.Errorf("got %+v, want %+v", got, want)
		}
	}
}

func TestWithBuild(t *testing.T) {
	for text, want := range map[string]string{
		"v0.7.0":                            "v0.7.0-rocm720-mi30x",
		"v0.7.0-cu130-amd64":                "v0.7.0-rocm720-mi30x",
		"nightly-dev-cu13-20270102-b123456": "nightly-dev-rocm720-mi30x-20270102-b123456",
		"nightly-b123456":                   "",
	} {
		if got := ParseTag(text).withBuild(Build{"rocm720", "mi30x"}); got != want {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
}

func TestMakerOfAnImage(t *testing.T) {
	const sglang = "docker.io/lmsysorg/sglang"
	for _, c := range []struct {
		repository, tag string
		want            Maker
	}{
		{sglang, "v0.7.0", NVIDIA},
		{sglang, "latest", NVIDIA},
		{sglang, "nightly-dev-20270102-b123456", NVIDIA},
		{sglang, "v0.7.0-rocm720-mi35x", AMD},
		{sglang, "v0.7.0-xeon", ""},
		{sglang, "demo-model", ""},
		{sglang + "-rocm", "demo-model", AMD},
		{"docker.io/vllm/vllm-openai", "demo-model", NVIDIA},
		{"docker.io/rocm/serve", "v1", AMD},
		{"docker.io/acme/serve", "v1.0", ""},
		{"docker.io/acme/serve", "v1.0-cu130", NVIDIA},
		{"docker.io/acme/serve", "v1.0-cu130-rocm720", ""},
	} {
		if got := repositoryOf(c.repository).gpuMaker(ParseTag(c.tag)); got != c.want {
			t.Errorf("%+v: got %q", c, got)
		}
	}
}

func TestMakerOfGPU(t *testing.T) {
	for model, want := range map[string]Maker{"gb300": NVIDIA, "rtx6000pro": NVIDIA, "MI355X": AMD, "mi": "", "b60": "", "gaudi3": "", "": ""} {
		if got := MakerOfGPU(model); got != want {
			t.Errorf("%s: got %q, want %q", model, got, want)
		}
	}
}
