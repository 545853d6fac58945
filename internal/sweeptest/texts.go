package sweeptest

import (
	"strings"
)

// The folders of recipes.
const (
	SingleNodeRecipes = "benchmarks/single_node/srt-slurm-recipes/"
	MultinodeRecipes  = "benchmarks/multi_node/srt-slurm-recipes/"
)

// ScriptedFields are the fields of a config that the name of its benchmark script is made from.
const ScriptedFields = "model-prefix: demo, precision: fp8, framework: vllm, runner: h1-east"

// ScriptedConfig returns the text of a config with one row, in a scenario of the given type.
func ScriptedConfig(key, fields, scenario, row string) string {
	return key + ": {" + fields + ", scenarios: {" + scenario + ": [{isl: 1, osl: 1, search-space: [{conc-list: [4], " + row + "}]}]}}\n"
}

// PullRequests is a pull request's link without the number.
const PullRequests = "https://github.com/acme/bench/pull/"

// EntryText returns the text of a changelog entry for a config key and a pull request.
func EntryText(key, number string) string {
	return "- config-keys: [" + key + "]\n  description: [text]\n  pr-link: " + PullRequests + number + "\n"
}

// MasterPath is the path of a test repository's master.
const MasterPath = "configs/a-master.yaml"

// ConfigWithRows returns the text of an agentic config, on one line. The fields may be empty.
func ConfigWithRows(key, fields, rows string) string {
	return key + ": {scenarios: {agentic-coding: [{search-space: [" + rows + "]}]}, " + fields + "}\n"
}

// AgenticConfig returns the text of an agentic config with one row.
func AgenticConfig(key, fields, row string) string {
	return ConfigWithRows(key, fields, "{"+row+"}")
}

// Two different image digests.
var (
	OldPin = "sha256:" + strings.Repeat("1", 64)
	NewPin = "sha256:" + strings.Repeat("2", 64)
)

// RunnersWithClusters is a runners.yaml whose labels reach one or several clusters.
const RunnersWithClusters = `labels:
  cluster:h1-east: [east_0, east_1]
  cluster:h1-west: [west_0]
  cluster:h2-north: [north_0]
  cluster:h3-south: [south_0]
  h1: [east_1, west_0]
  mixed: [east_0, north_0]
  partly: [east_0, south_0]
  own: [east_0]
clusters:
  h1-east: {arch: x86_64, gpus-per-node: 8}
  h1-west: {arch: x86_64, gpus-per-node: 8}
  h2-north: {arch: aarch64, gpus-per-node: 1}
  h3-south: {}
hardware:
  own: {gpus-per-node: 2}
`
