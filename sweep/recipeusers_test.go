package sweep_test

import (
	"strings"
	"testing"

	"github.com/sweeplint/sweeplint/internal/sweeptest"
	"github.com/sweeplint/sweeplint/sweep"
)

func keysUsingRecipe(snapshot *sweep.Snapshot, recipe string) string {
	var keys []string
	for _, row := range snapshot.RowsUsing(recipe) {
		keys = append(keys, row.Config.Key)
	}
	return strings.Join(keys, " ")
}

func TestRowsUsingGivesTheSameBySearchAndByIndex(t *testing.T) {
	snapshot := sweeptest.Repo{sweeptest.MasterPath: sweeptest.AgenticConfig("early", "srt-recipe-dir: one", "srt-recipe: two/r.yaml") +
		sweeptest.AgenticConfig("late", "srt-recipe-dir: one/two", "srt-recipe: r.yaml, eval-srt-recipe: r.yaml") +
		sweeptest.AgenticConfig("whole", "multinode: false", "srt-recipe: "+sweeptest.SingleNodeRecipes+"one/two/r.yaml") +
		sweeptest.AgenticConfig("multi", "multinode: true, srt-recipe-dir: one/two", "srt-recipe: r.yaml") +
		sweeptest.AgenticConfig("elsewhere", "srt-recipe-dir: three", "srt-recipe: r.yaml") +
		sweeptest.AgenticConfig("outside", "multinode: true", "worker: {additional-settings: [CONFIG_FILE=r.yaml]}"),
	}.Load(t)
	// RowsUsing answers the first few calls by a text search, and later calls from an index.
	for round := range 10 {
		for recipe, want := range map[string]string{
			sweeptest.SingleNodeRecipes + "one/two/r.yaml":      "early late whole",
			sweeptest.MultinodeRecipes + "one/two/r.yaml":       "multi",
			sweeptest.SingleNodeRecipes + "one/two/unused.yaml": "",
			"benchmarks/multi_node/llm-d-recipes/r.yaml":        "outside",
		} {
			if got := keysUsingRecipe(snapshot, recipe); got != want {
				t.Errorf("in round %d, %s is used by %q, want %q", round, recipe, got, want)
			}
		}
	}
}

func TestRowsUsingFollowsSymbolicLinks(t *testing.T) {
	for _, link := range []string{"link.yaml", "link.yml"} {
		snapshot := sweeptest.Repo{
			sweeptest.MasterPath: sweeptest.AgenticConfig("direct", "srt-recipe-dir: d", "srt-recipe: r.yaml") +
				sweeptest.AgenticConfig("linked", "srt-recipe-dir: d", "srt-recipe: "+link),
			sweeptest.SingleNodeRecipes + "d/r.yaml":  "{}",
			sweeptest.SingleNodeRecipes + "d/" + link: "-> r.yaml",
		}.Load(t)
		for _, name := range []string{"r.yaml", link} {
			if got := keysUsingRecipe(snapshot, sweeptest.SingleNodeRecipes+"d/"+name); got != "direct linked" {
				t.Errorf("beside %s, %s is used by %q", link, name, got)
			}
		}
	}
}
