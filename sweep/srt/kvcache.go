package srt

import (
	"cmp"
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/internal/support/sets"
	"github.com/sweeplint/sweeplint/internal/support/wildcard"
	"github.com/sweeplint/sweeplint/internal/support/wording"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// Transfer returns the argument that configures how the role moves its KV cache, and whether the engine is known to have such an argument.
// For vLLM, the result may be srt-slurm's shorthand named connector, from the role's arguments or the engine's settings.
func (r Role) Transfer() (yamldoc.Node, bool) {
	e := engines[r.Engine]
	if e == nil {
		return yamldoc.Node{}, false
	}
	node := e.transfer.value(r.Args)
	if e.hasConnectors {
		node = cmp.Or(node, r.connector())
	}
	return node, e.transfer.other != nil
}

// connector returns the value of srt-slurm's connector shorthand: from the role's arguments if set there, or else from the engine's settings.
func (r Role) connector() yamldoc.Node {
	if own := r.Args.Get("connector"); own.IsSet() {
		return own
	}
	return r.EngineSettings.Get("connector")
}

// TransferBackends returns the libraries with which a prefill or decode role moves KV cache, and the node that names them.
// The names are values of kv-p2p-transfer, such as nixl, mooncake or mori.
//
// The list is empty if the libraries are unknown: for engines other than SGLang and vLLM, for connectors that are unknown
// or only offload, and for a recipe that leaves the choice to the image or the launcher.
func (r Role) TransferBackends() (backends []string, at yamldoc.Node) {
	e := engines[r.Engine]
	if e == nil || !e.namesLibrary {
		return nil, yamldoc.Node{}
	}
	at, _ = r.Transfer()
	if !e.hasConnectors {
		return strings.Fields(strings.ToLower(at.Text())), at
	}
	// In a JSON value only the connectors' class names count, because a connector's settings may name other libraries.
	words := wordsOf(at)
	for _, word := range words {
		if len(words) > 1 && !strings.HasSuffix(word, "connector") {
			continue
		}
		for _, connector := range transferConnectors {
			if wildcard.Match(connector.pattern, word) {
				backends = append(backends, connector.backend)
			}
		}
	}
	return sets.Sorted(backends), at
}

// Offload returns the argument that makes the role keep KV cache in host memory, or an absent node.
func (r Role) Offload() yamldoc.Node {
	if node := hierarchicalCache.value(r.Args); node.IsTrue() {
		return node
	}
	node := hostCacheSize.value(cacheConfig.value(r.Args))
	if size, _ := node.Float(); size > 0 {
		return node
	}
	node = offloadingBackend.value(r.Args)
	on, isSwitch := node.Bool()
	switchedOff := isSwitch && !on
	if node.IsSet() && !switchedOff {
		return node
	}
	node = cmp.Or(transferConfig.value(r.Args), r.connector())
	if _, found := offloadingConnectorIn(node); found {
		return node
	}
	return yamldoc.Node{}
}

// OffloadBackend returns the backend to which the role offloads KV cache, or "" if that is unknown.
// The name is a value of kv-offload-backend, such as hicache or lmcache.
func (r Role) OffloadBackend() string {
	if hierarchicalCache.value(r.Args).IsTrue() {
		return "hicache"
	}
	backend, _ := offloadingConnectorIn(r.Offload())
	return backend
}

// offloadingConnectorIn returns the backend of the first offloading connector that a value names.
func offloadingConnectorIn(node yamldoc.Node) (backend string, found bool) {
	words := wordsOf(node)
	for _, connector := range offloadingConnectors {
		if slices.ContainsFunc(words, func(word string) bool { return wildcard.Match(connector.pattern, word) }) {
			return connector.backend, true
		}
	}
	return "", false
}

// LacksOffloadBackend reports whether the recipe certainly does not use a kv-offload-backend, because the backend's keyword appears nowhere in the recipe.
func (r Recipe) LacksOffloadBackend(name string) bool {
	text := strings.ReplaceAll(strings.ToLower(r.Node().Canonical()), "_", "-")
	return !strings.Contains(text, offloadingBackendWords[strings.ToLower(name)])
}

// wordsOf returns the runs of letters and digits in a value, in lower case.
func wordsOf(node yamldoc.Node) []string {
	return strings.FieldsFunc(strings.ToLower(node.Plain()), func(r rune) bool { return !strings.ContainsRune(wording.Alphanumeric, r) })
}
