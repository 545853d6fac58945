package schemacheck

import (
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// anyConfig reports whether a config of the base passes a test. Only configs whose text contains the given word are parsed.
func (c *checker) anyConfig(word string, test func(*sweep.Config) bool) bool {
	return slices.ContainsFunc(c.base.ConfigBlocks(), func(block *yamldoc.Block) bool {
		return block.Name != "" && strings.Contains(block.Fingerprint(), word) && test(c.base.Config(block.Name))
	})
}

// baseUses reports whether a config of the base has a field of that name anywhere.
func (c *checker) baseUses(field string) bool {
	return c.facts.Get("uses "+field, func() bool {
		return c.anyConfig(field, func(config *sweep.Config) bool { return hasField(config.Node, field) })
	})
}

func hasField(node yamldoc.Node, field string) bool {
	for key, value := range node.Fields() {
		if key.Text() == field || hasField(value, field) {
			return true
		}
	}
	return slices.ContainsFunc(node.Items(), func(item yamldoc.Node) bool { return hasField(item, field) })
}

// hasWord reports whether a key or a value below a YAML node is exactly the given word.
func hasWord(node yamldoc.Node, word string) bool {
	for key, value := range node.Fields() {
		if key.Text() == word || hasWord(value, word) {
			return true
		}
	}
	return node.Text() == word || slices.ContainsFunc(node.Items(), func(item yamldoc.Node) bool { return hasWord(item, word) })
}

// A newField is a field that newer generations of upstream's format require, with the mappings that can have the field.
type newField struct {
	name     string
	mappings func(*sweep.Config) []yamldoc.Node
}

var (
	scenarios     = newField{"scenarios", configNode}
	recipeDir     = newField{"srt-recipe-dir", configNode}
	recipe        = newField{"srt-recipe", rowNodes}
	gpusPerWorker = newField{"gpus-per-worker", serverNodes}
)

func configNode(config *sweep.Config) []yamldoc.Node { return []yamldoc.Node{config.Node} }

func rowNodes(config *sweep.Config) (nodes []yamldoc.Node) {
	for _, row := range config.Rows {
		nodes = append(nodes, row.Node)
	}
	return nodes
}

// serverNodes returns a config's mappings that state a parallelism: single-node rows and worker blocks.
func serverNodes(config *sweep.Config) (nodes []yamldoc.Node) {
	for _, row := range config.Rows {
		for _, node := range []yamldoc.Node{row.Node, row.Node.Get("worker"), row.Node.Get("prefill"), row.Node.Get("decode")} {
			if node.Get("tp").IsSet() {
				nodes = append(nodes, node)
			}
		}
	}
	return nodes
}

func (f newField) lacking(config *sweep.Config) []yamldoc.Node {
	return slices.DeleteFunc(f.mappings(config), func(node yamldoc.Node) bool { return node.Get(f.name).IsSet() })
}

// required reports whether the base uses a field, and has the field in every config that can have it.
func (c *checker) required(f newField) bool {
	return c.facts.Get("requires "+f.name, func() bool {
		lacksField := func(config *sweep.Config) bool { return !config.Block.Broken() && len(f.lacking(config)) > 0 }
		return c.baseUses(f.name) && !c.anyConfig("", lacksField)
	})
}

// hasRecipeDirs reports whether the base uses srt-recipe-dir, which marks the newer generations of upstream's format.
func (c *checker) hasRecipeDirs() bool { return c.baseUses(recipeDir.name) }

// isNewest reports whether a config belongs to the generation of upstream's format that has gpus-per-worker.
func (c *checker) isNewest(config *sweep.Config) bool {
	return hasField(config.Node, gpusPerWorker.name) || c.baseUses(gpusPerWorker.name)
}

// predatesTransfers reports whether the base has disaggregated configs, and no config sets kv-p2p-transfer.
func (c *checker) predatesTransfers() bool {
	return !c.baseUses("kv-p2p-transfer") && c.facts.Get("has disagg", func() bool {
		return c.anyConfig("disagg", func(config *sweep.Config) bool { return config.Disagg })
	})
}

// predatesClusters reports whether the base's runners.yaml has no cluster label.
func (c *checker) predatesClusters() bool {
	return c.base.RunnersFile != nil && !strings.Contains(c.base.RunnersFile.Text, clusterPrefix)
}
