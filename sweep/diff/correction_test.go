package diff_test

import (
	"strings"
	"testing"

	"github.com/sweeplint/sweeplint/internal/sweeptest"
)

// checkCorrection expects an edit to produce exactly the given corrections. If no corrections are given, it expects the edit to have effects.
func checkCorrection(t *testing.T, name string, shared, before, after sweeptest.Repo, want string) {
	t.Helper()
	change := changeOfFiles(t, shared, before, after).Config("a")
	if got := effectDetails(change.Corrections); got != want || (len(change.Effects) == 0) != (want != "") {
		t.Errorf("%s: the corrections are %q and the effects %q, want the corrections %q", name, got, effectDetails(change.Effects), want)
	}
}

func TestLabelsAreCorrectedToWhatTheRecipeDoes(t *testing.T) {
	agg := func(args string) string { return "engine: sglang\nroles: {agg: {args: {tp-size: 8, " + args + "}}}\n" }
	worker := func(fields string) string { return "worker: {tp: 8, " + fields + "}" }
	disagg := "engine: sglang\nroles: {prefill: {args: {tp-size: 8, ep-size: 4}}, decode: {args: {tp-size: 8, ep-size: 8}}}\n"
	pair := func(prefill, decode string) string {
		return "prefill: {tp: 8, ep: " + prefill + "}, decode: {tp: 8, ep: " + decode + "}"
	}
	plain := worker("")
	offloading := worker("") + ", kv-offloading: dram"
	hicache := agg("enable-hierarchical-cache: true")
	backend := func(fields string) string { return offloading + ", kv-offload-backend: {" + fields + "}" }
	for _, c := range []struct{ name, recipe, before, after, want string }{
		{"ep", agg("ep-size: 8"), plain, worker("ep: 8"), "worker.ep: none -> 8"},
		{"a wrong ep", agg("ep-size: 4"), plain, worker("ep: 8"), ""},
		{"dcp-size", agg("dcp-size: 2"), plain, worker("dcp-size: 2"), "worker.dcp-size: none -> 2"},
		{"a wrong dcp-size", agg(""), plain, worker("dcp-size: 2"), ""},
		{"dp-attn", agg("dp-size: 8, enable-dp-attention: true"), plain, worker("dp-attn: true"), "worker.dp-attn: none -> true"},
		{"a wrong dp-attn", agg(""), plain, worker("dp-attn: true"), ""},
		{"no dp-attn on one GPU", "engine: sglang\nroles: {agg: {args: {tp-size: 1}}}", "worker: {tp: 1, dp-attn: true}", "worker: {tp: 1}", "worker.dp-attn: true -> none"},
		{"no dp-attn, for an unknown engine", "engine: other\nroles: {agg: {args: {}}}", worker("dp-attn: true"), plain, ""},
		{"with another edit", agg("ep-size: 8"), plain, worker("ep: 8") + ", power: true", ""},
		{"the prefill role", disagg, pair("1", "8"), pair("4", "8"), "prefill.ep: none -> 4"},
		{"the decode role", disagg, pair("4", "1"), pair("4", "8"), "decode.ep: none -> 8"},
		{"the other role's value", disagg, pair("4", "1"), pair("4", "4"), ""},
		{"a role that the recipe lacks", disagg, plain, worker("ep: 4"), ""},
		{"aggregated workers written as prefill", agg("ep-size: 8"), "prefill: {tp: 8}", "prefill: {tp: 8, ep: 8}", "prefill.ep: none -> 8"},

		{"offloading", hicache, plain, offloading, "kv-offloading: none -> dram"},
		{"no offloading", agg(""), offloading, plain, "kv-offloading: dram -> none"},
		{"offloading that the recipe lacks", agg(""), plain, offloading, ""},
		{"a recipe without roles", "engine: sglang", offloading, plain, ""},
		{"a recipe that takes values from the row", hicache + "size: '@dram.total'", plain, offloading, ""},
		{"offloading goes before its backend", hicache, plain, backend("name: HiCache"), "kv-offloading: none -> dram; kv-offload-backend.name: none -> HiCache"},
		{"a backend that the recipe lacks", hicache, backend("name: hicache"), backend("name: lmcache"), ""},
		{"a version", hicache, backend("version: v1"), backend("version: v2"), "kv-offload-backend.version: v1 -> v2"},
		{"a version that a script installs", hicache + "setup_script: s.sh", backend("version: v1"), backend("version: v2"), ""},
		{"a first version beside a script", hicache + "setup_script: s.sh", offloading, backend("version: v2"), "kv-offload-backend.version: none -> v2"},
	} {
		side := func(fields string) sweeptest.Repo {
			return sweeptest.Repo{sweeptest.MasterPath: fragmentConfig("srt-recipe: r.yaml, " + fields)}
		}
		checkCorrection(t, c.name, sweeptest.Repo{sweeptest.MultinodeRecipes + "d/r.yaml": c.recipe}, side(c.before), side(c.after), c.want)
	}
}

func TestACorrectionNeedsTheSameMultinodeRecipeOnBothSides(t *testing.T) {
	const recipe, corrected = "engine: sglang\nroles: {agg: {args: {tp-size: 8, ep-size: 8}}}\n", "worker.ep: none -> 8"
	shared := sweeptest.Repo{
		sweeptest.MultinodeRecipes + "d/r.yaml":      recipe,
		sweeptest.MultinodeRecipes + "d/other.yaml":  recipe + "size: 1\n",
		sweeptest.MultinodeRecipes + "d/broken.yaml": "a: b: c",
	}
	fragment := func(fields string) string { return fragmentConfig("worker: {tp: 8}, srt-recipe: " + fields) }
	setting := settingsConfig("CONFIG_FILE=recipes/d/r.yaml")
	single := strings.Replace(setting, "multinode: true", "", 1)
	for _, c := range []struct{ name, before, after, want string }{
		{"a complete recipe", setting, setting, corrected},
		{"evals have a broken recipe", fragment("r.yaml, eval-srt-recipe: broken.yaml"), fragment("r.yaml, eval-srt-recipe: broken.yaml"), corrected},
		{"it was on a single node", single, setting, ""},
		{"it is on a single node", setting, single, ""},
		{"no recipe", settingsConfig(""), settingsConfig(""), ""},
		{"another recipe", fragment("other.yaml"), fragment("r.yaml"), ""},
		{"the move to srt-recipe-dir", setting, fragment("r.yaml"), ""},
	} {
		after := strings.Replace(c.after, "tp: 8", "tp: 8, ep: 8", 1)
		checkCorrection(t, c.name, shared, sweeptest.Repo{sweeptest.MasterPath: c.before}, sweeptest.Repo{sweeptest.MasterPath: after}, c.want)
	}
	checkCorrection(t, "the recipe did not parse", shared,
		sweeptest.Repo{sweeptest.MasterPath: setting, sweeptest.MultinodeRecipes + "d/r.yaml": "a: b: c"},
		sweeptest.Repo{sweeptest.MasterPath: strings.Replace(setting, "tp: 8", "tp: 8, ep: 8", 1)},
		"")
}
