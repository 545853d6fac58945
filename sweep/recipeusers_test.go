package sweep_test

import (
	"strings"
	"testing"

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
	snapshot := testRepo{masterPath: agenticConfig("early", "srt-recipe-dir: one", "srt-recipe: two/r.yaml") +
		agenticConfig("late", "srt-recipe-dir: one/two", "srt-recipe: r.yaml, eval-srt-recipe: r.yaml") +
		agenticConfig("whole", "multinode: false", "srt-recipe: "+singleNodeRecipes+"one/two/r.yaml") +
		agenticConfig("multi", "multinode: true, srt-recipe-dir: one/two", "srt-recipe: r.yaml") +
		agenticConfig("elsewhere", "srt-recipe-dir: three", "srt-recipe: r.yaml") +
		agenticConfig("outside", "multinode: true", "worker: {additional-settings: [CONFIG_FILE=r.yaml]}"),
	}.load(t)
	// The first few questions are answered by a search, and the later ones from an index.
	for round := range 10 {
		for recipe, want := range map[string]string{
			singleNodeRecipes + "one/two/r.yaml":         "early late whole",
			multinodeRecipes + "one/two/r.yaml":          "multi",
			singleNodeRecipes + "one/two/unused.yaml":    "",
			"benchmarks/multi_node/llm-d-recipes/r.yaml": "outside",
		} {
			if got := keysUsingRecipe(snapshot, recipe); got != want {
				t.Errorf("in round %d, %s is used by %q, want %q", round, recipe, got, want)
			}
		}
	}
}

func TestRowsUsingFollowsSymbolicLinks(t *testing.T) {
	for _, link := range []string{"link.yaml", "link.yml"} {
		snapshot := testRepo{
			masterPath:                      agenticConfig("direct", "srt-recipe-dir: d", "srt-recipe: r.yaml") + agenticConfig("linked", "srt-recipe-dir: d", "srt-recipe: "+link),
			singleNodeRecipes + "d/r.yaml":  "{}",
			singleNodeRecipes + "d/" + link: "-> r.yaml",
		}.load(t)
		for _, name := range []string{"r.yaml", link} {
			if got := keysUsingRecipe(snapshot, singleNodeRecipes+"d/"+name); got != "direct linked" {
				t.Errorf("beside %s, %s is used by %q", link, name, got)
			}
		}
	}
}
