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

// Transfer returns the argument that says how the role moves its KV cache, and whether its engine is known to have one.
// For vLLM, that may be srt-slurm's shorthand connector, in the role's arguments or on the engine.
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

// connector returns the shorthand that applies. A role's own wins, unless it is null.
func (r Role) connector() yamldoc.Node {
	if own := r.Args.Get("connector"); own.IsSet() {
		return own
	}
	return r.EngineSettings.Get("connector")
}

// TransferBackends returns what a prefill or decode role moves KV cache with, by the names of kv-p2p-transfer, such as nixl, mooncake
// or mori, and the node that says so. There are none where it cannot be told: for engines other than SGLang and vLLM, for
// connectors that are unknown or only offload, and where the recipe is silent, since the default is the image's or the launcher's.
func (r Role) TransferBackends() (backends []string, at yamldoc.Node) {
	e := engines[r.Engine]
	if e == nil || !e.namesLibrary {
		return nil, yamldoc.Node{}
	}
	at, _ = r.Transfer()
	if !e.hasConnectors {
		return strings.Fields(strings.ToLower(at.Text())), at
	}
	// Of a JSON value only the connectors' class names count, since its settings may name other libraries.
	words := wordsOf(at)
	for _, word := range words {
		for _, connector := range transferConnectors {
			if wildcard.Match(connector.pattern, word) && (len(words) == 1 || strings.HasSuffix(word, "connector")) {
				backends = append(backends, connector.backend)
			}
		}
	}
	return sets.Sorted(backends), at
}

// Offload returns the argument by which the role keeps KV cache in host memory. It is absent if there is none.
func (r Role) Offload() yamldoc.Node {
	if node := hierarchicalCache.value(r.Args); node.IsTrue() {
		return node
	}
	node := hostCacheSize.value(cacheConfig.value(r.Args))
	if size, _ := node.Float(); size > 0 {
		return node
	}
	node = offloadingBackend.value(r.Args)
	if on, isSwitch := node.Bool(); node.IsSet() && (on || !isSwitch) {
		return node
	}
	node = cmp.Or(transferConfig.value(r.Args), r.connector())
	if _, found := offloadingConnectorIn(node); found {
		return node
	}
	return yamldoc.Node{}
}

// OffloadBackend returns what the role's Offload argument names, by the names of kv-offload-backend, such as hicache or lmcache.
// It is empty where that cannot be told.
func (r Role) OffloadBackend() string {
	if hierarchicalCache.value(r.Args).IsTrue() {
		return "hicache"
	}
	backend, _ := offloadingConnectorIn(r.Offload())
	return backend
}

// offloadingConnectorIn looks for the first of offloadingConnectors that a value names.
func offloadingConnectorIn(node yamldoc.Node) (backend string, found bool) {
	words := wordsOf(node)
	for _, connector := range offloadingConnectors {
		if slices.ContainsFunc(words, func(word string) bool { return wildcard.Match(connector.pattern, word) }) {
			return connector.backend, true
		}
	}
	return "", false
}

// LacksOffloadBackend reports whether a kv-offload-backend would leave a known word in the recipe, and that word is not there.
func (r Recipe) LacksOffloadBackend(name string) bool {
	text := strings.ReplaceAll(strings.ToLower(r.Node().Canonical()), "_", "-")
	return !strings.Contains(text, offloadingBackendWords[strings.ToLower(name)])
}

// wordsOf returns the runs of letters and digits in a value, in lower case.
func wordsOf(node yamldoc.Node) []string {
	return strings.FieldsFunc(strings.ToLower(node.Plain()), func(r rune) bool { return !strings.ContainsRune(wording.Alphanumeric, r) })
}
