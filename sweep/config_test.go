package sweep_test

import (
	"fmt"
	"testing"

	"github.com/sweeplint/sweeplint/internal/sweeptest"
	"github.com/sweeplint/sweeplint/sweep"
)

func TestScenarioNames(t *testing.T) {
	for _, c := range []struct {
		isl, osl int
		want     string
	}{
		{0, 0, "kind"}, {8192, 1024, "8k1k"}, {1024, 8192, "1k8k"}, {1024, 0, "1k0k"}, {0, 1024, "0k1k"},
		{1000, 1024, "ISL1000/OSL1024"}, {1024, 1000, "ISL1024/OSL1000"}, {1, 0, "ISL1/OSL0"},
	} {
		if got := (sweep.Scenario{Type: "kind", ISL: c.isl, OSL: c.osl}).String(); got != c.want {
			t.Errorf("%d in and %d out is named %s, want %s", c.isl, c.osl, got, c.want)
		}
	}
}

func TestWhatMakesAConfigMalformed(t *testing.T) {
	const rows = "search-space: [{tp: 8, conc-list: [4]}]"
	const scenarios = "scenarios: {agentic-coding: [{" + rows + "}]}"
	for text, want := range map[string]bool{
		"{" + scenarios + "}": false,
		"{image: i, model: m, precision: p, framework: f, " + scenarios + "}": false,
		"{multinode: true, disagg: null, " + scenarios + "}":                  false,
		"{scenarios: {agentic-coding: null}}":                                 false,
		"{scenarios: {fixed-seq-len: [{isl: 1, osl: 1, " + rows + "}]}}":      false,
		"{seq-len-configs: [{isl: 1, osl: 1, " + rows + "}]}":                 false,

		"text":                                  true,
		"{}":                                    true,
		"{image: [i], " + scenarios + "}":       true,
		"{model: 1, " + scenarios + "}":         true,
		"{precision: null, " + scenarios + "}":  true,
		"{framework: {}, " + scenarios + "}":    true,
		"{multinode: maybe, " + scenarios + "}": true,
		"{disagg: 2, " + scenarios + "}":        true,
		"{scenarios: []}":                       true,
		"{scenarios: {agentic-coding: text}}":   true,
		"{scenarios: {agentic-coding: [{}]}}":   true,

		"{scenarios: {fixed-seq-len: [{isl: 1, " + rows + "}]}}":               true,
		"{scenarios: {fixed-seq-len: [{osl: 1, " + rows + "}]}}":               true,
		"{scenarios: {agentic-coding: [{search-space: [{tp: 8}]}]}}":           true,
		"{scenarios: {agentic-coding: [{search-space: []}]}}":                  false,
		"{scenarios: {agentic-coding: [{search-space: [x]}, {" + rows + "}]}}": true,
	} {
		if got := sweeptest.LoadMaster(t, "a: "+text+"\n").Config("a").Malformed; got != want {
			t.Errorf("%s is malformed: %t", text, got)
		}
	}
}

func TestConfigListsItsScenariosOnce(t *testing.T) {
	config := sweeptest.LoadMaster(t, `a:
  seq-len-configs:
  - {isl: 8192, osl: 1024, search-space: [{tp: 2, conc-list: [1, 2]}, {tp: 4, conc-list: [1]}]}
  scenarios:
    agentic-coding: [{search-space: [{tp: 8, conc-list: [3]}]}]
    fixed-seq-len: [{isl: 1024, osl: 1024, search-space: [{tp: 1, conc-list: [4]}]}]
    video-generation: [{search-space: []}]
`).Config("a")
	if got := fmt.Sprint(config.Scenarios(), config.ScenarioTypes()); got != "[8k1k agentic-coding 1k1k] [fixed-seq-len agentic-coding]" {
		t.Errorf("the scenarios and their types are %s", got)
	}
	const want = "[8k1k TP2 at concurrency 1 8k1k TP2 at concurrency 2 8k1k TP4 at concurrency 1 agentic-coding TP8 at concurrency 3 1k1k TP1 at concurrency 4]"
	if got := fmt.Sprint(config.Points()); got != want {
		t.Errorf("the points are %s", got)
	}
}

func TestTextFieldsHoldOnlyText(t *testing.T) {
	config := sweeptest.LoadMaster(t, "a: {model: m, precision: 8}\n").Config("a")
	if config.Model.Value != "m" || config.Precision.Value != "" || config.Precision.Span().Text() != "8" {
		t.Errorf("the model is %q and the precision %q", config.Model.Value, config.Precision.Value)
	}
}
