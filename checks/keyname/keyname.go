// Package keyname holds the key-name rule.
package keyname

import (
	_ "embed"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/sweeplint/sweeplint/lint"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/sweep/srt"
)

//go:embed doc.md
var doc string

// Rule is key-name.
var Rule = &lint.Rule{
	Name:     "key-name",
	Severity: lint.Warning,
	Kind:     lint.StateRule,
	Doc:      doc,
	Requires: []lint.Requirement{lint.Side},
	Run:      run,
}

const misfiled = ", so its results may be filed under another "

func run(pass *lint.Pass) {
	view := lint.Side.Of(pass)
	for _, config := range view.Configs() {
		report := func(related sweep.Text, message, help string) {
			pass.Report(lint.Problem{At: config.KeySpan(), Related: related.Span(), Key: config.Key, Message: config.Key + message, Help: help})
		}
		prefix := config.ModelPrefix.Value + "-" + config.Precision.Value + "-"
		rest, starts := strings.CutPrefix(config.Key, prefix)
		if config.ModelPrefix.Value != "" && config.Precision.Value != "" && !starts {
			report(sweep.Text{}, fmt.Sprintf(" does not start with %s, its model-prefix and precision%smodel", prefix, misfiled), "rename the key, or correct model-prefix or precision")
		}
		words := strings.Split(rest, "-")
		if named := otherHardware(view.Snapshot.Runners(), config, words); named != "" {
			report(config.Runner, fmt.Sprintf(" names %s, but runs on %s%sGPU", named, config.Runner.Value, misfiled), "rename the key, or correct runner")
		}
		if named := otherEngine(config, words); named != "" {
			report(config.Framework, fmt.Sprintf(" names %s, but its framework is %s%sengine", named, config.Framework.Value, misfiled), "rename the key, or correct framework")
		}
		speculates := slices.ContainsFunc(config.Rows, func(row *sweep.Row) bool { return row.Field("spec-decoding") != "" })
		if named := speculationMethod(words); named != "" && !speculates && !config.Malformed && len(config.Rows) > 0 {
			report(sweep.Text{}, fmt.Sprintf(" says %s, but none of its rows sets spec-decoding, so its results would be published as not speculating", named), "set spec-decoding on its rows, or rename the key")
		}
	}
}

// otherHardware returns a word that names hardware, unless one names the runner's. Hardware is what
// runners.yaml's labels start with, or a word in its usual place that differs from the runner's only in its digits.
func otherHardware(runners *sweep.Runners, config *sweep.Config, words []string) string {
	own := sweep.Hardware(config.Runner.Value)
	if shape(own) == own || slices.ContainsFunc(words, func(word string) bool { return strings.HasPrefix(word, own) }) {
		return ""
	}
	for i, word := range words {
		labelled := runners != nil && slices.ContainsFunc(runners.Labels, func(label string) bool { return sweep.Hardware(label) == word })
		if labelled && shape(word) != word || i == 0 && shape(word) == shape(own) {
			return word
		}
	}
	return ""
}

// shape replaces each digit with #, so that b200 and b300 are equal.
func shape(word string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsDigit(r) {
			return '#'
		}
		return r
	}, word)
}

func otherEngine(config *sweep.Config, words []string) (named string) {
	own := srt.EngineOf(config.Framework.Value)
	for _, word := range words {
		switch engine := srt.EngineOf(word); {
		case own == "" || engine == own:
			return ""
		case engine != "":
			named = word
		}
	}
	return named
}

// speculationMethod returns a word such as mtp or eagle3 that no word before it denies.
func speculationMethod(words []string) string {
	for i, word := range words {
		denied := i > 0 && slices.Contains([]string{"no", "non", "without"}, words[i-1]) || i+1 < len(words) && words[i+1] == "off"
		if slices.Contains(srt.SpeculationMethods(), strings.TrimRight(word, "0123456789")) && !denied && !strings.HasSuffix(word, "p0") {
			return word
		}
	}
	return ""
}
