package diff_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/sweeplint/sweeplint/internal/sweeptest"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/sweep/diff"
)

func TestEffectsOfRowEdits(t *testing.T) {
	// row returns the text of a row that runs at concurrency 4.
	row := func(fields string) string { return "{conc-list: [4], " + fields + "}, " }
	setting := func(text string) string { return row("worker: {tp: 8, additional-settings: ['" + text + "']}") }
	plain := row("tp: 8")
	power := row("tp: 8, power: true")
	cpuPower := row("tp: 8, cpu-power: true")
	for _, c := range []struct{ name, before, after, want string }{
		{"a setting is said once for all points", "{tp: 8, conc-list: [4, 8]}", "{tp: 8, conc-list: [4, 8], power: true}", "power: none -> true"},
		{"a point is dropped", "{tp: 8, conc-list: [4, 8]}", plain, "TP8: [4, 8] -> 4 (drops)"},
		{"another layout", row("tp: 4"), plain, "TP4 -> TP8 at the same concurrency"},
		{"another mode", plain, row("tp: 8, spec-decoding: mtp"), "spec-decoding: none -> mtp"},
		{"another layout at other concurrencies", "{tp: 4, conc-list: [2]}", plain, "TP4: 2 -> none (drops); TP8: none -> 4"},
		{"another layout beside the old one", plain, plain + row("tp: 4"), "TP4: none -> 4"},
		{"one layout becomes two", plain, row("tp: 2") + row("tp: 4"), "TP4: none -> 4; TP8 -> TP2 at the same concurrency"},
		{"equal layouts pair first", row("tp: 4") + plain, row("tp: 8, spec-decoding: mtp") + row("tp: 2"), "spec-decoding: none -> mtp; TP4 -> TP2 at the same concurrency"},
		{"rows of one point change places", plain + power, power + plain, ""},
		{"the nearest row of the point is compared", power + plain, cpuPower, "cpu-power: none -> true"},
		{"of two as near, the first", power + cpuPower, plain, "power: true -> none"},
		{"one of a point's rows is dropped", plain + power, plain, "rows of TP8 at concurrency 4: 2 -> 1 (drops)"},
		{"a repeated row is dropped", plain + plain, plain, ""},
		{"a row becomes a repeat of another", plain + power, plain + plain, ""},
		{"a field of a newer format appears", plain, row("tp: 8, num-nodes: 1"), ""},
		{"such a field changes", row("tp: 8, num-nodes: 1"), row("tp: 8, num-nodes: 2"), "num-nodes: 1 -> 2"},
		{"an image in a setting is respelt", setting("CONTAINER_IMAGE=x/y:1"), setting("CONTAINER_IMAGE=docker.io/x/y:1"), ""},
		{"an image in a setting changes", setting("CONTAINER_IMAGE=x/y:1"), setting("CONTAINER_IMAGE=x/y:2"), "worker.CONTAINER_IMAGE: x/y:1 -> x/y:2"},
		{"another setting only looks like an image", setting("MODEL=x/y"), setting("MODEL=docker.io/x/y"), "worker.MODEL: x/y -> docker.io/x/y"},
	} {
		if got := strings.ReplaceAll(effectDetails(changeOfRows(t, c.before, c.after).Effects), "agentic-coding ", ""); got != c.want {
			t.Errorf("%s:\n got %s\nwant %s", c.name, got, c.want)
		}
	}
}

func TestRowsOfOtherScenariosDoNotPair(t *testing.T) {
	config := func(isl, tp int) string {
		return fmt.Sprintf("a: {scenarios: {fixed-seq-len: [{isl: %d, osl: 1024, search-space: [{tp: %d, conc-list: [4]}]}]}}\n", isl, tp)
	}
	// A removed scenario cannot be swept, so its removal has no effect.
	if got := effectDetails(changeOfMaster(t, config(1024, 4), config(8192, 8)).Config("a").Effects); got != "8k1k TP8: none -> 4" {
		t.Errorf("got %s", got)
	}
}

func TestASettingStandsAtItsRow(t *testing.T) {
	const edited = "{tp: 8, conc-list: [4, 8], power: true}"
	change := changeOfRows(t, "{tp: 8, conc-list: [4]}", edited)
	if got := change.Settings(); !slices.Equal(got, []string{"power: none -> true"}) {
		t.Fatalf("the settings are %q", got)
	}
	if last := change.Effects[len(change.Effects)-1]; last.Row != change.New.Rows[0] || last.At.Text() != edited {
		t.Errorf("%s stands at %q", last.Detail, last.At.Text())
	}
}

func TestRowMetadataHasNoEffect(t *testing.T) {
	change := changeOfRows(t,
		"{tp: 8, conc-list: [4], router: {name: r, version: v1}}, {tp: 4, conc-list: [4]}",
		"{tp: 8, conc-list: [4], router: {name: r, version: v3}}, {tp: 4, conc-list: [4], router: {name: r, version: v2}}")
	if got := fmt.Sprint(change.RowMetadata); got != "[rows' router.version: v1 -> v2, v3]" || len(change.Effects) > 0 {
		t.Errorf("the metadata is %s, and the effects are %q", got, effectDetails(change.Effects))
	}
}

func TestStatingAFieldOfAnotherFormatChangesNothing(t *testing.T) {
	const worker = "worker: {tp: 8"
	for added, want := range map[string]bool{", gpus-per-worker: 8}": false, "}, num-nodes: 1": false, "}, dram-utilization: 0.5": false, ", pp: 2}": true} {
		config := func(row string) *sweep.Snapshot {
			return sweeptest.LoadMaster(t, sweeptest.ScriptedConfig("a", "multinode: true", sweep.AgenticCoding, row))
		}
		if effects := diff.Compare(config(worker+"}"), config(worker+added), nil).Config("a").Effects; (len(effects) > 0) != want {
			t.Errorf("%s has the effects %v", worker+added, effects)
		}
	}
}
