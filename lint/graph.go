package lint

import (
	"reflect"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/sweeplint/sweeplint/internal/support/memo"
	"github.com/sweeplint/sweeplint/sweep"
)

// A side runs the analysis graph on one snapshot, each input at most once.
type side struct {
	*run
	snapshot *sweep.Snapshot
	isBase   bool

	results memo.Map[*analysis.Analyzer, outcome]
}

// An outcome is what an analyzer's Run has returned.
type outcome struct {
	value any
	err   error
}

// sideAnalyzer is the root of the graph. The driver supplies its result.
var sideAnalyzer = &analysis.Analyzer{
	Name: "root", Doc: "the side being judged", ResultType: reflect.TypeFor[*side](),
	Run: func(*analysis.Pass) (any, error) {
		return nil, unavailable("only sweeplint's driver can run this analyzer")
	},
}

func sideOf(pass *analysis.Pass) *side {
	s, _ := pass.ResultOf[sideAnalyzer].(*side)
	return s
}

func (s *side) result(a *analysis.Analyzer) (any, error) {
	if a == sideAnalyzer {
		return s, nil
	}
	o := s.results.Get(a, func() (o outcome) {
		o.value, o.err = s.execute(a, func(analysis.Diagnostic) {})
		return o
	})
	return o.value, o.err
}

func (s *side) execute(a *analysis.Analyzer, report func(analysis.Diagnostic)) (any, error) {
	pass := &analysis.Pass{Analyzer: a, Fset: s.places.set, Report: report, ResultOf: map[*analysis.Analyzer]any{}}
	for _, required := range a.Requires {
		result, err := s.result(required)
		if err != nil {
			return nil, err
		}
		pass.ResultOf[required] = result
	}
	return a.Run(pass)
}

// check runs a rule, and returns the findings for which it is switched on.
func (s *side) check(rule *Rule) (findings []Finding, skips []string, err error) {
	var diagnostics []analysis.Diagnostic
	result, err := s.execute(rule.analyzer(), func(d analysis.Diagnostic) { diagnostics = append(diagnostics, d) })
	pass, ran := result.(*Pass)
	if err != nil || !ran {
		return nil, nil, err
	}
	for i, diagnostic := range diagnostics {
		finding := Finding{Problem: pass.problems[i], Rule: rule, Severity: s.severity(rule, pass.problems[i])}
		finding.At, finding.Fix = s.places.decode(diagnostic.Pos, diagnostic.End), nil
		for _, fix := range diagnostic.SuggestedFixes {
			finding.Fix = s.places.decodeFix(fix.TextEdits)
		}
		if finding.Severity != Off {
			findings = append(findings, finding)
		}
	}
	return findings, pass.skips, nil
}

func (s *side) severity(rule *Rule, problem Problem) Severity {
	severity := s.Settings.Severity(rule, s.snapshot.Config(problem.Key))
	if slices.Contains(s.Only, rule.Name) && !s.Settings.everOn(rule) {
		// Asking for a rule by name switches it on, or the run would be a silent pass.
		if severity = rule.Severity; severity == Off {
			severity = Warning
		}
	}
	if severity == Error && problem.Advisory {
		return Warning
	}
	return severity
}
