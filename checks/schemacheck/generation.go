package schemacheck

import (
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// anyConfig reports whether a config of the base satisfies test. Only those whose text holds word are parsed.
func (c *checker) anyConfig(word string, test func(*sweep.Config) bool) bool {
	return slices.ContainsFunc(c.base.ConfigBlocks(), func(block *yamldoc.Block) bool {
		return block.Name != "" && strings.Contains(block.Fingerprint(), word) && test(c.base.Config(block.Name))
	})
}

// baseUses reports whether a config of the base has a field of that name anywhere.
func (c *checker) baseUses(field string) bool {
	return c.facts.Get("uses "+field, func() bool {
		return c.anyConfig(field, func(config *sweep.Config) bool { return holds(config.Node, field) })
	})
}

func holds(node yamldoc.Node, field string) bool {
	for key, value := range node.Fields() {
		if key.Text() == field || holds(value, field) {
			return true
		}
	}
	return slices.ContainsFunc(node.Items(), func(item yamldoc.Node) bool { return holds(item, field) })
}

// holdsWord reports whether a key or a value below a node is that very word, and does not just contain it.
func holdsWord(node yamldoc.Node, word string) bool {
	for key, value := range node.Fields() {
		if key.Text() == word || holdsWord(value, word) {
			return true
		}
	}
	return node.Text() == word || slices.ContainsFunc(node.Items(), func(item yamldoc.Node) bool { return holdsWord(item, word) })
}

// A newField is one that upstream has come to require, with the mappings that could have it.
type newField struct {
	name    string
	holders func(*sweep.Config) []yamldoc.Node
}

var (
	scenarios     = newField{"scenarios", theConfig}
	recipeDir     = newField{"srt-recipe-dir", theConfig}
	recipe        = newField{"srt-recipe", itsRows}
	gpusPerWorker = newField{"gpus-per-worker", itsServers}
)

func theConfig(config *sweep.Config) []yamldoc.Node { return []yamldoc.Node{config.Node} }

func itsRows(config *sweep.Config) (nodes []yamldoc.Node) {
	for _, row := range config.Rows {
		nodes = append(nodes, row.Node)
	}
	return nodes
}

// itsServers returns the mappings that state a parallelism: single-node rows and worker blocks.
func itsServers(config *sweep.Config) (nodes []yamldoc.Node) {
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
	return slices.DeleteFunc(f.holders(config), func(node yamldoc.Node) bool { return node.Get(f.name).IsSet() })
}

// required reports whether all of the base's configs that could have the field do, and at least one does.
func (c *checker) required(f newField) bool {
	return c.facts.Get("requires "+f.name, func() bool {
		return c.baseUses(f.name) && !c.anyConfig("", func(config *sweep.Config) bool { return !config.Block.Broken() && len(f.lacking(config)) > 0 })
	})
}

// hasRecipeDirs reports whether the base is of the generation that brought srt-recipe-dir, or a later one.
func (c *checker) hasRecipeDirs() bool { return c.baseUses(recipeDir.name) }

// isNewest reports whether a config belongs to the generation that states gpus-per-worker.
func (c *checker) isNewest(config *sweep.Config) bool {
	return holds(config.Node, gpusPerWorker.name) || c.baseUses(gpusPerWorker.name)
}

// predatesTransfers reports whether the base has disaggregated configs, and none of them names its KV transfer.
func (c *checker) predatesTransfers() bool {
	return !c.baseUses("kv-p2p-transfer") && c.facts.Get("has disagg", func() bool {
		return c.anyConfig("disagg", func(config *sweep.Config) bool { return config.Disagg })
	})
}

// predatesClusters reports whether the base's runners.yaml has no cluster label.
func (c *checker) predatesClusters() bool {
	return c.base.RunnersFile != nil && !strings.Contains(c.base.RunnersFile.Text, clusterPrefix)
}
