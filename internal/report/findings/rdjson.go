package findings

import (
	"fmt"
	"strings"

	"github.com/sweeplint/sweeplint/internal/report"
	"github.com/sweeplint/sweeplint/yamldoc"
)

type rdResult struct {
	Source      rdSource       `json:"source"`
	Diagnostics []rdDiagnostic `json:"diagnostics"`
}

type rdSource struct {
	Name string `json:"name"`
}

type rdDiagnostic struct {
	Message     string         `json:"message"`
	Location    rdLocation     `json:"location"`
	Severity    string         `json:"severity"`
	Code        rdCode         `json:"code"`
	Suggestions []rdSuggestion `json:"suggestions,omitempty"`
	// If OriginalOutput is empty, reviewdog prints the whole diagnostic's JSON as the tool's raw output.
	OriginalOutput string `json:"original_output"`
}

type rdCode struct {
	Value string `json:"value"`
}

type rdLocation struct {
	Path  string  `json:"path"`
	Range rdRange `json:"range"`
}

type rdSuggestion struct {
	Range rdRange `json:"range"`
	Text  string  `json:"text"`
}

type rdRange struct {
	Start rdPosition `json:"start"`
	End   rdPosition `json:"end"`
}

// An rdPosition is a position for reviewdog, which counts columns in bytes.
type rdPosition struct {
	Line   int `json:"line"`
	Column int `json:"column"`
}

func byteRange(span yamldoc.Span) rdRange {
	position := func(offset int) rdPosition {
		lastNewline := strings.LastIndexByte(span.File.Text[:offset], '\n')
		return rdPosition{Line: span.File.Position(offset).Line, Column: offset - lastNewline}
	}
	return rdRange{position(span.Start), position(span.End)}
}

func (r *Report) rdjson() rdResult {
	out := rdResult{Source: rdSource{"sweeplint"}, Diagnostics: []rdDiagnostic{}}
	for i, f := range r.Findings {
		original := fmt.Sprintf("%s: %s[%s] %s", location(f.At), f.Severity, f.Rule.Name, f.Message)
		diagnostic := rdDiagnostic{
			Message:        report.EscapeComment(oneLine(f)),
			Location:       rdLocation{f.At.File.Path, byteRange(f.At)},
			Severity:       strings.ToUpper(string(f.Severity)),
			Code:           rdCode{f.Rule.Name},
			OriginalOutput: report.EscapeComment(original),
		}
		for _, suggestion := range r.Suggestions[i] {
			diagnostic.Suggestions = append(diagnostic.Suggestions, rdSuggestion{byteRange(suggestion.At), suggestion.Text})
		}
		out.Diagnostics = append(out.Diagnostics, diagnostic)
	}
	return out
}
