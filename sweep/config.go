package sweep

import (
	"fmt"
	"io/fs"
	"slices"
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

	// Malformed is set when the config does not parse, or a field that decides
	// what runs has the wrong type or is missing from a row. The built-in rules report
	// that, so a rule should draw no conclusion from what is absent.
	Malformed bool

	snapshot *Snapshot
}

// A Scenario is a scenario type with its input and output lengths, where it has them.
type Scenario struct {
	Type     string
	ISL, OSL int
}

// String gives the customary short name, such as 8k1k or agentic-coding.
func (s Scenario) String() string {
	switch {
	case s.ISL == 0 && s.OSL == 0:
		return s.Type
	case s.ISL%1024 == 0 && s.OSL%1024 == 0:
		return fmt.Sprintf("%dk%dk", s.ISL/1024, s.OSL/1024)
	}
	return fmt.Sprintf("ISL%d/OSL%d", s.ISL, s.OSL)
}

// KeySpan returns where the config's key stands.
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
		Key: block.Name, Block: block, Node: node, snapshot: s,
		Image: textOf(node.Get("image")), Model: textOf(node.Get("model")), ModelPrefix: textOf(node.Get("model-prefix")),
		Precision: textOf(node.Get("precision")), Framework: textOf(node.Get("framework")), Runner: textOf(node.Get("runner")),
		RecipeDir: textOf(node.Get("srt-recipe-dir")), Multinode: node.Get("multinode").IsTrue(), Disagg: node.Get("disagg").IsTrue(),
	}
	c.Malformed = slices.ContainsFunc([]Text{c.Image, c.Model, c.Precision, c.Framework}, func(t Text) bool { return t.Node.Kind() != yamldoc.String && t.Node.Kind() != yamldoc.Absent })
	// These say where the recipes are, and which roles they need.
	for _, name := range []string{"multinode", "disagg"} {
		_, isSwitch := node.Get(name).Bool()
		c.Malformed = c.Malformed || !isSwitch && node.Get(name).IsSet()
	}
	if c.RecipeDir.Node.Kind() != yamldoc.Absent && !isPlainFolder(c.RecipeDir.Value) {
		c.Malformed = true
	}
	scenarios := node.Get("scenarios")
	oldest := node.Get("seq-len-configs")
	if node.Kind() != yamldoc.Mapping || scenarios.Kind() != yamldoc.Mapping && !oldest.IsSet() {
		c.Malformed = true
	}
	c.readScenarios(FixedSeqLen, oldest)
	for name, items := range scenarios.Fields() {
		c.readScenarios(name.Text(), items)
	}
	return c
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
		if rows.Kind() != yamldoc.List || scenarioType == FixedSeqLen && (!hasISL || !hasOSL) {
			c.Malformed = true
		}
		for _, node := range rows.Items() {
			row := readRow(c, Scenario{scenarioType, isl, osl}, item, node)
			c.Rows = append(c.Rows, row)
			c.Malformed = c.Malformed || row.malformed
		}
	}
}
