package sweep

import (
	"fmt"
	"io/fs"
	"strings"

	"github.com/sweeplint/sweeplint/internal/support/sets"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// The scenario types.
const (
	FixedSeqLen     = "fixed-seq-len"
	AgenticCoding   = "agentic-coding"
	VideoGeneration = "video-generation"
)

// A Config is one top-level entry of a master file.
type Config struct {
	Key   string
	Block *yamldoc.Block
	Node  yamldoc.Node

	Image, Model, ModelPrefix, Precision, Framework, Runner Text
	RecipeDir                                               Text
	Multinode, Disagg                                       bool
	Rows                                                    []*Row

	// Malformed is set if the config does not parse, or if a field that decides what runs has the wrong type or is missing from a row.
	// The built-in rules report such faults, so other rules should draw no conclusion from what a malformed config lacks.
	Malformed bool

	snapshot *Snapshot
}

// A Scenario is a scenario type with its input and output lengths in tokens. The lengths are 0 for a type that has none.
type Scenario struct {
	Type     string
	ISL, OSL int
}

// String returns the scenario's usual short name, such as 8k1k or agentic-coding.
func (s Scenario) String() string {
	switch {
	case s.ISL == 0 && s.OSL == 0:
		return s.Type
	case s.ISL%1024 == 0 && s.OSL%1024 == 0:
		return fmt.Sprintf("%dk%dk", s.ISL/1024, s.OSL/1024)
	}
	return fmt.Sprintf("ISL%d/OSL%d", s.ISL, s.OSL)
}

// KeySpan returns the position of the config's key.
func (c *Config) KeySpan() yamldoc.Span { return c.Block.KeySpan() }

// Scenarios returns the scenarios that have a row, in file order.
func (c *Config) Scenarios() []Scenario {
	return sets.Distinct(c.Rows, func(row *Row) Scenario { return row.Scenario })
}

// ScenarioTypes returns the scenario types that have a row, in file order.
func (c *Config) ScenarioTypes() []string {
	return sets.Distinct(c.Rows, func(row *Row) string { return row.Scenario.Type })
}

func readConfig(s *Snapshot, block *yamldoc.Block) *Config {
	node := block.Value()
	c := &Config{
		Key:         block.Name,
		Block:       block,
		Node:        node,
		Image:       textOf(node.Get("image")),
		Model:       textOf(node.Get("model")),
		ModelPrefix: textOf(node.Get("model-prefix")),
		Precision:   textOf(node.Get("precision")),
		Framework:   textOf(node.Get("framework")),
		Runner:      textOf(node.Get("runner")),
		RecipeDir:   textOf(node.Get("srt-recipe-dir")),
		Multinode:   node.Get("multinode").IsTrue(),
		Disagg:      node.Get("disagg").IsTrue(),
		snapshot:    s,
	}
	scenarios := node.Get("scenarios")
	oldest := node.Get("seq-len-configs")
	hasScenarios := scenarios.Kind() == yamldoc.Mapping || oldest.IsSet()
	c.Malformed = !hasScenarios || c.hasInvalidField()
	c.readScenarios(FixedSeqLen, oldest)
	for name, items := range scenarios.Fields() {
		c.readScenarios(name.Text(), items)
	}
	return c
}

// hasInvalidField reports whether a top-level field that decides what runs has an unusable value.
func (c *Config) hasInvalidField() bool {
	for _, text := range []Text{c.Image, c.Model, c.Precision, c.Framework} {
		if kind := text.Node.Kind(); kind != yamldoc.String && kind != yamldoc.Absent {
			return true
		}
	}
	// multinode and disagg determine the recipes' folder, and the roles that a recipe needs.
	for _, name := range []string{"multinode", "disagg"} {
		value := c.Node.Get(name)
		if _, isBool := value.Bool(); value.IsSet() && !isBool {
			return true
		}
	}
	return c.RecipeDir.Node.Kind() != yamldoc.Absent && !isPlainFolder(c.RecipeDir.Value)
}

// isPlainFolder reports whether upstream accepts a path as srt-recipe-dir.
func isPlainFolder(name string) bool {
	return fs.ValidPath(name) && name != "." && !strings.Contains(name, ":")
}

func (c *Config) readScenarios(scenarioType string, items yamldoc.Node) {
	if items.IsSet() && items.Kind() != yamldoc.List {
		c.Malformed = true
	}
	for _, item := range items.Items() {
		isl, hasISL := item.Get("isl").Int()
		osl, hasOSL := item.Get("osl").Int()
		rows := item.Get("search-space")
		hasLengths := hasISL && hasOSL
		lacksLengths := scenarioType == FixedSeqLen && !hasLengths
		if rows.Kind() != yamldoc.List || lacksLengths {
			c.Malformed = true
		}
		for _, node := range rows.Items() {
			row := readRow(c, Scenario{scenarioType, isl, osl}, item, node)
			c.Rows = append(c.Rows, row)
			c.Malformed = c.Malformed || row.malformed
		}
	}
}
