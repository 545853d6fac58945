package imageref

import "testing"

func TestWithoutBuildSuffix(t *testing.T) {
	for text, want := range map[string]string{
		"v0.5.12-cu130-runtime":     "v0.5.12",
		"v0.21.0-x86_64-ubuntu2404": "v0.21.0",
		"1.3.0-dev.1-cuda-13.0":     "1.3.0-dev.1",
		"v0.5.9-cu130-preview":      "v0.5.9-cu130-preview",
		"cu130":                     "cu130",
		"":                          "",
	} {
		if got := ParseTag(text).WithoutBuildSuffix(); got != want {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}
