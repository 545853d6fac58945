package schemacheck

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/sweeplint/sweeplint/internal/support/wording"
	"github.com/sweeplint/sweeplint/lint"
	"github.com/sweeplint/sweeplint/schema"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/sweep/srt"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// faults collects violations of upstream's rules that JSON Schema cannot express.
type faults []schema.Violation

func (f *faults) add(node yamldoc.Node, format string, args ...any) {
	*f = append(*f, schema.Violation{
		Kind:    schema.BrokenRule,
		At:      node.Span().FirstLine(),
		Node:    node,
		Message: fmt.Sprintf(format, args...),
	})
}

// A configCheck applies upstream's rules that compare a config's values with each other, or that differ between generations
// of the format.
type configCheck struct {
	*checker
	faults
	config *sweep.Config
}

func (c *checker) crossCheck(config *sweep.Config) []schema.Violation {
	k := &configCheck{checker: c, config: config}
	if key := config.Block.Key(); strings.Contains(config.Key, "*") || key.Kind() != yamldoc.String {
		k.add(key, "a config's key must be text without *, so that an entry can name it")
	}
	for _, field := range []newField{scenarios, recipeDir, recipe, gpusPerWorker} {
		if lacking := field.lacking(config); len(lacking) > 0 && c.required(field) {
			for _, node := range lacking {
				if node == config.Node {
					node = config.Block.Key()
				}
				k.add(node, "the field %s is missing; it is required, as every config of the base has it", field.name)
			}
		}
	}
	needsCluster := slices.ContainsFunc(config.ScenarioTypes(), func(scenarioType string) bool {
		return scenarioType == sweep.AgenticCoding || scenarioType == sweep.VideoGeneration
	})
	runner := config.Runner
	isOtherLabel := runner.Value != "" && !strings.HasPrefix(runner.Value, clusterPrefix)
	if needsCluster && isOtherLabel && !c.predatesClusters() {
		k.add(runner.Node, "runner is %s, and agentic and video configs need one that begins with cluster:", runner.Value)
	}
	k.checkTransfer()
	k.checkScenarioItems()
	k.checkServers()
	for _, row := range config.Rows {
		k.checkRow(row)
		if c.hasRecipeDirs() {
			k.checkRecipeDirRow(row)
			k.checkWorkerBlocks(row)
		}
	}
	return k.faults
}

func (k *configCheck) checkTransfer() {
	lacks := func(row *sweep.Row) bool { return row.Field("kv-p2p-transfer") == "" }
	config := k.config
	lacksTransfer := !config.Node.Get("kv-p2p-transfer").IsSet() && slices.ContainsFunc(config.Rows, lacks)
	isDisaggregated := config.Disagg && config.Multinode
	if isDisaggregated && lacksTransfer && !k.predatesTransfers() {
		k.add(config.Node.Get("disagg"), "disagg: true needs kv-p2p-transfer, on the config or on every row")
	}
}

func (k *configCheck) checkScenarioItems() {
	for _, item := range k.config.Node.Get("scenarios", sweep.AgenticCoding).Items() {
		share := item.Get("dram-utilization")
		offloads := slices.ContainsFunc(item.Get("search-space").Items(), func(row yamldoc.Node) bool {
			return row.Get("kv-offloading").Text() == "dram"
		})
		switch {
		case offloads && !share.IsSet() && !k.isNewest(k.config):
			k.add(item, "a row with kv-offloading: dram needs dram-utilization on its scenario")
		case share.IsSet() && k.baseUses(gpusPerWorker.name) && !k.accepts("dram-utilization", k.baseUses):
			k.add(share, "dram-utilization was dropped from the format that the base uses")
		}
	}
}

func (k *configCheck) accepts(name string, inBase func(string) bool) bool {
	return slices.Contains(knownFields.Values(k.pass, k.config), name) || inBase(name)
}

func (k *configCheck) checkServers() {
	for _, server := range serverNodes(k.config) {
		tp, _ := server.Get("tp").Int()
		if dcp, ok := server.Get("dcp-size").Int(); ok && dcp > 0 && tp%dcp != 0 {
			k.add(server.Get("dcp-size"), "dcp-size is %d, and must divide tp, which is %d", dcp, tp)
		}
		if tp <= 0 && k.hasRecipeDirs() {
			k.add(server.Get("tp"), "tp is %d, and must be at least 1", tp)
		}
		gpus, stated := server.Get(gpusPerWorker.name).Int()
		if !stated || k.view.Snapshot.Runners() == nil {
			continue
		}
		perNode := k.view.Snapshot.Runners().GPUsPerNode(k.config.Runner.Value)
		if perNode > 0 && gpus > perNode && gpus%perNode != 0 {
			k.add(server.Get(gpusPerWorker.name),
				"gpus-per-worker is %d, and a worker larger than one node must fill whole nodes of %d GPUs", gpus, perNode)
		}
	}
}

func (k *configCheck) checkRow(row *sweep.Row) {
	node := row.Node
	isSingleNodeAgentic := row.Scenario.Type == sweep.AgenticCoding && node.Get("tp").IsSet()
	if isSingleNodeAgentic && !node.Get("kv-offloading").IsSet() && !k.baseUses("offloading") {
		k.add(node, "a single-node agentic row needs kv-offloading: none or dram")
	}
	if node.Get("worker").IsSet() && !k.config.Multinode && !k.hasRecipeDirs() {
		k.add(node, "a row with worker needs multinode: true")
	}
}

// checkRanges finds a conc-start above its conc-end.
// It also runs on malformed configs, since such a range makes a config malformed.
func checkRanges(config *sweep.Config) (found faults) {
	for _, row := range config.Rows {
		start, hasStart := row.Node.Get("conc-start").Int()
		end, hasEnd := row.Node.Get("conc-end").Int()
		hasRange := hasStart && hasEnd && end > 0
		if hasRange && start > end {
			found.add(row.Node.Get("conc-start"), "conc-start is %d, and must be at most conc-end, which is %d", start, end)
		}
	}
	return found
}

// checkRecipeDirRow applies the rules for a row that upstream introduced together with srt-recipe-dir.
func (k *configCheck) checkRecipeDirRow(row *sweep.Row) {
	node := row.Node
	list := node.Get("conc-list")
	if list.Len() > 0 && node.Get("conc-start").IsSet() != node.Get("conc-end").IsSet() {
		k.add(list, "a row with conc-list may have neither conc-start nor conc-end")
	}
	if list.Len() > len(row.Concurrencies) && row.Scenario.Type != sweep.VideoGeneration {
		k.add(list, "conc-list repeats a value")
	}
	if row.Field("kv-offloading") == "dram" && row.Field("prefill.hardware") != "" {
		k.add(node.Get("prefill", "hardware"), "a row with kv-offloading: dram may not set prefill.hardware")
	}
	if nodes := node.Get("num-nodes"); nodes.IsSet() && k.baseUses(gpusPerWorker.name) && !k.accepts("num-nodes", k.baseUses) {
		k.add(nodes, "num-nodes was dropped from the format that the base uses; the recipe states the nodes")
	}
	for _, ref := range row.Settings {
		if name, _, assigns := strings.Cut(ref.Node.Text(), "="); !assigns || !isVariableName(name) {
			k.add(ref.Node, "%q is not NAME=value, so the job would fail once it is scheduled", ref.Node.Text())
		}
		namesRecipe := ref.Name == "CONFIG_FILE" || ref.Name == "EVAL_CONFIG_FILE"
		if namesRecipe && k.config.Framework.Value != "llmd-vllm" && k.required(recipeDir) {
			k.add(ref.Node, "additional-settings may not set %s; name the recipe with srt-recipe or eval-srt-recipe", ref.Name)
		}
	}
}

func isVariableName(name string) bool {
	return name != "" && !unicode.IsDigit(rune(name[0])) && strings.Trim(name, wording.Alphanumeric+"_") == ""
}

var singleNodeFrameworks = []string{"sglang", "trt", "atom", "vllm", "tokenspeed"}

func (k *configCheck) checkWorkerBlocks(row *sweep.Row) {
	node := row.Node
	config := k.config
	worker := node.Get("worker").IsSet()
	phases := node.Get("prefill").IsSet()
	nodes := node.Get("num-nodes").IsSet()
	hasWorkerBlocks := worker || phases
	hasOnlyPhases := phases && !worker && !nodes
	switch {
	case row.Scenario.Type == sweep.VideoGeneration:
	case !config.Multinode && hasWorkerBlocks:
		k.add(node, "a row with worker blocks needs multinode: true")
	case !config.Multinode:
		k.checkSingleNode(row)
	case config.Disagg && !hasOnlyPhases:
		k.add(node, "with disagg: true, a row has prefill and decode, and neither worker nor num-nodes")
	case !config.Disagg && !worker:
		k.add(node, "a multinode row without disagg: true has a worker block, and no prefill or decode")
	case !config.Disagg && !nodes && !k.isNewest(config):
		k.add(node, "a row with worker needs num-nodes")
	}
}

func (k *configCheck) checkSingleNode(row *sweep.Row) {
	for _, name := range []string{"pp", "pcp-size"} {
		setsField := func(other *sweep.Row, _ *sweep.Config) bool { return other.Field(name) != "" }
		if row.Field(name) != "" && !k.usedOnOneNode(name, setsField) {
			k.add(row.Node.Get(name), "%s must be 1 on a single node", name)
		}
	}
	framework := k.config.Framework
	inBase := func(name string) bool {
		return k.usedOnOneNode(name, func(_ *sweep.Row, config *sweep.Config) bool { return config.Framework.Value == name })
	}
	if framework.Value != "" && !slices.Contains(singleNodeFrameworks, framework.Value) && !k.accepts(framework.Value, inBase) {
		// Upstream may have added a single-node framework, so an unknown name is only a warning.
		// A multinode framework or a misspelling is still an error.
		message := fmt.Sprintf("framework is %s, and single-node runs support %s; if this change adds one, list it in the known-fields option",
			framework.Value, wording.And(singleNodeFrameworks))
		if srt.EngineOf(framework.Value) != "" || len(wording.Misspelt(framework.Value, singleNodeFrameworks)) > 0 {
			k.add(framework.Node, "%s", message)
		} else if row == k.config.Rows[0] {
			k.pass.Report(lint.Problem{At: framework.Span(), Key: k.config.Key, Message: message, Advisory: true})
		}
	}
}

func (k *configCheck) usedOnOneNode(word string, test func(*sweep.Row, *sweep.Config) bool) bool {
	return k.facts.Get("single-node "+word, func() bool {
		return k.anyConfig(word, func(config *sweep.Config) bool {
			return !config.Multinode && slices.ContainsFunc(config.Rows, func(row *sweep.Row) bool { return test(row, config) })
		})
	})
}
