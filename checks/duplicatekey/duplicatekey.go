// Package duplicatekey implements the duplicate-key rule.
package duplicatekey

import (
	_ "embed"
	"fmt"
	"slices"

	"github.com/sweeplint/sweeplint/lint"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/yamldoc"
)

//go:embed doc.md
var doc string

// Rule reports a key that repeats in one YAML mapping, and a config key that is in two masters.
var Rule = &lint.Rule{
	Name:     "duplicate-key",
	Severity: lint.Error,
	Kind:     lint.StateRule,
	Doc:      doc,
	Requires: []lint.Requirement{lint.Side},
	Run:      run,

	BlocksLoading: true,
}

func run(pass *lint.Pass) {
	view := lint.Side.Of(pass)
	for _, block := range view.Blocks() {
		if block.File == view.Snapshot.Changelog {
			checkEntry(pass, block)
			continue
		}
		for _, duplicate := range block.Duplicates() {
			pass.Report(repeated(block, duplicate))
		}
	}
	checkConfigKeys(pass, view.Snapshot)
}

func repeated(block *yamldoc.Block, duplicate yamldoc.Duplicate) lint.Problem {
	name := duplicate.Again.Text()
	return lint.Problem{
		At:      duplicate.Again.Span(),
		Related: duplicate.First.Span(),
		Key:     block.Name,
		Value:   name,
		Message: fmt.Sprintf("%s is set again after line %d, and only the last value counts", name, duplicate.First.Span().Line()),
		Help:    "keep the one that is meant",
	}
}

func checkEntry(pass *lint.Pass, block *yamldoc.Block) {
	duplicates := block.Duplicates()
	if i := slices.IndexFunc(duplicates, func(d yamldoc.Duplicate) bool { return d.Again.Text() == "pr-link" }); i >= 0 {
		problem := repeated(block, duplicates[i])
		problem.Value += block.Value().Get("pr-link").Text()
		problem.Message = fmt.Sprintf("pr-link is set again after line %d: two entries were fused into one, and the first is lost",
			duplicates[i].First.Span().Line())
		problem.Help = "give the second entry its own `- config-keys:` line"
		pass.Report(problem)
		return
	}
	for _, duplicate := range duplicates {
		problem := repeated(block, duplicate)
		problem.Value += block.Value().Get("pr-link").Text()
		pass.Report(problem)
	}
}

func checkConfigKeys(pass *lint.Pass, snapshot *sweep.Snapshot) {
	first := map[string]yamldoc.Span{}
	note := func(key string, at func() yamldoc.Span, start yamldoc.Span) {
		earlier, seen := first[key]
		if !seen {
			first[key] = start
			return
		}
		pass.Report(lint.Problem{
			At:      at(),
			Related: earlier,
			Key:     key,
			Value:   "config key",
			Message: fmt.Sprintf("config %s is already defined at %s:%d, and only one of the two can run",
				key, earlier.File.Path, earlier.Line()),
			Help: "delete or rename one of them",
		})
	}
	for _, block := range snapshot.ConfigBlocks() {
		if block.Name == "" {
			continue
		}
		for _, earlier := range block.Shadowed() {
			note(block.Name, earlier.Span, earlier.Span())
		}
		note(block.Name, block.KeySpan, block.Span)
	}
}
