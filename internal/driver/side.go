package driver

import (
	"fmt"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/sweeplint/sweeplint/internal/support/memo"
	"github.com/sweeplint/sweeplint/lint"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// A sideKey says which side a rule runs on, and which configs the rule is given there.
type sideKey struct {
	isBase bool
	reach  reach
}

// A side runs the analysis graph on one snapshot, and computes each input at most once.
type side struct {
	*scope
	context *lint.Context
	results memo.Map[*analysis.Analyzer, analyzerResult]
}

// An analyzerResult is what an analyzer's Run has returned.
type analyzerResult struct {
	value any
	err   error
}

func (r *run) side(key sideKey) *side {
	return r.sides.Get(key, func() *side {
		scope := newScope(r, key)
		context := &lint.Context{
			View: lint.View{Snapshot: scope.snapshot, Scope: scope}, PullRequest: r.PullRequest, Settings: r.Settings, Rules: r.Rules,
			Knowledge: r.Knowledge, Ignores: r.ignores, Plan: r.plan, UnmergedChangelog: r.UnmergedChangelog,
		}
		if key.isBase && r.BaseKnowledge != nil {
			context.Knowledge = r.BaseKnowledge
		}
		if r.Resolver != nil {
			context.Lookup = func(queries ...lint.Query) []lint.Resolution { return r.Resolver.Resolve(r.ctx, queries) }
		}
		return &side{scope: scope, context: context}
	})
}

func (s *side) result(a *analysis.Analyzer) (any, error) {
	if a == lint.Root {
		return s.context, nil
	}
	result := s.results.Get(a, func() analyzerResult {
		value, err := s.execute(a)
		return analyzerResult{value, err}
	})
	return result.value, result.err
}

func (s *side) execute(a *analysis.Analyzer) (any, error) {
	pass := &analysis.Pass{Analyzer: a, ResultOf: map[*analysis.Analyzer]any{}}
	for _, required := range a.Requires {
		result, err := s.result(required)
		if err != nil {
			return nil, err
		}
		pass.ResultOf[required] = result
	}
	return a.Run(pass)
}

// check runs a rule, and returns the findings for which the rule is switched on.
func (s *side) check(rule *lint.Rule) ([]Finding, *lint.Outcome, error) {
	result, err := s.execute(rule.Analyzer())
	outcome, ran := result.(*lint.Outcome)
	if err != nil || !ran {
		return nil, &lint.Outcome{}, err
	}
	var findings []Finding
	for _, problem := range outcome.Problems {
		checkRange(problem.At)
		if problem.Related.File != nil {
			checkRange(problem.Related)
		}
		severity := s.severity(rule, problem)
		if severity == lint.Off {
			continue
		}
		findings = append(findings, Finding{problem, rule, severity})
	}
	return findings, outcome, nil
}

// checkRange panics for a span that a rule has got wrong. The driver reports that as the rule's error.
func checkRange(span yamldoc.Span) {
	if span.File == nil {
		panic("an edit has no place; the field that it is for may be absent")
	}
	if span.Start < 0 || span.End < span.Start || span.End > len(span.File.Text) {
		panic(fmt.Sprintf("bytes %d to %d are not a range of %s", span.Start, span.End, span.File.Path))
	}
}

func (s *scope) severity(rule *lint.Rule, problem lint.Problem) lint.Severity {
	severity := s.run.Settings.Severity(rule, s.snapshot.Config(problem.Key))
	if slices.Contains(s.run.Only, rule.Name) && !s.run.Settings.EverOn(rule) {
		// A rule that --only names is switched on, or the run would be a silent pass.
		severity = rule.Severity
		if severity == lint.Off {
			severity = lint.Warning
		}
	}
	if severity == lint.Error && problem.Advisory {
		return lint.Warning
	}
	return severity
}
