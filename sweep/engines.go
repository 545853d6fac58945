package sweep

import (
	"slices"
	"strconv"
	"strings"

	"github.com/sweeplint/sweeplint/yamldoc"
)

// An engine is how one inference server spells its arguments.
type engine struct {
	// words name it in a framework or a config key.
	words []string

	tensor, data, pipeline, context, decodeContext option
	dpAttention                                    option
	// Expert parallelism is either a size or a switch. With allToAll set, it spans the tensor-parallel ranks.
	expert, expertSwitch, allToAll option
	// dataWidens is set where a row's tp counts the data-parallel ranks too, and any above one means DP attention.
	dataWidens bool
	// wholeExperts is set where expert parallelism spans all of a worker or nothing.
	wholeExperts bool

	// transfer says how KV cache moves between prefill and decode.
	transfer option

	// draft switches speculative decoding on. Its value is the method, or a mapping that holds it under draftMethod.
	draft            option
	draftMethod      string
	lowerCaseMethods bool
	// draftMethods are those that a single node runs, where they are fewer than DraftMethods.
	draftMethods []string
}

// An option is one argument of an engine.
type option struct {
	// exact are the spellings that upstream's single-node match reads, in its order.
	exact []string
	// other are the further spellings that the engine takes.
	other []string
	// required is set where the match has no default, which is otherwise 1, or false for a switch.
	required, isSwitch bool
}

func names(spellings ...string) []string { return spellings }

// engines is the one place that knows the engines' argument names.
var engines = map[string]*engine{
	"sglang": {
		words:         names("sglang"),
		tensor:        option{exact: names("tensor-parallel-size"), other: names("tp-size", "tp"), required: true},
		data:          option{exact: names("data-parallel-size"), other: names("dp-size", "dp")},
		pipeline:      option{other: names("pipeline-parallel-size", "pp-size")},
		decodeContext: option{exact: names("dcp-size", "decode-context-parallel-size")},
		dpAttention:   option{exact: names("enable-dp-attention"), isSwitch: true},
		expert:        option{exact: names("expert-parallel-size", "ep-size"), other: names("ep")},
		allToAll:      option{other: names("moe-a2a-backend")},
		transfer:      option{other: names("disaggregation-transfer-backend")},
		draft:         option{exact: names("speculative-algorithm", "speculative-algo")},
	},
	"vllm": {
		words:         names("vllm"),
		tensor:        option{exact: names("tensor-parallel-size"), other: names("tp")},
		data:          option{exact: names("data-parallel-size"), other: names("dp")},
		pipeline:      option{other: names("pipeline-parallel-size", "pp")},
		context:       option{other: names("prefill-context-parallel-size", "pcp")},
		decodeContext: option{exact: names("decode-context-parallel-size"), other: names("dcp")},
		expertSwitch:  option{exact: names("enable-expert-parallel"), isSwitch: true},
		dataWidens:    true,
		transfer:      transferConfig,
		draft:         option{exact: names("speculative-config")}, draftMethod: "method", lowerCaseMethods: true,
	},
	"trtllm": {
		words:       names("trt", "trtllm"),
		tensor:      option{exact: names("tensor_parallel_size"), other: names("tp_size"), required: true},
		pipeline:    option{exact: names("pipeline_parallel_size"), other: names("pp_size")},
		context:     option{other: names("context_parallel_size", "cp_size")},
		dpAttention: option{exact: names("enable_attention_dp"), isSwitch: true},
		expert:      option{exact: names("moe_expert_parallel_size"), other: names("ep_size"), required: true},
		transfer:    option{other: names("kv_connector_config")},
		draft:       option{exact: names("speculative_config")}, draftMethod: "decoding_type",
	},
	"atom": {
		words:         names("atom"),
		decodeContext: option{exact: names("decode-context-parallel-size")},
		dpAttention:   option{exact: names("enable-dp-attention"), isSwitch: true},
		expertSwitch:  option{exact: names("enable-expert-parallel"), isSwitch: true},
		wholeExperts:  true,
		draft:         option{exact: names("method")},
	},
	"tokenspeed": {
		words:         names("tokenspeed"),
		tensor:        option{exact: names("attn-tp-size"), required: true},
		data:          option{exact: names("data-parallel-size"), other: names("dp-size"), required: true},
		pipeline:      option{exact: names("pipeline-parallel-size"), required: true},
		decodeContext: option{exact: names("decode-context-parallel-size")},
		expert:        option{exact: names("ep-size"), other: names("expert-parallel-size"), required: true},
		dataWidens:    true,
		draft:         option{exact: names("speculative-algorithm")}, draftMethods: names("mtp"),
	},
	"tilert": {
		words: names("tilert"),
		draft: option{exact: names("with-mtp"), isSwitch: true},
	},
}

// The arguments by which an engine keeps KV cache in host memory, and the connectors that do so.
var (
	hierarchicalCache    = option{other: names("enable-hierarchical-cache")}
	cacheConfig          = option{other: names("kv_cache_config")}
	hostCacheSize        = option{other: names("host_cache_size")}
	transferConfig       = option{other: names("kv-transfer-config")}
	offloadingBackend    = option{other: names("kv-offloading-backend", "kv-offloading-size", "enable-lmcache")}
	offloadingConnectors = names("*mooncakestore*", "*lmcache*", "*offload*connector*", "*kvbm*")
)

// DraftMethods returns the ways of speculative decoding that upstream runs on a single node.
func DraftMethods() []string { return names("eagle", "eagle3", "nextn", "mtp", "dspark", "dflash") }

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

// exactField returns the first exact spelling that args have, or else the first one there is.
func (o option) exactField(args Node) (name string, value Node) {
	for _, name := range o.exact {
		if value := args.Get(name); value.Kind() != yamldoc.Absent {
			return name, value
		}
	}
	if len(o.exact) > 0 {
		name = o.exact[0]
	}
	return name, Node{}
}

// exactValue reads the argument as upstream's match does. A switch is 0 or 1.
func (o option) exactValue(args Node) (int, bool) {
	switch _, node := o.exactField(args); node.Kind() {
	case yamldoc.Absent:
		return boolInt(!o.isSwitch), !o.required
	case yamldoc.String:
		return 0, false
	default:
		return node.Int()
	}
}

func (o option) show(value int) string {
	if o.isSwitch {
		return strconv.FormatBool(value != 0)
	}
	return strconv.Itoa(value)
}

// field reads the argument as the engine does: under any spelling, with _ for -.
func (o option) field(args Node) (key, value Node) {
	for key, value := range args.Fields() {
		spelt := func(name string) bool { return sameArgument(name, key.Text()) }
		if value.IsSet() && (slices.ContainsFunc(o.exact, spelt) || slices.ContainsFunc(o.other, spelt)) {
			return key, value
		}
	}
	return Node{}, Node{}
}

func (o option) value(args Node) Node {
	_, value := o.field(args)
	return value
}

func sameArgument(a, b string) bool {
	return len(a) == len(b) && strings.ReplaceAll(a, "_", "-") == strings.ReplaceAll(b, "_", "-")
}
