package learnreport

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/engine"
	"github.com/sweeplint/sweeplint/internal/learn"
	"github.com/sweeplint/sweeplint/internal/report"
	"github.com/sweeplint/sweeplint/internal/support/wording"
	"github.com/sweeplint/sweeplint/lint"
)

// An engineHeader starts each output of sweeplint args.
type engineHeader struct {
	Version int    `json:"version"`
	Image   string `json:"image"`
	Engine  string `json:"engine"`
	Commit  string `json:"commit"`
}

func headerOf(o learn.Outcome) engineHeader {
	return engineHeader{report.JSONVersion, o.Image.String(), o.Source, o.Commit}
}

func (h engineHeader) String() string {
	return fmt.Sprintf("%s (%s %.12s)", h.Image, h.Engine, h.Commit)
}

// Accepted is what an image accepts.
type Accepted struct {
	engineHeader
	Flags     []engine.Flag     `json:"flags"`
	Keys      []learn.Term      `json:"keys"`
	Variables []engine.Variable `json:"variables"`

	terms []learn.Term
}

// DescribeAccepted lists the vocabulary of a known image.
func DescribeAccepted(o learn.Outcome) *Accepted {
	a := &Accepted{headerOf(o), []engine.Flag{}, []learn.Term{}, append([]engine.Variable{}, o.Vocabulary.Variables...), learn.Terms(o.Vocabulary)}
	for _, flag := range o.Vocabulary.Flags {
		flag.Choices = append([]string{}, flag.Choices...)
		a.Flags = append(a.Flags, flag)
	}
	for _, term := range a.terms {
		if term.Kind == learn.Key {
			a.Keys = append(a.Keys, term)
		}
	}
	return a
}

// WriteText prints a line for each flag, key and variable, which suits grep.
func (a *Accepted) WriteText(out io.Writer) error {
	lines := []string{fmt.Sprintf("%s has %s, %s and %s", a.engineHeader, wording.Count(len(a.Flags), "flag"), wording.Count(len(a.Keys), "key"), wording.Count(len(a.Variables), "variable"))}
	for i, term := range a.terms {
		if i == 0 || term.Kind != a.terms[i-1].Kind {
			lines = append(lines, "")
		}
		line := strings.Join(term.Names, ", ")
		if len(term.Choices) > 0 {
			line += " {" + strings.Join(term.Choices, ",") + "}"
		}
		if term.Default != "" {
			line += "  default: " + term.Default
		}
		if term.Status != engine.OK {
			line += "  (" + statusOf(term) + ")"
		}
		lines = append(lines, line)
	}
	return report.WriteLines(out, lines)
}

func statusOf(term learn.Term) string {
	status := strings.ReplaceAll(string(term.Status), "-", " ")
	if term.Replacement != "" {
		status += "; use " + term.Replacement
	}
	return status
}

// Since is what has changed from one image to another.
type Since struct {
	engineHeader
	Old struct {
		Image  string `json:"image"`
		Commit string `json:"commit"`
	} `json:"since"`
	learn.Comparison
}

// DescribeSince compares two known images.
func DescribeSince(old, now learn.Outcome) *Since {
	s := &Since{engineHeader: headerOf(now), Comparison: learn.Compare(old.Vocabulary, now.Vocabulary)}
	s.Old.Image = old.Image.String()
	s.Old.Commit = old.Commit
	return s
}

// WriteText starts with what can break a job.
func (s *Since) WriteText(out io.Writer) error {
	lines := []string{fmt.Sprintf("from %s (%.12s) to %s", s.Old.Image, s.Old.Commit, s.engineHeader)}
	section := func(title string, terms []learn.Term, detail func(learn.Term) string) {
		if len(terms) > 0 {
			lines = append(lines, "", fmt.Sprintf("%s (%d):", title, len(terms)))
		}
		for _, term := range terms {
			lines = append(lines, strings.TrimRight("  "+term.Name+"  "+detail(term), " "))
		}
	}
	section("went", s.Went, func(t learn.Term) string {
		if t.Replacement == "" {
			return ""
		}
		return "use " + t.Replacement
	})
	section("deprecated", s.Deprecated, statusOf)
	section("default changed", s.Defaults, func(t learn.Term) string { return t.OldDefault + " -> " + t.Default })
	section("came", s.Came, func(learn.Term) string { return "" })
	if len(lines) == 1 {
		lines = append(lines, "no flag, key or variable differs")
	}
	return report.WriteLines(out, lines)
}

// Judgement is what an engine makes of a command line.
type Judgement struct {
	engineHeader
	Findings []WordFinding `json:"findings"`
}

// A WordFinding is a fault in a command line.
type WordFinding struct {
	Severity    lint.Severity `json:"severity"`
	Name        string        `json:"name"`
	Status      engine.Status `json:"status"`
	Message     string        `json:"message"`
	Help        string        `json:"help"`
	Replacement string        `json:"replacement"`
}

// DescribeJudgement reports the verdicts of a known image's engine.
func DescribeJudgement(o learn.Outcome, verdicts []engine.Verdict) *Judgement {
	j := &Judgement{headerOf(o), []WordFinding{}}
	for _, v := range verdicts {
		severity := lint.Warning
		if v.Status == engine.Refused && !v.Doubtful {
			severity = lint.Error
		}
		j.Findings = append(j.Findings, WordFinding{severity, v.Name, v.Status, o.Source + " " + v.Message, v.Help, v.Replacement})
	}
	return j
}

// Count returns the number of findings of a severity.
func (j *Judgement) Count(severity lint.Severity) int {
	return len(slices.DeleteFunc(slices.Clone(j.Findings), func(f WordFinding) bool { return f.Severity != severity }))
}

// WriteText prints the findings and a summary.
func (j *Judgement) WriteText(out io.Writer) error {
	var lines []string
	var summary string
	for _, f := range j.Findings {
		lines = append(lines, fmt.Sprintf("%s: %s", f.Severity, f.Message))
		if f.Help != "" {
			lines = append(lines, "  = help: "+f.Help)
		}
		summary = wording.Count(j.Count(lint.Error), "error") + ", " + wording.Count(j.Count(lint.Warning), "warning")
	}
	return report.WriteLines(out, append(lines, fmt.Sprintf("%s against %s", cmp.Or(summary, "no findings"), j.engineHeader)))
}
