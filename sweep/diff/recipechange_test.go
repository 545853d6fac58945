package diff_test

import (
	"strings"
	"testing"

	"github.com/sweeplint/sweeplint/internal/sweeptest"
)

// fragmentConfig has one multinode row with the given fields, whose recipes lie in d/.
func fragmentConfig(fields string) string {
	return sweeptest.ConfigWithRows("a", "multinode: true, srt-recipe-dir: d", "{conc-list: [4], "+fields+"}")
}

// settingsConfig has one multinode row with the given additional settings.
func settingsConfig(settings string) string {
	return sweeptest.ConfigWithRows("a", "multinode: true", "{conc-list: [4], worker: {tp: 8, additional-settings: ["+settings+"]}}")
}

// recipeEditEffects returns the effects of an edit of the recipe d/r.yaml.
func recipeEditEffects(t *testing.T, folder, master, before, after string) string {
	t.Helper()
	name := folder + "d/r.yaml"
	return effectDetails(changeOfFiles(
		t,
		sweeptest.Repo{sweeptest.MasterPath: master},
		sweeptest.Repo{name: before},
		sweeptest.Repo{name: after},
	).Config("a").Effects)
}

func TestHowRecipeEditsAreDescribed(t *testing.T) {
	master := settingsConfig("CONFIG_FILE=recipes/d/r.yaml")
	for _, c := range []struct{ before, after, want string }{
		{"size: 1", "size: 2", "size: 1 -> 2"},
		{"size: 8", `size: "8"`, `size: 8 -> "8"`},
		{"size: 16", "size: 0x10", ""},
		{"sizes: [1, 2]", "sizes: [1, 3]", "sizes: [1, 2] -> [1, 3]"},
		{"sizes: [1, 2]", "sizes:\n- 1\n- 2", ""},
		{"{gone: 1, kept: 1}", "{kept: 1, new: 1}", "new: none -> 1; gone: 1 -> none"},
		{"{kept: 1, empty: {}}", "kept: 1", ""},
		{"text: short", "text: " + strings.Repeat("x", 41), "text: short -> " + strings.Repeat("x", 40) + "..."},
		{"a: {b: {size: 1}}", "a: {b: {size: 2}}", "b.size: 1 -> 2"},
		{"a: {max-size: 1, SIZE: 1}", "a: {max-size: 2, SIZE: 2}", "max-size: 1 -> 2; SIZE: 1 -> 2"},
		{"roles: {prefill: {args: {size: 1}}}", "roles: {prefill: {args: {size: 2}}}", "prefill.size: 1 -> 2"},
		{"backend: {decode_environment: {SIZE: 1}}", "backend: {decode_environment: {SIZE: 2}}", "decode.SIZE: 1 -> 2"},
		{"{name: a, identity: {model: a}}", "{name: b, identity: {model: b}}", ""},
		{"model: {container: 'x/y:1'}", "model: {container: 'docker.io/x/y:1'}", ""},
		{"model: {container: 'x/y:1'}", "model: {container: 'x/y:2'}", "model.container: x/y:1 -> x/y:2"},
		{"model: {path: x/y}", "model: {path: docker.io/x/y}", "model.path: x/y -> docker.io/x/y"},
		{"benchmark: {concurrencies: 4}", "benchmark: {concurrencies: 8}", "benchmark.concurrencies: 4 -> 8"},
		{"size: 1", "size: b: c", ""},
		{"size: b: c", "size: 1", ""},
	} {
		if got := strings.ReplaceAll(recipeEditEffects(t, sweeptest.MultinodeRecipes, master, c.before, c.after), "recipe r.yaml ", ""); got != c.want {
			t.Errorf("%s to %s:\n got %s\nwant %s", c.before, c.after, got, c.want)
		}
	}
}

func TestValuesThatTheRowOverwritesDoNotCount(t *testing.T) {
	const recipe = "{roles: {agg: {nodes: N, workers: N, gpus: N, args: {gpus: N}}}, other: {agg: {gpus: N}}}"
	const rest = "args.gpus: 1 -> 2; agg.gpus: 1 -> 2"
	const all = "agg.nodes: 1 -> 2; agg.workers: 1 -> 2; agg.gpus: 1 -> 2; args.gpus: 1 -> 2"
	for _, c := range []struct{ name, master, want string }{
		{"the row gives the GPUs", fragmentConfig("srt-recipe: r.yaml, worker: {tp: 1, gpus-per-worker: 1}"), "agg.nodes: 1 -> 2; " + rest},
		{"the row does not", fragmentConfig("srt-recipe: r.yaml, worker: {tp: 1}"), all},
		{"the recipe is complete", strings.Replace(settingsConfig("CONFIG_FILE=recipes/d/r.yaml"), "tp: 8", "tp: 8, gpus-per-worker: 8", 1), all},
	} {
		got := recipeEditEffects(t, sweeptest.MultinodeRecipes, c.master, strings.ReplaceAll(recipe, "N", "1"), strings.ReplaceAll(recipe, "N", "2"))
		got = strings.ReplaceAll(got, "recipe r.yaml ", "")
		if got != c.want {
			t.Errorf("%s:\n got %s\nwant %s", c.name, got, c.want)
		}
	}
	single := sweeptest.ConfigWithRows("a", "srt-recipe-dir: d", "{tp: 1, conc-list: [4], srt-recipe: r.yaml}")
	got := recipeEditEffects(t, sweeptest.SingleNodeRecipes, single, "{roles: {agg: {args: {}}}}",
		"{roles: {agg: {args: {}, nodes: 1}}, benchmark: {env: {CONC: 4, KV_OFFLOADING: none, OTHER: 1}}}")
	if want := "recipe r.yaml OTHER: none -> 1"; got != want {
		t.Errorf("on a single node:\n got %s\nwant %s", got, want)
	}
}

func TestARecipesConcurrenciesFollowTheRows(t *testing.T) {
	side := func(concurrencies string) sweeptest.Repo {
		return sweeptest.Repo{
			sweeptest.MasterPath:                    strings.Replace(settingsConfig("CONFIG_FILE=recipes/d/r.yaml"), "[4]", concurrencies, 1),
			sweeptest.MultinodeRecipes + "d/r.yaml": "benchmark: {concurrencies: " + concurrencies + "}",
		}
	}
	if got := effectDetails(changeOfFiles(t, nil, side("[4]"), side("[4, 8]")).Config("a").Effects); got != "agentic-coding 1x TP8: 4 -> [4, 8]" {
		t.Errorf("got %s", got)
	}
}

func TestVariantsOfOneReferenceArePaired(t *testing.T) {
	// In these cases, each word gives a variant's name and size.
	recipe := func(variants string) string {
		text := "base: {}\n"
		for word := range strings.FieldsSeq(variants) {
			text += "override_" + word[:1] + ": {size: " + word[1:] + "}\n"
		}
		return text
	}
	for _, c := range []struct{ name, before, after, want string }{
		{"one is added", "a1", "a1 b2", ""},
		{"one is removed", "a1 b2", "b2", ""},
		{"one is renamed", "a1", "b1", ""},
		{"two trade names", "a1 b2", "a2 b1", ""},
		{"the first is edited", "a1 b2", "a3 b2", "size: 1 -> 3"},
		{"the second is edited", "a1 b2", "a1 b3", "size: 2 -> 3"},
		{"a renamed one does not hide an edit", "a1 b2 c3", "a2 c4", "size: 3 -> 4"},
		{"none is left as it was", "a1 b2", "c3 d4", "size: 1 -> 3; size: 1 -> 4"},
	} {
		got := recipeEditEffects(t, sweeptest.MultinodeRecipes, settingsConfig("CONFIG_FILE=recipes/d/r.yaml"), recipe(c.before), recipe(c.after))
		got = strings.ReplaceAll(got, "recipe r.yaml ", "")
		if got != c.want {
			t.Errorf("%s:\n got %s\nwant %s", c.name, got, c.want)
		}
	}
}

func TestAnotherReferenceCountsByWhatItRuns(t *testing.T) {
	recipes := sweeptest.Repo{
		sweeptest.MultinodeRecipes + "d/one.yaml":  "size: 1",
		sweeptest.MultinodeRecipes + "d/copy.yaml": "size: 1",
		sweeptest.MultinodeRecipes + "d/two.yaml":  "size: 2",
		sweeptest.MultinodeRecipes + "e/one.yaml":  "size: 2",
		sweeptest.MultinodeRecipes + "d/both.yaml": "base: {}\noverride_a: {size: 1}\noverride_b: {size: 2}\n",
	}
	setting := func(name string) string { return settingsConfig("CONFIG_FILE=" + name) }
	fragment := func(fields string) string { return fragmentConfig("worker: {tp: 8}, srt-recipe: " + fields) }
	for _, c := range []struct{ name, before, after, want string }{
		{"a copy", fragment("one.yaml"), fragment("copy.yaml"), ""},
		{"other content", fragment("one.yaml"), fragment("two.yaml"), "recipe: one.yaml -> two.yaml"},
		{"another variant", fragment("'both.yaml:override_a'"), fragment("'both.yaml:override_b'"), "recipe both.yaml size: 1 -> 2"},
		{"a missing variant", fragment("'both.yaml:override_a'"), fragment("'both.yaml:override_c'"), "recipe: both.yaml:override_a -> both.yaml:override_c"},
		{"to a missing file", setting("recipes/d/one.yaml"), setting("recipes/d/none.yaml"), "recipe: one.yaml -> none.yaml"},
		{"from a missing file", setting("recipes/d/none.yaml"), setting("recipes/d/one.yaml"), "recipe: none.yaml -> one.yaml"},
		{"outside the project", setting("/x/a.yaml"), setting("/x/b.yaml"), "recipe: a.yaml -> b.yaml"},
		{"another spelling of a missing file", fragment("none.yaml"), fragment("./none.yaml"), ""},
		{"another folder", fragment("one.yaml"), strings.Replace(fragment("one.yaml"), "dir: d", "dir: e", 1), "recipe: " + sweeptest.MultinodeRecipes + "d/one.yaml -> " + sweeptest.MultinodeRecipes + "e/one.yaml"},
		{"the move to srt-recipe-dir", setting("recipes/d/one.yaml"), fragment("two.yaml"), ""},
		{"evals get their own", fragment("one.yaml"), fragment("one.yaml, eval-srt-recipe: two.yaml"), "eval recipe: one.yaml -> two.yaml"},
		{"evals lose their own", fragment("one.yaml, eval-srt-recipe: two.yaml"), fragment("one.yaml"), "eval recipe: two.yaml -> one.yaml"},
		{"evals get a copy", fragment("one.yaml"), fragment("one.yaml, eval-srt-recipe: copy.yaml"), ""},
		{"the benchmark's change goes first", fragment("one.yaml, eval-srt-recipe: one.yaml"), fragment("two.yaml, eval-srt-recipe: two.yaml"), "recipe: one.yaml -> two.yaml"},
	} {
		change := changeOfFiles(t, recipes, sweeptest.Repo{sweeptest.MasterPath: c.before}, sweeptest.Repo{sweeptest.MasterPath: c.after})
		if got := effectDetails(change.Config("a").Effects); got != c.want {
			t.Errorf("%s:\n got %s\nwant %s", c.name, got, c.want)
		}
	}
}

func TestAnEditIsBlamedOnTheRecipeOrTheDefaults(t *testing.T) {
	master := sweeptest.Repo{"e2e/" + sweeptest.MasterPath: fragmentConfig("worker: {tp: 8}, srt-recipe: r.yaml")}
	side := func(recipe, defaults string) sweeptest.Repo {
		return sweeptest.Repo{
			"e2e/" + sweeptest.MultinodeRecipes + "d/r.yaml": "{" + recipe + "}",
			"e2e/configs/srt-recipes/agentic.yaml":           "{" + defaults + "}",
		}
	}
	for _, c := range []struct {
		before, after sweeptest.Repo
		want          string
	}{
		{side("size: 1", ""), side("size: 2", ""), "recipe r.yaml size: 1 -> 2"},
		{side("", "size: 1"), side("", "size: 2"), "defaults agentic.yaml size: 1 -> 2"},
		{side("", "size: 1"), side("", ""), "defaults agentic.yaml size: 1 -> none"},
		{side("", ""), side("", "size: 2"), "defaults agentic.yaml size: none -> 2"},
		{side("", "size: 1"), side("size: 2", "size: 1"), "recipe r.yaml size: 1 -> 2"},
		{side("size: 1", "size: 2"), side("", "size: 2"), "recipe r.yaml size: 1 -> 2"},
		{side("size: 1", "size: 2"), side("size: 1", "size: 3"), ""},
	} {
		if got := effectDetails(changeOfFiles(t, master, c.before, c.after).Config("a").Effects); got != c.want {
			t.Errorf("%v to %v:\n got %s\nwant %s", c.before, c.after, got, c.want)
		}
	}
}

func TestDefaultsOfOtherRowsTouchNoConfig(t *testing.T) {
	const defaults = "configs/srt-recipes/fixed-sequence-multi.yaml"
	shared := sweeptest.Repo{sweeptest.MasterPath: fragmentConfig("worker: {tp: 8}, srt-recipe: r.yaml"), sweeptest.MultinodeRecipes + "d/r.yaml": "{}"}
	if touched := changeOfFiles(t, shared, sweeptest.Repo{defaults: "size: 1"}, sweeptest.Repo{defaults: "size: 2"}).Configs(); len(touched) > 0 {
		t.Errorf("%s is touched", touched[0].Key())
	}
}
