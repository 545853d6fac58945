package servercommand_test

import (
	"testing"

	"github.com/sweeplint/sweeplint/internal/shell/servercommand"
)

func TestAChangeCountsOnlyForItsOwnEngine(t *testing.T) {
	for _, c := range []struct {
		engine, text string
		want         bool
	}{
		{"trtllm", "pip install TensorRT-LLM==1.0", true},
		{"trtllm", "sed -i s/a/b/ /lib/site-packages/tensorrt_llm/a.py", true},
		{"sglang", "pip install vllm", false},
		{"nonesuch", "pip install nonesuch", false},
	} {
		if got := servercommand.ChangesEngine(c.text, c.engine); got != c.want {
			t.Errorf("%s, %q: got %t", c.engine, c.text, got)
		}
	}
}

func TestACopyChangesAnEngineIfItMayLandInItsFiles(t *testing.T) {
	const locate = "D=/lib/site-packages/vllm\n"
	for text, want := range map[string]bool{
		"cp kernel.so /lib/site-packages/vllm/":          true,
		locate + "cp a.txt b.txt\ncp mine.py $D":         true,
		locate + "cp a.txt b.txt":                        false,
		locate + "ls $D":                                 false,
		"cp mine.py /tmp":                                false,
		"cp kernel.so \\\r\n /lib/site-packages/vllm/\n": true,
	} {
		if got := servercommand.ChangesEngine(text, "vllm"); got != want {
			t.Errorf("%q: got %t", text, got)
		}
	}
}
