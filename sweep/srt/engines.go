package srt

import (
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/internal/support/sets"
)

// An engine lists an inference server's names for the arguments that a config's row describes.
type engine struct {
	// words are the engine's names in a config's framework or key.
	words []string

	tensor, data, pipeline, prefillContext, decodeContext option
	// defaultTensor says what the tensor-parallel size is where no argument gives it.
	defaultTensor tensorDefault
	// DP attention is switched on by dpAttention, or by an attentionRanks above 1.
	dpAttention, attentionRanks option
	// Expert parallelism is either a size or a switch. With allToAll set, it spans the tensor-parallel ranks.
	expert, expertSwitch, allToAll option
	// tpCountsData is set if a row's tp includes the data-parallel ranks. More than one such rank then means DP attention.
	tpCountsData bool
	// wholeExperts is set if expert parallelism is either off or spans all GPUs of a worker.
	wholeExperts bool

	contextLength option

	// transfer is the argument that configures how KV cache moves from prefill to decode.
	transfer option
	// namesLibrary is set if the value of transfer names the library that moves KV cache.
	namesLibrary bool
	// hasConnectors is set if the value of transfer lists vLLM's connectors. srt-slurm has a shorthand for that argument, named connector.
	hasConnectors bool

	// speculation is the argument that turns on speculative decoding. Its value is the method, or a mapping with the method under methodKey.
	speculation      option
	methodKey        string
	lowerCaseMethods bool
}

type tensorDefault int

const (
	unknownSize tensorDefault = iota
	oneGPU
	remainingGPUs // the worker's GPUs, divided by the other parallel sizes
)

func spellings(names ...string) []string { return names }

// engines is the only table of the engines' argument names.
var engines = map[string]*engine{
	"sglang": {
		words:          spellings("sglang"),
		tensor:         option{exact: spellings("tensor-parallel-size"), other: spellings("tp-size", "tp"), required: true},
		defaultTensor:  oneGPU,
		data:           option{exact: spellings("data-parallel-size"), other: spellings("dp-size", "dp")},
		pipeline:       option{other: spellings("pipeline-parallel-size", "pp-size")},
		decodeContext:  option{exact: spellings("dcp-size", "decode-context-parallel-size")},
		dpAttention:    option{exact: spellings("enable-dp-attention"), isSwitch: true},
		attentionRanks: option{other: spellings("attn-dp-size", "attention-data-parallel-size")},
		expert:         option{exact: spellings("expert-parallel-size", "ep-size"), other: spellings("ep")},
		allToAll:       option{other: spellings("moe-a2a-backend")},
		contextLength:  option{other: spellings("context-length")},
		transfer:       option{other: spellings("disaggregation-transfer-backend")},
		namesLibrary:   true,
		speculation:    option{exact: spellings("speculative-algorithm", "speculative-algo")},
	},
	"vllm": {
		words:            spellings("vllm"),
		tensor:           option{exact: spellings("tensor-parallel-size"), other: spellings("tp")},
		defaultTensor:    oneGPU,
		data:             option{exact: spellings("data-parallel-size"), other: spellings("dp")},
		pipeline:         option{other: spellings("pipeline-parallel-size", "pp")},
		prefillContext:   option{other: spellings("prefill-context-parallel-size", "pcp")},
		decodeContext:    option{exact: spellings("decode-context-parallel-size"), other: spellings("dcp")},
		expertSwitch:     option{exact: spellings("enable-expert-parallel"), isSwitch: true},
		tpCountsData:     true,
		contextLength:    option{other: spellings("max-model-len")},
		transfer:         transferConfig,
		namesLibrary:     true,
		hasConnectors:    true,
		speculation:      option{exact: spellings("speculative-config")},
		methodKey:        "method",
		lowerCaseMethods: true,
	},
	"trtllm": {
		words:          spellings("trt", "trtllm"),
		tensor:         option{exact: spellings("tensor_parallel_size"), other: spellings("tp_size"), required: true},
		pipeline:       option{exact: spellings("pipeline_parallel_size"), other: spellings("pp_size")},
		prefillContext: option{other: spellings("context_parallel_size", "cp_size")},
		dpAttention:    option{exact: spellings("enable_attention_dp"), isSwitch: true},
		expert:         option{exact: spellings("moe_expert_parallel_size"), other: spellings("ep_size"), required: true},
		contextLength:  option{other: spellings("max_seq_len")},
		transfer:       option{other: spellings("kv_connector_config")},
		speculation:    option{exact: spellings("speculative_config")},
		methodKey:      "decoding_type",
	},
	"atom": {
		words:          spellings("atom"),
		tensor:         option{other: spellings("tensor-parallel-size", "tp")},
		defaultTensor:  remainingGPUs,
		data:           option{other: spellings("data-parallel-size", "dp")},
		pipeline:       option{other: spellings("pipeline-parallel-size", "pp")},
		prefillContext: option{other: spellings("prefill-context-parallel-size", "pcp")},
		decodeContext:  option{exact: spellings("decode-context-parallel-size")},
		dpAttention:    option{exact: spellings("enable-dp-attention"), isSwitch: true},
		expertSwitch:   option{exact: spellings("enable-expert-parallel"), isSwitch: true},
		wholeExperts:   true,
		contextLength:  option{other: spellings("max-model-len")},
		speculation:    option{exact: spellings("method")},
	},
	"tokenspeed": {
		words:         spellings("tokenspeed"),
		tensor:        option{exact: spellings("attn-tp-size"), required: true},
		data:          option{exact: spellings("data-parallel-size"), other: spellings("dp-size"), required: true},
		pipeline:      option{exact: spellings("pipeline-parallel-size"), required: true},
		decodeContext: option{exact: spellings("decode-context-parallel-size")},
		expert:        option{exact: spellings("ep-size"), other: spellings("expert-parallel-size"), required: true},
		tpCountsData:  true,
		contextLength: option{other: spellings("max-model-len")},
		speculation:   option{exact: spellings("speculative-algorithm")},
	},
	"tilert": {
		words:       spellings("tilert"),
		speculation: option{exact: spellings("with-mtp"), isSwitch: true},
	},
}

// options returns the engine's arguments that set a parallel size or have several spellings.
func (e *engine) options() []option {
	return []option{e.tensor, e.data, e.pipeline, e.prefillContext, e.decodeContext, e.attentionRanks, e.expert, e.speculation}
}

// The arguments by which an engine keeps KV cache in host memory.
var (
	hierarchicalCache = option{other: spellings("enable-hierarchical-cache")}
	cacheConfig       = option{other: spellings("kv_cache_config")}
	hostCacheSize     = option{other: spellings("host_cache_size")}
	transferConfig    = option{other: spellings("kv-transfer-config")}
	offloadingBackend = option{other: spellings("kv-offloading-backend", "kv-offloading-size", "enable-lmcache")}
)

// offloadingBackendWords maps a kv-offload-backend to a word that appears in every recipe that uses the backend.
var offloadingBackendWords = map[string]string{"hicache": "hierarchical-cache", "lmcache": "lmcache", "mooncake": "mooncake", "kvbm": "kvbm"}

// offloadingConnectors are the connectors that keep KV cache in host memory, each with its name in kv-offload-backend.
// The name is empty if the pattern matches several backends.
var offloadingConnectors = []struct{ pattern, backend string }{
	{"*mooncakestore*", "mooncake"}, {"*lmcache*", "lmcache"}, {"*kvbm*", "kvbm"}, {"*offload*connector*", ""},
}

// transferConnectors are vLLM's connectors that move KV cache between workers, in lower case, with the name that kv-p2p-transfer gives each.
var transferConnectors = []struct{ pattern, backend string }{
	{"nixl", "nixl"}, {"nixl*connector", "nixl"},
	{"mooncake", "mooncake"}, {"mooncakeconnector", "mooncake"},
	{"moriio", "mori"}, {"moriioconnector", "mori"},
}

// SpeculationMethods returns the methods of speculative decoding that upstream is known to accept on a single node. The list may be out of date.
func SpeculationMethods() []string {
	return spellings("eagle", "eagle3", "nextn", "mtp", "dspark", "dflash")
}

// EngineOf returns the engine that a framework such as dynamo-trt runs, or "" if the framework names no engine or several.
func EngineOf(framework string) string {
	var found []string
	for word := range strings.SplitSeq(framework, "-") {
		for name, e := range engines {
			if slices.Contains(e.words, word) {
				found = append(found, name)
			}
		}
	}
	if len(sets.Sorted(found)) != 1 {
		return ""
	}
	return found[0]
}

// IsRowArgument reports whether upstream reads an engine's argument under exactly this name when it matches a row with a recipe.
func IsRowArgument(engineName, name string) bool {
	e := engines[engineName]
	if e == nil {
		return false
	}
	hasName := func(o option) bool { return slices.Contains(o.exact, strings.TrimLeft(name, "-")) }
	return slices.ContainsFunc(append(e.options(), e.dpAttention, e.expertSwitch), hasName)
}
