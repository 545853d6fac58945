package findings

import (
	"net/url"
	"slices"
	"unicode/utf16"

	"github.com/sweeplint/sweeplint/internal/report"
	"github.com/sweeplint/sweeplint/lint"
	"github.com/sweeplint/sweeplint/yamldoc"
)

type sarifLog struct {
	Schema  string     `json:"$schema"`
	Version string     `json:"version"`
	Runs    []sarifRun `json:"runs"`
}

type sarifRun struct {
	Tool struct {
		Driver sarifDriver `json:"driver"`
	} `json:"tool"`
	ColumnKind  string            `json:"columnKind"`
	Invocations []sarifInvocation `json:"invocations"`
	Results     []sarifResult     `json:"results"`
}

type sarifDriver struct {
	Name    string      `json:"name"`
	Version string      `json:"version"`
	Rules   []sarifRule `json:"rules"`
}

type sarifRule struct {
	ID               string    `json:"id"`
	ShortDescription sarifText `json:"shortDescription"`
	FullDescription  sarifText `json:"fullDescription"`
	Help             sarifText `json:"help"`
}

type sarifText struct {
	Text     string `json:"text"`
	Markdown string `json:"markdown,omitempty"`
}

type sarifInvocation struct {
	ExecutionSuccessful bool                `json:"executionSuccessful"`
	Notifications       []sarifNotification `json:"toolExecutionNotifications"`
}

type sarifNotification struct {
	Level   string    `json:"level"`
	Message sarifText `json:"message"`
}

// A sarifResult is one finding. It has no fingerprint, because GitHub's upload computes its own and warns if a given fingerprint differs.
type sarifResult struct {
	RuleID    string          `json:"ruleId"`
	RuleIndex int             `json:"ruleIndex"`
	Level     lint.Severity   `json:"level"`
	Message   sarifText       `json:"message"`
	Locations []sarifLocation `json:"locations"`
}

type sarifLocation struct {
	Physical struct {
		Artifact struct {
			URI string `json:"uri"`
		} `json:"artifactLocation"`
		Region sarifRegion `json:"region"`
	} `json:"physicalLocation"`
}

type sarifRegion struct {
	StartLine   int `json:"startLine"`
	StartColumn int `json:"startColumn"`
	EndLine     int `json:"endLine"`
	EndColumn   int `json:"endColumn"`
}

// utf16Column returns an offset's column in UTF-16 code units, counted from 1.
func utf16Column(file *yamldoc.File, offset int) int {
	lineStart := min(file.LineAt(offset).Start, offset)
	return 1 + len(utf16.Encode([]rune(file.Text[lineStart:offset])))
}

func sarifLocationOf(span yamldoc.Span) (place sarifLocation) {
	file := span.File
	place.Physical.Artifact.URI = (&url.URL{Path: file.Path}).String()
	place.Physical.Region = sarifRegion{
		StartLine:   span.Line(),
		StartColumn: utf16Column(file, span.Start),
		EndLine:     file.Position(span.End).Line,
		EndColumn:   utf16Column(file, span.End),
	}
	return place
}

func sarifRuleOf(rule *lint.Rule) sarifRule {
	summary := sarifText{Text: rule.Summary()}
	return sarifRule{ID: rule.Name, ShortDescription: summary, FullDescription: summary, Help: sarifText{rule.Doc, rule.Doc}}
}

func (r *Report) sarif() sarifLog {
	invocation := sarifInvocation{ExecutionSuccessful: true, Notifications: []sarifNotification{}}
	for _, skip := range r.allSkipLines() {
		message := sarifText{Text: "skipped " + report.EscapeComment(skip)}
		invocation.Notifications = append(invocation.Notifications, sarifNotification{"note", message})
	}
	run := sarifRun{ColumnKind: "utf16CodeUnits", Invocations: []sarifInvocation{invocation}, Results: []sarifResult{}}
	rules := []sarifRule{}
	for _, f := range r.Findings {
		index := slices.IndexFunc(rules, func(rule sarifRule) bool { return rule.ID == f.Rule.Name })
		if index < 0 {
			index = len(rules)
			rules = append(rules, sarifRuleOf(f.Rule))
		}
		run.Results = append(run.Results, sarifResult{
			RuleID:    f.Rule.Name,
			RuleIndex: index,
			Level:     f.Severity,
			Message:   sarifText{Text: report.EscapeComment(oneLine(f))},
			Locations: []sarifLocation{sarifLocationOf(f.At)},
		})
	}
	run.Tool.Driver = sarifDriver{Name: "sweeplint", Version: r.Version, Rules: rules}
	return sarifLog{"https://json.schemastore.org/sarif-2.1.0.json", "2.1.0", []sarifRun{run}}
}
