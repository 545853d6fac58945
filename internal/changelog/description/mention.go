// Package description reads what a changelog description says about concurrencies and images.
//
// Descriptions are free text in English or Chinese.
// To avoid false findings, text counts as a claim only if its meaning is clear.
package description

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/sweeplint/sweeplint/internal/support/memo"
	"github.com/sweeplint/sweeplint/sweep/diff"
)

// pattern returns a case-insensitive regular expression that is compiled on first use, since most runs need few of the
// expressions.
func pattern(expression string) func() *regexp.Regexp {
	return memo.Regexp(`(?i)` + expression)
}

var (
	concurrencyWords = pattern(`concurren|conc([^a-z]|s\b|$)|\bc=?\d+\b|\b(re-?)?(sweep|swept)|search[ _-]?space|\b(data)?points?\b|` +
		`\bpareto\b|\bbatch[ -]sizes\b|并发|並發|併發|搜索空间|扫描|[测数][试据]点`)
	topologyWords = pattern(`topolog|\b(d?[te]p|tep|dp|pp|dcp|pcp)[ =:-]?\d|\b(tp|ep|dep|tep|dpa|dp)\b|\dp ?\+? ?\d+d\b|parallel|` +
		`\b(arm|layout|row|lane|tier|scenario)s?\b|拓扑|并行`)
	addsMode  = pattern(`\badd\w* (?:an? |the )?(?:mtp|stp|(?:dis)?agg\w*)\b`)
	dropsMode = pattern(`\b(?:remov|drop)\w* (?:the )?(?:mtp|stp|(?:dis)?agg\w*)\b`)
	// word matches a whole version, model name or setting, so that a number inside is not read as a concurrency.
	word = pattern(`[a-z0-9_]+([./:=#@+-]+[a-z0-9_]+)*`)
)

// MentionsConcurrency reports whether a bullet mentions the concurrency changes in any way:
// by a word, a topology or a changed number.
func MentionsConcurrency(text string, changes []diff.ConcurrencyChange) bool {
	if concurrencyWords().MatchString(text) {
		return true
	}
	numbers := plainNumbers(text)
	return slices.ContainsFunc(changes, func(change diff.ConcurrencyChange) bool {
		if len(change.Old) == 0 || len(change.New) == 0 {
			if topologyWords().MatchString(text) || namesMode(text, change) {
				return true
			}
		}
		return slices.ContainsFunc(changedNumbers(change), func(n int) bool { return numbers[n] })
	})
}

// namesMode reports whether text names the scenario, serving mode or pipeline stages of an added or removed topology.
func namesMode(text string, change diff.ConcurrencyChange) bool {
	if len(change.Old) == 0 && addsMode().MatchString(text) {
		return true
	}
	if len(change.New) == 0 && dropsMode().MatchString(text) {
		return true
	}
	text = strings.ToLower(text)
	names := []string{strings.ToLower(change.Scenario.String())}
	if strings.Contains(change.Topology, "-offload") {
		names = append(names, "offload", "hicache", "lmcache")
	}
	if strings.Contains(change.Topology, "PP") {
		names = append(names, "pipelin", "stages", "流水线")
	}
	text = strings.ReplaceAll(text, "k/", "k") // the scenario 8k1k is also written 8k/1k
	return slices.ContainsFunc(names, func(name string) bool { return strings.Contains(text, name) })
}

// changedNumbers returns the added and removed concurrencies, and the old and new value of each end of the range that moved.
func changedNumbers(change diff.ConcurrencyChange) []int {
	numbers := append(change.Added(), change.Dropped()...)
	if len(change.Old) == 0 || len(change.New) == 0 {
		return numbers
	}
	for _, end := range []func([]int) int{slices.Min[[]int], slices.Max[[]int]} {
		if end(change.Old) != end(change.New) {
			numbers = append(numbers, end(change.Old), end(change.New))
		}
	}
	return numbers
}

var quantityWords = pattern(`^(%|x\b| ?(tokens?|gpus?|nodes?|steps?|[kmg]i?b|ms|s|sec(ond)?s?|min(ute)?s?|hours?|days?|configs?|recipes?|layers?)\b)`)

// plainNumbers returns the numbers in a text that are words of their own, or part of a range or list of numbers.
func plainNumbers(text string) map[int]bool {
	numbers := map[int]bool{}
	for _, at := range word().FindAllStringIndex(text, -1) {
		token := strings.ReplaceAll(text[at[0]:at[1]], "..", "-")
		if strings.Trim(token, "0123456789-/") != "" || strings.HasSuffix(text[:at[0]], "#") || quantityWords().MatchString(text[at[1]:]) {
			continue
		}
		for _, number := range numbersIn(token) {
			numbers[number] = true
		}
	}
	return numbers
}

func numbersIn(text string) []int {
	var numbers []int
	for _, digits := range strings.FieldsFunc(text, func(r rune) bool { return r < '0' || r > '9' }) {
		if number, err := strconv.Atoi(digits); err == nil {
			numbers = append(numbers, number)
		}
	}
	return numbers
}
