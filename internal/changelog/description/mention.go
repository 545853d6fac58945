// Package description reads what a changelog description says about concurrencies and images.
//
// Descriptions are free text in English or Chinese, so everything here prefers
// silence to a false alarm: text counts as a claim only if it plainly is one.
package description

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/sweeplint/sweeplint/sweep/diff"
)

// pattern compiles on first use, since most runs need few of the expressions.
func pattern(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?i)` + expression) })
}

var (
	concurrencyWords = pattern(`concurren|conc([^a-z]|s\b|$)|\bc=?\d+\b|\b(re-?)?(sweep|swept)|search[ _-]?space|\b(data)?points?\b|\bpareto\b|\bbatch[ -]sizes\b|并发|並發|併發|搜索空间|扫描|[测数][试据]点`)
	topologyWords    = pattern(`topolog|\b(d?[te]p|tep|dp|pp|dcp|pcp)[ =:-]?\d|\b(tp|ep|dep|tep|dpa|dp)\b|\dp ?\+? ?\d+d\b|parallel|\b(arm|layout|row|lane|tier|scenario)s?\b|拓扑|并行`)
	addsMode         = pattern(`\badd\w* (?:an? |the )?(?:mtp|stp|(?:dis)?agg\w*)\b`)
	dropsMode        = pattern(`\b(?:remov|drop)\w* (?:the )?(?:mtp|stp|(?:dis)?agg\w*)\b`)
	// A number that is part of a version, a model's name or a setting is no concurrency.
	word = pattern(`[a-z0-9_]+([./:=#@+-]+[a-z0-9_]+)*`)
)

// MentionsConcurrency reports whether text says anything that tells a reader of the changes.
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

// namesMode reports whether text names the scenario, serving mode or pipeline stages of a topology that comes or goes.
func namesMode(text string, change diff.ConcurrencyChange) bool {
	if len(change.Old) == 0 && addsMode().MatchString(text) || len(change.New) == 0 && dropsMode().MatchString(text) {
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
	return slices.ContainsFunc(names, func(name string) bool { return strings.Contains(strings.ReplaceAll(text, "k/", "k"), name) })
}

// changedNumbers are the concurrencies that came or went, and the ends of a range that moved.
func changedNumbers(change diff.ConcurrencyChange) []int {
	numbers := append(change.Added(), change.Dropped()...)
	if before, after := change.Old, change.New; len(before) > 0 && len(after) > 0 {
		if before[0] != after[0] {
			numbers = append(numbers, before[0], after[0])
		}
		if last, now := before[len(before)-1], after[len(after)-1]; last != now {
			numbers = append(numbers, last, now)
		}
	}
	return numbers
}

var quantityWords = pattern(`^(%|x\b| ?(tokens?|gpus?|nodes?|steps?|[kmg]i?b|ms|s|sec(ond)?s?|min(ute)?s?|hours?|days?|configs?|recipes?|layers?)\b)`)

// plainNumbers returns the numbers that stand alone, or in a range or list of numbers only.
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
