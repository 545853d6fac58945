package learnreport

import (
	"fmt"
	"strings"

	"github.com/sweeplint/sweeplint/engine"
	"github.com/sweeplint/sweeplint/internal/learn"
	"github.com/sweeplint/sweeplint/internal/report"
	"github.com/sweeplint/sweeplint/internal/support/wording"
	"github.com/sweeplint/sweeplint/lint"
)

// An engineHeader has the fields that every output of sweeplint args starts with: the image, its engine and the engine's commit.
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

// Accepted is the output of sweeplint args: the flags, config keys and environment variables that an image's engine accepts.
type Accepted struct {
	engineHeader
	Flags     []engine.Flag     `json:"flags"`
	Keys      []learn.Term      `json:"keys"`
	Variables []engine.Variable `json:"variables"`

	terms []learn.Term
}

// DescribeAccepted lists what the engine in an image accepts. The image must have been learnt.
func DescribeAccepted(o learn.Outcome) *Accepted {
	a := &Accepted{
		engineHeader: headerOf(o),
		Flags:        []engine.Flag{},
		Keys:         []learn.Term{},
		Variables:    report.NotNil(o.Vocabulary.Variables),
		terms:        learn.Terms(o.Vocabulary),
	}
	for _, flag := range o.Vocabulary.Flags {
		flag.Choices = report.NotNil(flag.Choices)
		a.Flags = append(a.Flags, flag)
	}
	for _, term := range a.terms {
		if term.Kind == learn.Key {
			a.Keys = append(a.Keys, term)
		}
	}
	return a
}

// Document has one line for each flag, key and variable, so that users can search the output with grep.
func (a *Accepted) Document() *report.Document {
	d := &report.Document{}
	d.Paragraph(report.Textf("%s has %s, %s and %s", a.engineHeader,
		wording.Count(len(a.Flags), "flag"), wording.Count(len(a.Keys), "key"), wording.Count(len(a.Variables), "variable")))
	var lines []string
	for i, term := range a.terms {
		lines = append(lines, describeTerm(term))
		if isLastOfKind := i+1 == len(a.terms) || a.terms[i+1].Kind != term.Kind; isLastOfKind {
			d.Lines(lines...)
			lines = nil
		}
	}
	return d
}

func describeTerm(term learn.Term) string {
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
	return line
}

func statusOf(term learn.Term) string {
	status := strings.ReplaceAll(string(term.Status), "-", " ")
	if term.Replacement != "" {
		status += "; use " + term.Replacement
	}
	return status
}

// Since is the output of sweeplint args --since: the flags, keys and variables that differ between two images' engines.
type Since struct {
	engineHeader
	Old struct {
		Image  string `json:"image"`
		Commit string `json:"commit"`
	} `json:"since"`
	learn.Comparison
}

// DescribeSince compares the engines of two images, which must both have been learnt.
func DescribeSince(old, now learn.Outcome) *Since {
	s := &Since{engineHeader: headerOf(now), Comparison: learn.Compare(old.Vocabulary, now.Vocabulary)}
	s.Old.Image = old.Image.String()
	s.Old.Commit = old.Commit
	return s
}

// Document lists the differences between the two engines, starting with the removals, which can break a job.
func (s *Since) Document() *report.Document {
	differences := &report.Document{}
	addTerms(differences, "went", s.Went, func(t learn.Term) string {
		if t.Replacement == "" {
			return ""
		}
		return "use " + t.Replacement
	})
	addTerms(differences, "deprecated", s.Deprecated, statusOf)
	addTerms(differences, "default changed", s.Defaults, func(t learn.Term) string { return t.OldDefault + " -> " + t.Default })
	addTerms(differences, "came", s.Came, func(learn.Term) string { return "" })
	if differences.IsEmpty() {
		differences.Paragraph(report.Text("no flag, key or variable differs"))
	}
	d := &report.Document{}
	d.Paragraph(report.Textf("from %s (%.12s) to %s", s.Old.Image, s.Old.Commit, s.engineHeader))
	d.Append(differences)
	return d
}

// addTerms adds a titled list of flags, keys and variables, each followed by its detail.
func addTerms(d *report.Document, title string, terms []learn.Term, detail func(learn.Term) string) {
	var lines []string
	for _, term := range terms {
		lines = append(lines, strings.TrimRight(term.Name+"  "+detail(term), " "))
	}
	d.List(report.List{Title: report.Textf("%s (%d)", title, len(terms)), Items: report.Items(lines...)})
}

// Judgement is the output of sweeplint args for a server's command line: the arguments that the engine would refuse or warn about.
type Judgement struct {
	engineHeader
	Findings []argumentFinding `json:"findings"`
}

// An argumentFinding is one faulty argument in a server's command line.
type argumentFinding struct {
	Severity    lint.Severity `json:"severity"`
	Name        string        `json:"name"`
	Status      engine.Status `json:"status"`
	Message     string        `json:"message"`
	Help        string        `json:"help"`
	Replacement string        `json:"replacement"`
}

// DescribeJudgement converts an engine's verdicts on a command line to findings.
func DescribeJudgement(o learn.Outcome, verdicts []engine.Verdict) *Judgement {
	j := &Judgement{headerOf(o), []argumentFinding{}}
	for _, v := range verdicts {
		severity := lint.Warning
		if v.Status == engine.Refused && !v.Doubtful {
			severity = lint.Error
		}
		j.Findings = append(j.Findings, argumentFinding{severity, v.Name, v.Status, o.Source + " " + v.Message, v.Help, v.Replacement})
	}
	return j
}

// Count returns the number of findings of a severity.
func (j *Judgement) Count(severity lint.Severity) (count int) {
	for _, f := range j.Findings {
		if f.Severity == severity {
			count++
		}
	}
	return count
}

// Document lists the faulty arguments, and ends with the number of errors and warnings.
func (j *Judgement) Document() *report.Document {
	var items []report.Item
	for _, f := range j.Findings {
		item := report.Group(fmt.Sprintf("%s: %s", f.Severity, f.Message))
		if f.Help != "" {
			item.Children = report.Items("= help: " + f.Help)
		}
		items = append(items, item)
	}
	summary := "no findings"
	if len(j.Findings) > 0 {
		summary = wording.Count(j.Count(lint.Error), "error") + ", " + wording.Count(j.Count(lint.Warning), "warning")
	}
	items = append(items, report.Group(fmt.Sprintf("%s against %s", summary, j.engineHeader)))
	d := &report.Document{}
	d.List(report.List{Items: items})
	return d
}
