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

// effectDetails joins the effects' details, and marks the effects that only remove points.
func effectDetails(effects []diff.Effect) string {
	var details []string
	for _, effect := range effects {
		if effect.OnlyDrops {
			effect.Detail += " (drops)"
		}
		details = append(details, effect.Detail)
	}
	return strings.Join(details, "; ")
}

func changeOfRows(t *testing.T, before, after string) *diff.ConfigChange {
	t.Helper()
	return changeOfMaster(t, sweeptest.ConfigWithRows("a", "", before), sweeptest.ConfigWithRows("a", "", after)).Config("a")
}

func TestWhichFieldsChangeWhatRuns(t *testing.T) {
	one := "@" + sweeptest.OldPin
	other := "@" + sweeptest.NewPin
	runners := sweeptest.Repo{"configs/runners.yaml": "labels: {h100: [x], h200: [y], pool: [x, z]}\n"}
	for _, c := range []struct {
		name, before, after string
		runs                bool
	}{
		{"model", "m", "n", true},
		{"model", "m", "", true},
		{"model", "m", "1", false},
		{"precision", "fp8", "fp4", true},
		{"framework", "", "vllm", true},
		{"model-prefix", "m", "n", true},
		{"model-prefix", "", "n", false},
		{"model-prefix", "m", "", false},
		{"model-prefix", "m", "1", false},
		{"image", "x/y:1", "x/y:2", true},
		{"image", "x/y:1", "docker.io/x/y:1", false},
		{"image", "x/y:1", "x/y:1" + one, false},
		{"image", "x/y:1" + one, "x/y:1", true},
		{"image", "x/y:1" + one, "x/y:1" + other, true},
		{"image", "x/y:1" + one, "x/y:2" + one, false},
		{"image", "x/y:1", "x/y:1@sha256:short", true},
		{"image", "x/y:1@sha256:short", "x/y:1", true},
		{"image", "no image", "none either", true},
		{"image", "x/y:1", "1", false},
		{"runner", "h100", "h200", true},
		{"runner", "h100", "cluster:h100-east", false},
		{"runner", "h100", "pool", false},
		{"runner", "", "h100", false},
		{"runner", "h100", "", false},
		{"disagg", "", "true", true},
		{"disagg", "true", "", true},
		{"multinode", "", "true", false},
		{"note", "x", "z", false},
	} {
		side := func(value string) sweeptest.Repo {
			if value != "" {
				value = c.name + ": " + value + "\n"
			}
			return sweeptest.Repo{sweeptest.MasterPath: "a:\n  scenarios: {agentic-coding: [{search-space: [{tp: 8, conc-list: [4]}]}]}\n  " + value}
		}
		change := changeOfFiles(t, runners, side(c.before), side(c.after)).Config("a")
		field := diff.FieldChange{Name: c.name, Old: c.before, New: c.after}
		var want []diff.Effect
		if c.runs {
			want = []diff.Effect{{ScenarioType: sweep.AgenticCoding, Kind: diff.FieldChanged, Detail: field.String(), At: change.New.Node.Get(c.name).Span()}}
			if c.after == "" {
				want[0].At = change.New.KeySpan()
			}
		}
		if !slices.Equal(change.Fields, []diff.FieldChange{field}) || !slices.Equal(change.Effects, want) || len(change.Settings()) > 0 {
			t.Errorf("%s gives the fields %v, the effects %q and the settings %q", field, change.Fields, effectDetails(change.Effects), change.Settings())
		}
	}
}

func TestAnyOnePartMakesAConfigDiffer(t *testing.T) {
	a := &sweep.Config{Key: "a"}
	malformed := &sweep.Config{Key: "a", Malformed: true}
	fields := []diff.FieldChange{{}}
	effects := []diff.Effect{{}}
	for name, change := range map[string]diff.ConfigChange{
		"added":         {New: a},
		"removed":       {Old: a},
		"renamed":       {Old: a, New: &sweep.Config{Key: "b"}},
		"was malformed": {Old: malformed, New: a},
		"is malformed":  {Old: a, New: malformed},
		"a field":       {Old: a, New: a, Fields: fields},
		"metadata":      {Old: a, New: a, RowMetadata: fields},
		"a concurrency": {Old: a, New: a, Concurrencies: []diff.ConcurrencyChange{{}}},
		"an effect":     {Old: a, New: a, Effects: effects},
		"a correction":  {Old: a, New: a, Corrections: effects},
	} {
		if !change.Differs() {
			t.Errorf("%s is no difference", name)
		}
	}
	respelt := changeOfMaster(
		t,
		sweeptest.ConfigWithRows("a", "model: m", "{tp: 8, conc-list: [4, 8]}"),
		sweeptest.ConfigWithRows("a", `model: "m\n", disagg: false`, "{conc-start: 4, conc-end: 8, tp: 8, ep: 1}"),
	)
	if change := respelt.Config("a"); change.Differs() {
		t.Errorf("another spelling differs: %+v", change)
	}
}

func TestOnlyTheFieldsOfAMalformedConfigAreCompared(t *testing.T) {
	change := changeOfMaster(
		t,
		sweeptest.ConfigWithRows("a", "model: m", "{tp: 8, conc-list: [4]}"),
		sweeptest.ConfigWithRows("a", "model: n", "{tp: 8, conc-list: [8], power: true}, x"),
	).Config("a")
	if got := effectDetails(change.Effects); got != "model: m -> n" || len(change.Concurrencies) > 0 {
		t.Errorf("the effects are %q, and the concurrencies %v", got, change.Concurrencies)
	}
}

func TestAllPointsOfANewConfigAreNew(t *testing.T) {
	change := changeOfMaster(t, "{}", sweeptest.ConfigWithRows("a", "", "{tp: 8, conc-list: [4]}")).Config("a")
	want := []diff.Effect{{ScenarioType: sweep.AgenticCoding, Kind: diff.ConfigAdded, Detail: "the config is new", At: change.New.KeySpan()}}
	if got := fmt.Sprint(change.Points); got != "[agentic-coding TP8: none -> 4]" || !slices.Equal(change.Effects, want) {
		t.Errorf("the points are %s, and the effects %q", got, effectDetails(change.Effects))
	}
}

func TestConcurrencyChangesPointAtTheEditedRow(t *testing.T) {
	rows := func(lists ...string) (text string) {
		for _, list := range lists {
			text += "{tp: 8, conc-list: [" + list + "]}, "
		}
		return text
	}
	for _, c := range []struct{ before, after, want string }{
		{rows("4, 8"), rows("8, 16"), "adds [16], drops [4], at [8, 16]"},
		{rows("1", "2"), rows("1", "2, 4"), "adds [4], drops [], at [2, 4]"},
		{rows("1", "2"), rows("1, 4", "2"), "adds [4], drops [], at [1, 4]"},
		{rows("1", "2"), rows("1, 4", "2, 8"), "adds [4 8], drops [], at [1, 4]"},
		{rows("4", "2", "1"), rows("4", "2"), "adds [], drops [1], at [4]"},
		{rows("1") + "{tp: 4, conc-list: [2]}", rows("1"), "adds [], drops [2], at a"},
		{rows("4, 8", "2"), rows("8", "2, 4", "2"), ""},
	} {
		change := changeOfRows(t, c.before, c.after)
		got := ""
		for _, points := range change.Concurrencies {
			got += fmt.Sprintf("adds %v, drops %v, at %s", points.Added(), points.Dropped(), change.SpanOf(points).Text())
		}
		if got != c.want {
			t.Errorf("%s to %s:\n got %s\nwant %s", c.before, c.after, got, c.want)
		}
	}
}

func TestConcurrencyChangesAreSortedByScenario(t *testing.T) {
	config := func(list string) string {
		rows := "search-space: [{tp: 8, conc-list: [" + list + "]}]"
		return "a: {scenarios: {agentic-coding: [{" + rows + "}], fixed-seq-len: [" +
			"{isl: 1024, osl: 8192, " + rows + "}, {isl: 8192, osl: 1024, " + rows + "}, {isl: 1024, osl: 1024, " + rows + "}]}}\n"
	}
	got := effectDetails(changeOfMaster(t, config("4"), config("8")).Config("a").Effects)
	if want := "1k1k TP8: 4 -> 8; 1k8k TP8: 4 -> 8; 8k1k TP8: 4 -> 8; agentic-coding TP8: 4 -> 8"; got != want {
		t.Errorf("got %s\nwant %s", got, want)
	}
}
