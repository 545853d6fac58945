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
	reach    reach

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

func analyzersOf(inputs []Requirement) []*analysis.Analyzer {
	analyzers := []*analysis.Analyzer{sideAnalyzer}
	for _, input := range inputs {
		analyzers = append(analyzers, input.Analyzer())
	}
	return analyzers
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
		o.value, o.err = s.execute(a)
		return o
	})
	return o.value, o.err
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

// check runs a rule, and returns the findings for which it is switched on.
func (s *side) check(rule *Rule) (findings []Finding, _ *Pass, err error) {
	result, err := s.execute(rule.analyzer())
	pass, ran := result.(*Pass)
	if err != nil || !ran {
		return nil, &Pass{}, err
	}
	guard := fixGuard{pass: pass}
	for _, problem := range pass.problems {
		if finding := (Finding{problem, rule, s.severity(rule, problem)}); finding.Severity != Off {
			finding.Fix = guard.atHead(finding.Fix)
			findings = append(findings, finding)
		}
	}
	return findings, pass, nil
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
