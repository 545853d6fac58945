package sweep_test

import (
	"errors"
	"fmt"
	"path"
	"strings"
	"testing"

	"github.com/sweeplint/sweeplint/internal/sweeptest"
	"github.com/sweeplint/sweeplint/sweep"
)

// multinodeRow returns a row at concurrency 8, whose folder d holds the recipe as r.yaml. Its runner's nodes have 8 GPUs.
func multinodeRow(t *testing.T, fields, recipe string) *sweep.Row {
	t.Helper()
	return sweeptest.Repo{
		sweeptest.MasterPath:                    sweeptest.AgenticConfig("a", "multinode: true, runner: big, srt-recipe-dir: d", "conc-list: [8], "+fields),
		"configs/runners.yaml":                  "labels: {big: [big_0]}\nhardware: {big: {gpus-per-node: 8}}\n",
		sweeptest.MultinodeRecipes + "d/r.yaml": recipe,
	}.Load(t).Config("a").Rows[0]
}

func TestDefaultsFollowTheScenarioAndTheCluster(t *testing.T) {
	const runners = `labels: {plain: [p], exporter: [e], port: [o], cluster:p: [p], cluster:e: [e], cluster:o: [o]}
clusters:
  p: {}
  e: {slurm: {srt-slurm: {extra: {default_gpu_exporter: x}}}}
  o: {slurm: {srt-slurm: {power-exporter-port: 9400}}}
`
	const single, multi = "srt-recipe-dir: d, runner: ", "srt-recipe-dir: d, multinode: true, runner: "
	for _, c := range []struct{ config, scenario, row, want string }{
		{single + "plain", "fixed-seq-len", "", "fixed-sequence-single telemetry-native"},
		{single + "port", "agentic-coding", "", "agentic telemetry-native"},
		{single + "plain", "video-generation", "", ""},
		{"runner: plain", "agentic-coding", "", ""},
		{multi + "plain", "fixed-seq-len", "", "fixed-sequence-multi"},
		{multi + "port", "agentic-coding", "", "agentic"},
		{multi + "exporter", "agentic-coding", "", "agentic telemetry-native"},
		{multi + "plain", "agentic-coding", "power: true", "agentic telemetry-native"},
		{multi + "port", "agentic-coding", "power: true", "agentic telemetry-dcgm"},
	} {
		row := sweeptest.Repo{
			sweeptest.MasterPath:   fmt.Sprintf("a: {%s, scenarios: {%s: [{search-space: [{srt-recipe: r.yaml, %s}]}]}}\n", c.config, c.scenario, c.row),
			"configs/runners.yaml": runners,
		}.Load(t).Config("a").Rows[0]
		var got []string
		for _, name := range row.DefaultsPaths(row.Recipes[0]) {
			got = append(got, strings.TrimSuffix(path.Base(name), ".yaml"))
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("%+v: got %q", c, got)
		}
	}
}

func TestLaterDefaultsLieOverEarlierOnes(t *testing.T) {
	b := sweeptest.Repo{
		sweeptest.MasterPath:                        sweeptest.AgenticConfig("a", "srt-recipe-dir: d", "conc-list: [8], srt-recipe: r.yaml"),
		"configs/srt-recipes/agentic.yaml":          "{a: 1, b: 1, c: 1, d: 1, e: 1}",
		"configs/srt-recipes/telemetry-native.yaml": "{b: 2, c: null, d: 2}",
		sweeptest.SingleNodeRecipes + "d/r.yaml":    "{d: 3, e: null}",
	}.Load(t).Config("a").Bindings()[0]
	got := b.Recipe.Node().Canonical()
	want := sweeptest.PlainRecipe(t, "{a: 1, b: 2, c: null, d: 3, e: null}").Node().Canonical()
	if got != want {
		t.Errorf("the recipe is %s, want %s", got, want)
	}
}

func TestBrokenDefaultsBindNothing(t *testing.T) {
	if b := sweeptest.SingleNodeRow(t, "vllm", "tp: 1", "{}", "a: [").Bindings()[0]; !errors.Is(b.Err, sweep.ErrBrokenDefaults) {
		t.Errorf("the error is %v", b.Err)
	}
}

func TestWhereRecipeReferencesLead(t *testing.T) {
	setting := func(text string) string { return "worker: {additional-settings: [OTHER=a/b.yaml, '" + text + "']}" }
	for _, c := range []struct{ config, row, path, selector, kind string }{
		{"srt-recipe-dir: d", "srt-recipe: 'r.yaml:base'", sweeptest.SingleNodeRecipes + "d/r.yaml", "base", "fragment"},
		{"srt-recipe-dir: d, multinode: true", "eval-srt-recipe: r.yaml", sweeptest.MultinodeRecipes + "d/r.yaml", "", "fragment eval"},
		{"srt-recipe-dir: d", "srt-recipe: /r.yaml", "", "", "fragment"},
		{"multinode: true", "srt-recipe: x/r.yaml", "x/r.yaml", "", ""},
		{"multinode: true", "srt-recipe: ../r.yaml", "", "", ""},
		{"srt-recipe-dir: d", setting("CONFIG_FILE=recipes/x/r.yaml:override_a"), sweeptest.MultinodeRecipes + "x/r.yaml", "override_a", "setting"},
		{"multinode: true", setting("EVAL_CONFIG_FILE=x/r.yaml"), "x/r.yaml", "", "setting eval"},
		{"multinode: true", setting("CONFIG_FILE=r.yaml"), "benchmarks/multi_node/llm-d-recipes/r.yaml", "", "setting"},
	} {
		refs := sweeptest.Repo{sweeptest.MasterPath: sweeptest.AgenticConfig("a", c.config, c.row)}.Load(t).Config("a").Rows[0].Recipes
		if len(refs) != 1 {
			t.Fatalf("%s has %d references", c.row, len(refs))
		}
		ref := refs[0]
		if ref.Path != c.path || ref.Selector != c.selector || ref.IsFragment() != strings.Contains(c.kind, "fragment") ||
			ref.IsSetting() != strings.Contains(c.kind, "setting") || ref.IsEval() != strings.Contains(c.kind, "eval") {
			t.Errorf("%+v: got %+v", c, ref)
		}
	}
}

func TestEvalsGetNoTelemetry(t *testing.T) {
	row := sweeptest.SingleNodeRow(t, "vllm", "tp: 1, eval-srt-recipe: r.yaml", "{}", "")
	got := fmt.Sprint(row.DefaultsPaths(row.Recipes[0]), row.DefaultsPaths(row.Recipes[1]))
	if got != "[configs/srt-recipes/agentic.yaml configs/srt-recipes/telemetry-native.yaml] [configs/srt-recipes/agentic.yaml]" {
		t.Errorf("the benchmark's and the eval's defaults are %s", got)
	}
}
