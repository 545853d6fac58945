package engine_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/sweeplint/sweeplint/engine"
	"github.com/sweeplint/sweeplint/engine/validator"
	"github.com/sweeplint/sweeplint/internal/learn/enginesource"
	"github.com/sweeplint/sweeplint/internal/learn/enginesource/sourcetest"
)

func vocabulary(t *testing.T, name string) *engine.Vocabulary {
	v, err := enginesource.Read(name, func(yield func(string, []byte) bool) {
		for path, text := range sourcetest.Files(name) {
			yield(path, []byte(text))
		}
	})
	if err != nil {
		t.Fatal(err)
	}
	return v
}

func summary(verdicts []engine.Verdict) string {
	var words []string
	for _, v := range verdicts {
		words = append(words, strings.TrimSpace(fmt.Sprint(v.Status, map[bool]string{true: "? ", false: " "}[v.Doubtful], v.Name, " ", v.Value)))
	}
	return strings.Join(words, "; ")
}

func TestCommands(t *testing.T) {
	vllm := vocabulary(t, "vllm")
	sglang := vocabulary(t, "sglang")
	dynamo := vocabulary(t, "dynamo")
	servers := map[string]engine.Server{
		"vllm": {Engine: vllm}, "sglang": {Engine: sglang}, "plugins": {Engine: sglang, Plugins: true}, "trtllm": {Engine: vocabulary(t, "trtllm")},
		"dynamo?": {Engine: vllm, InDynamo: true}, "dynamo.vllm": {Engine: vllm, InDynamo: true, Dynamo: dynamo}, "dynamo.sglang": {Engine: sglang, InDynamo: true, Dynamo: dynamo},
	}
	for command, want := range map[string]string{
		"vllm serve m -tp 2 --tensor 2 --quiet_log --no-reuse --width None --names a b --token -O3 --help": "",
		"vllm --kernel FAST-PATH --graph_config.mode=none --graph-config.sizes+ 8 --reuse model":           "",
		`vllm --labels {"size":80m,"top":Infinity}`:                                                        "",
		"vllm --nonesuch --filler 1 --loader x":                                                            "refused --nonesuch; refused --filler; deprecated --loader",
		"vllm --width int2 --width AUTO --quiet-log=yes --port":                                            "refused --width int2; refused --width AUTO; refused --quiet-log yes; refused --port",
		`vllm --graph-config {"mode":"some","size":1} --graph-config.size 1`:                               "refused --graph-config.mode some; refused --graph-config.size; refused --graph-config.size",
		"vllm --labels a": "refused --labels a",
		"vllm VLLM_FAST=1 VLLM_PORT_3=1 NCCL_DEBUG=1 VLLM_FAS=1 VLLM_OLD=1":                           "no-effect VLLM_FAS; deprecated VLLM_OLD",
		"sglang --tp 2 --tp_size 2 --no-trace --kernel other":                                         "refused --tp_size; refused --no-trace; refused --kernel other",
		"sglang --round-robin --gone --old-kernel x":                                                  "no-effect --round-robin; refused --gone; deprecated --old-kernel",
		"sglang SGL_FAST=1 SGL_DEAD=1 SGL_OTHER=1":                                                    "deprecated SGL_FAST; no-effect SGL_DEAD; no-effect SGL_OTHER",
		"plugins --kernel other --policy other":                                                       "refused? --kernel other; refused --policy other",
		"trtllm --tp_size 2 --tp 2 --backend TRT":                                                     "refused --tp",
		"dynamo? --port 1 --dyn-any --disaggregation-mode x --width auto":                             "refused --port",
		"dynamo.vllm VLLM_SIDE_CHANNEL=1 --no-own-tokenizer --own-m agg --own-mode x --tool-parser x": "refused --own-m; refused --own-mode x; refused --tool-parser",
		"dynamo.sglang --policy shared --own-a 1 --model-type llm":                                    "refused --model-type",
	} {
		words := strings.Fields(command)
		if got := summary(judgeWords(servers[words[0]], words)); got != want {
			t.Errorf("%s:\n got %s\nwant %s", command, got, want)
		}
	}
}

func TestKeysOfAFile(t *testing.T) {
	server := engine.Server{Engine: vocabulary(t, "trtllm")}
	for key, want := range map[string]string{
		"kv_cache_config.dtype=fp8": "", "loose.any": "", "free.any": "", "hf_revision": "", "speculative_config.steps": "", "speculative_config.decoding_type=MTP": "",
		"kv_cache_config.dtype=fp4": "refused? kv_cache_config.dtype fp4", "kv_cache_config.type": "refused? kv_cache_config.type",
		"cache.dtype": "refused? cache", "max_batch": "deprecated max_batch", "speculative_config.step": "refused? speculative_config.step",
	} {
		path, value, _ := strings.Cut(key, "=")
		var text validator.Value
		if value != "" {
			text = validator.Value{Kind: validator.Text, Text: value}
		}
		if got := summary(server.Judge(engine.Argument{Kind: engine.KeyArgument, Path: strings.Split(path, "."), Value: text})); got != want {
			t.Errorf("%s: got %q, want %q", key, got, want)
		}
	}
}

func TestDynamoRefusesBothParsers(t *testing.T) {
	own := &engine.Vocabulary{Engine: "sglang", Flags: []engine.Flag{{Names: []string{"--tool-parser"}, Status: engine.OK}}}
	server := engine.Server{Engine: own, InDynamo: true, Dynamo: vocabulary(t, "dynamo")}
	for command, want := range map[string]string{"--tool-parser a": "", "--dyn-tool-parser a": "", "--tool-parser a --dyn-tool-parser a": "refused --tool-parser"} {
		if got := summary(judgeWords(server, strings.Fields(command))); got != want {
			t.Errorf("%s: got %q, want %q", command, got, want)
		}
	}
}

func Example() {
	vocabulary := &engine.Vocabulary{Engine: "vllm", Abbreviations: true, Underscores: true, Flags: []engine.Flag{
		{Names: []string{"--kv-cache-dtype"}, Status: engine.OK, Takes: engine.OneValue, Choices: []string{"auto", "fp8"}},
	}}
	flag, _ := vocabulary.Flag("--kv_cache")
	fmt.Println(flag.Names[0])
	for _, verdict := range (engine.Server{Engine: vocabulary}).Judge(engine.Argument{Name: "--kv-cache-dtype", Values: []string{"int4"}}) {
		fmt.Println(verdict.Status, verdict.Message)
	}
	// Output:
	// --kv-cache-dtype
	// refused does not take "int4" for --kv-cache-dtype
}

func TestOnlyTheFlagsOwnValuesAreJudged(t *testing.T) {
	server := engine.Server{Engine: &engine.Vocabulary{Engine: "vllm", Flags: []engine.Flag{
		{Names: []string{"--one"}, Status: engine.OK, Takes: engine.OneValue, Choices: []string{"a"}},
		{Names: []string{"--many"}, Status: engine.OK, Takes: engine.ManyValues, Choices: []string{"a"}},
	}}}
	for _, c := range []struct {
		name  string
		exact bool
		want  string
	}{{"--one", false, ""}, {"--one", true, "refused --one model"}, {"--many", false, ""}, {"--many", true, "refused --many model"}} {
		if got := summary(server.Judge(engine.Argument{Name: c.name, Values: []string{"a", "model"}, Exact: c.exact})); got != c.want {
			t.Errorf("%s, exact %t: got %q, want %q", c.name, c.exact, got, c.want)
		}
	}
}
