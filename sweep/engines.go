package sweep

import (
	"slices"
	"strings"
)

// An engine is how one inference server spells the arguments that a row describes.
type engine struct {
	// words name it in a framework or a config key.
	words []string

	tensor, data, pipeline, prefillContext, decodeContext option
	// defaultTensor says what the tensor-parallel size is where no argument gives it.
	defaultTensor tensorDefault
	// DP attention is switched on by dpAttention, or by an attentionRanks above 1.
	dpAttention, attentionRanks option
	// Expert parallelism is either a size or a switch. With allToAll set, it spans the tensor-parallel ranks.
	expert, expertSwitch, allToAll option
	// tpCountsData is set where a row's tp counts the data-parallel ranks too, and more than one rank means DP attention.
	tpCountsData bool
	// wholeExperts is set where expert parallelism spans all of a worker or nothing.
	wholeExperts bool

	contextLength option

	// transfer says how KV cache moves between prefill and decode. With namesLibrary, its value tells the library that moves it.
	transfer     option
	namesLibrary bool
	// hasConnectors is set where transfer holds vLLM's connectors, for which srt-slurm has the shorthand connector.
	hasConnectors bool

	// speculation switches speculative decoding on. Its value is the method, or a mapping that holds it under methodKey.
	speculation      option
	methodKey        string
	lowerCaseMethods bool
}

type tensorDefault int

const (
	unknownSize tensorDefault = iota
	oneGPU
	remainingGPUs // the worker's GPUs, divided by its other sizes
)

func names(spellings ...string) []string { return spellings }

// engines is the one place that knows the engines' argument names.
var engines = map[string]*engine{
	"sglang": {
		words:          names("sglang"),
		tensor:         option{exact: names("tensor-parallel-size"), other: names("tp-size", "tp"), required: true},
		defaultTensor:  oneGPU,
		data:           option{exact: names("data-parallel-size"), other: names("dp-size", "dp")},
		pipeline:       option{other: names("pipeline-parallel-size", "pp-size")},
		decodeContext:  option{exact: names("dcp-size", "decode-context-parallel-size")},
		dpAttention:    option{exact: names("enable-dp-attention"), isSwitch: true},
		attentionRanks: option{other: names("attn-dp-size", "attention-data-parallel-size")},
		expert:         option{exact: names("expert-parallel-size", "ep-size"), other: names("ep")},
		allToAll:       option{other: names("moe-a2a-backend")},
		contextLength:  option{other: names("context-length")},
		transfer:       option{other: names("disaggregation-transfer-backend")},
		namesLibrary:   true,
		speculation:    option{exact: names("speculative-algorithm", "speculative-algo")},
	},
	"vllm": {
		words:          names("vllm"),
		tensor:         option{exact: names("tensor-parallel-size"), other: names("tp")},
		defaultTensor:  oneGPU,
		data:           option{exact: names("data-parallel-size"), other: names("dp")},
		pipeline:       option{other: names("pipeline-parallel-size", "pp")},
		prefillContext: option{other: names("prefill-context-parallel-size", "pcp")},
		decodeContext:  option{exact: names("decode-context-parallel-size"), other: names("dcp")},
		expertSwitch:   option{exact: names("enable-expert-parallel"), isSwitch: true},
		tpCountsData:   true,
		contextLength:  option{other: names("max-model-len")},
		transfer:       transferConfig,
		namesLibrary:   true, hasConnectors: true,
		speculation: option{exact: names("speculative-config")}, methodKey: "method", lowerCaseMethods: true,
	},
	"trtllm": {
		words:          names("trt", "trtllm"),
		tensor:         option{exact: names("tensor_parallel_size"), other: names("tp_size"), required: true},
		pipeline:       option{exact: names("pipeline_parallel_size"), other: names("pp_size")},
		prefillContext: option{other: names("context_parallel_size", "cp_size")},
		dpAttention:    option{exact: names("enable_attention_dp"), isSwitch: true},
		expert:         option{exact: names("moe_expert_parallel_size"), other: names("ep_size"), required: true},
		contextLength:  option{other: names("max_seq_len")},
		transfer:       option{other: names("kv_connector_config")},
		speculation:    option{exact: names("speculative_config")}, methodKey: "decoding_type",
	},
	"atom": {
		words:          names("atom"),
		tensor:         option{other: names("tensor-parallel-size", "tp")},
		defaultTensor:  remainingGPUs,
		data:           option{other: names("data-parallel-size", "dp")},
		pipeline:       option{other: names("pipeline-parallel-size", "pp")},
		prefillContext: option{other: names("prefill-context-parallel-size", "pcp")},
		decodeContext:  option{exact: names("decode-context-parallel-size")},
		dpAttention:    option{exact: names("enable-dp-attention"), isSwitch: true},
		expertSwitch:   option{exact: names("enable-expert-parallel"), isSwitch: true},
		wholeExperts:   true,
		contextLength:  option{other: names("max-model-len")},
		speculation:    option{exact: names("method")},
	},
	"tokenspeed": {
		words:         names("tokenspeed"),
		tensor:        option{exact: names("attn-tp-size"), required: true},
		data:          option{exact: names("data-parallel-size"), other: names("dp-size"), required: true},
		pipeline:      option{exact: names("pipeline-parallel-size"), required: true},
		decodeContext: option{exact: names("decode-context-parallel-size")},
		expert:        option{exact: names("ep-size"), other: names("expert-parallel-size"), required: true},
		tpCountsData:  true,
		contextLength: option{other: names("max-model-len")},
		speculation:   option{exact: names("speculative-algorithm")},
	},
	"tilert": {
		words:       names("tilert"),
		speculation: option{exact: names("with-mtp"), isSwitch: true},
	},
}

// options returns the arguments that give a size, or have several spellings.
func (e *engine) options() []option {
	return []option{e.tensor, e.data, e.pipeline, e.prefillContext, e.decodeContext, e.attentionRanks, e.expert, e.speculation}
}

// The arguments by which an engine keeps KV cache in host memory.
var (
	hierarchicalCache = option{other: names("enable-hierarchical-cache")}
	cacheConfig       = option{other: names("kv_cache_config")}
	hostCacheSize     = option{other: names("host_cache_size")}
	transferConfig    = option{other: names("kv-transfer-config")}
	offloadingBackend = option{other: names("kv-offloading-backend", "kv-offloading-size", "enable-lmcache")}
)

// offloadingBackendWords are what a recipe holds if it uses a kv-offload-backend. Any other backend leaves no known trace.
var offloadingBackendWords = map[string]string{"hicache": "hierarchical-cache", "lmcache": "lmcache", "mooncake": "mooncake", "kvbm": "kvbm"}

// offloadingConnectors keep KV cache in host memory. Each has the name that kv-offload-backend gives it, if it stands for just one.
var offloadingConnectors = []struct{ pattern, backend string }{
	{"*mooncakestore*", "mooncake"}, {"*lmcache*", "lmcache"}, {"*kvbm*", "kvbm"}, {"*offload*connector*", ""},
}

// transferConnectors are vLLM's connectors that move KV cache between workers, in lower case, with the name that kv-p2p-transfer gives each.
var transferConnectors = []struct{ pattern, backend string }{
	{"nixl", "nixl"}, {"nixl*connector", "nixl"},
	{"mooncake", "mooncake"}, {"mooncakeconnector", "mooncake"},
	{"moriio", "mori"}, {"moriioconnector", "mori"},
}

// SpeculationMethods returns the ways of speculative decoding that upstream is known to run on a single node. It may run newer ones too.
func SpeculationMethods() []string {
	return names("eagle", "eagle3", "nextn", "mtp", "dspark", "dflash")
}

// EngineOf returns the engine that a framework such as dynamo-trt runs, or "" if it names none or several.
func EngineOf(framework string) string {
	var found []string
	for word := range strings.SplitSeq(framework, "-") {
		for name, e := range engines {
			if slices.Contains(e.words, word) {
				found = append(found, name)
			}
		}
	}
	if len(sortedSet(found)) != 1 {
		return ""
	}
	return found[0]
}

// IsRowArgument reports whether upstream reads an engine's argument, under this very name, to match a row with its recipe.
func IsRowArgument(engineName, name string) bool {
	e := engines[engineName]
	if e == nil {
		return false
	}
	hasName := func(o option) bool { return slices.Contains(o.exact, strings.TrimLeft(name, "-")) }
	return slices.ContainsFunc(append(e.options(), e.dpAttention, e.expertSwitch), hasName)
}
