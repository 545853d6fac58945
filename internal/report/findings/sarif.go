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

// A sarifResult has no fingerprint: GitHub's upload computes its own, and warns about any other.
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

// UTF16Column returns an offset's column in UTF-16 code units, counted from 0.
func UTF16Column(file *yamldoc.File, offset int) int {
	return len(utf16.Encode([]rune(file.Text[min(file.LineAt(offset).Start, offset):offset])))
}

func sarifPlace(span yamldoc.Span) (place sarifLocation) {
	file := span.File
	place.Physical.Artifact.URI = (&url.URL{Path: file.Path}).String()
	place.Physical.Region = sarifRegion{span.Line(), UTF16Column(file, span.Start) + 1, file.Position(span.End).Line, UTF16Column(file, span.End) + 1}
	return place
}

func (r *Report) sarif() sarifLog {
	invocation := sarifInvocation{ExecutionSuccessful: true, Notifications: []sarifNotification{}}
	for _, skip := range r.skips(true) {
		invocation.Notifications = append(invocation.Notifications, sarifNotification{"note", sarifText{Text: "skipped " + report.EscapeComment(skip)}})
	}
	run := sarifRun{ColumnKind: "utf16CodeUnits", Invocations: []sarifInvocation{invocation}, Results: []sarifResult{}}
	driver := sarifDriver{Name: "sweeplint", Version: r.Version, Rules: []sarifRule{}}
	for _, f := range r.Findings {
		index := slices.IndexFunc(driver.Rules, func(rule sarifRule) bool { return rule.ID == f.Rule.Name })
		if index < 0 {
			summary := sarifText{Text: f.Rule.Summary()}
			index = len(driver.Rules)
			driver.Rules = append(driver.Rules, sarifRule{f.Rule.Name, summary, summary, sarifText{f.Rule.Doc, f.Rule.Doc}})
		}
		run.Results = append(run.Results, sarifResult{f.Rule.Name, index, f.Severity, sarifText{Text: report.EscapeComment(withHelp(f))}, []sarifLocation{sarifPlace(f.At)}})
	}
	run.Tool.Driver = driver
	return sarifLog{"https://json.schemastore.org/sarif-2.1.0.json", "2.1.0", []sarifRun{run}}
}
