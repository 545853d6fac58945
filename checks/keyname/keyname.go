// Package keyname implements the key-name rule.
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

// Rule reports a config's key that contradicts the config's model, precision, hardware, engine or speculative decoding.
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
			pass.Report(lint.Problem{
				At:      config.KeySpan(),
				Related: related.Span(),
				Key:     config.Key,
				Message: config.Key + message,
				Help:    help,
			})
		}
		prefix := config.ModelPrefix.Value + "-" + config.Precision.Value + "-"
		rest, starts := strings.CutPrefix(config.Key, prefix)
		if config.ModelPrefix.Value != "" && config.Precision.Value != "" && !starts {
			report(sweep.Text{}, fmt.Sprintf(" does not start with %s, its model-prefix and precision%smodel", prefix, misfiled),
				"rename the key, or correct model-prefix or precision")
		}
		words := strings.Split(rest, "-")
		if named := otherHardware(view.Snapshot.Runners(), config, words); named != "" {
			report(config.Runner, fmt.Sprintf(" names %s, but runs on %s%sGPU", named, config.Runner.Value, misfiled),
				"rename the key, or correct runner")
		}
		if named := otherEngine(config, words); named != "" {
			report(config.Framework, fmt.Sprintf(" names %s, but its framework is %s%sengine", named, config.Framework.Value, misfiled),
				"rename the key, or correct framework")
		}
		speculates := slices.ContainsFunc(config.Rows, func(row *sweep.Row) bool { return row.Field("spec-decoding") != "" })
		knownNotToSpeculate := !speculates && !config.Malformed && len(config.Rows) > 0
		if named := speculationMethod(words); named != "" && knownNotToSpeculate {
			report(sweep.Text{}, fmt.Sprintf(" says %s, but none of its rows sets spec-decoding, so its results would be published as not speculating",
				named),
				"set spec-decoding on its rows, or rename the key")
		}
	}
}

// otherHardware returns a word of a config's key that names hardware, unless some word names the runner's hardware. A word
// names hardware if a label in runners.yaml starts with the word, or if the word comes first and differs from the runner's
// hardware only in digits.
func otherHardware(runners *sweep.Runners, config *sweep.Config, words []string) string {
	own := sweep.Hardware(config.Runner.Value)
	if maskDigits(own) == own || slices.ContainsFunc(words, func(word string) bool { return strings.HasPrefix(word, own) }) {
		return ""
	}
	for i, word := range words {
		namesWord := func(label string) bool { return sweep.Hardware(label) == word }
		hasDigit := maskDigits(word) != word
		isLabelled := hasDigit && runners != nil && slices.ContainsFunc(runners.Labels, namesWord)
		resemblesOwn := i == 0 && maskDigits(word) == maskDigits(own)
		if isLabelled || resemblesOwn {
			return word
		}
	}
	return ""
}

// maskDigits replaces each digit with #, so that b200 and b300 are equal.
func maskDigits(word string) string {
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

// speculationMethod returns a word of a config's key such as mtp or eagle3, unless the word is negated, as in no-mtp,
// mtp-off or mtp0.
func speculationMethod(words []string) string {
	for i, word := range words {
		followsNo := i > 0 && slices.Contains([]string{"no", "non", "without"}, words[i-1])
		precedesOff := i+1 < len(words) && words[i+1] == "off"
		negated := followsNo || precedesOff || strings.HasSuffix(word, "p0")
		if slices.Contains(srt.SpeculationMethods(), strings.TrimRight(word, "0123456789")) && !negated {
			return word
		}
	}
	return ""
}
