package audit

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/sweeplint/sweeplint/internal/git"
	"github.com/sweeplint/sweeplint/internal/report"
	"github.com/sweeplint/sweeplint/internal/report/findings"
	"github.com/sweeplint/sweeplint/internal/support/wording"
	"github.com/sweeplint/sweeplint/lint"
)

// A Report is the output of sweeplint audit: the findings that a check would have reported for each commit of a range.
type Report struct {
	Version int `json:"version"`
	// Commits are the audited commits, oldest first.
	Commits []Commit `json:"commits"`
}

// A Commit is the result of checking one commit against its first parent.
type Commit struct {
	Base     string             `json:"base"`
	Head     string             `json:"head"`
	PR       int                `json:"pr"` // the pull request's number, or 0 if the commit's subject has no number
	Subject  string             `json:"subject"`
	Findings []findings.Finding `json:"findings"`
	Skipped  []findings.Skipped `json:"skipped"`
}

// CountCommits returns the number of commits that have a finding of a severity.
func (r *Report) CountCommits(severity lint.Severity) (count int) {
	for _, commit := range r.Commits {
		if slices.ContainsFunc(commit.Findings, func(f findings.Finding) bool { return f.Severity == severity }) {
			count++
		}
	}
	return count
}

// ruleTotal counts one rule's findings across an audit, and keeps the rule's first finding in the latest commit as an example.
type ruleTotal struct {
	commits, findings int
	latest            *Commit
	example           findings.Finding
}

// ruleTotals returns a total for each rule that has findings, starting with the rule that affects the most commits.
func (r *Report) ruleTotals() []ruleTotal {
	totals := map[string]ruleTotal{}
	for i := range r.Commits {
		commit := &r.Commits[i]
		for _, f := range commit.Findings {
			total := totals[f.Rule]
			total.findings++
			if total.latest != commit {
				total.commits++
				total.latest = commit
				total.example = f
			}
			totals[f.Rule] = total
		}
	}
	return slices.SortedFunc(maps.Values(totals), func(a, b ruleTotal) int {
		return cmp.Or(b.commits-a.commits, cmp.Compare(a.example.Rule, b.example.Rule))
	})
}

func (t ruleTotal) row() []string {
	latest := git.Short(t.latest.Head)
	if t.latest.PR > 0 {
		latest += fmt.Sprintf(" (#%d)", t.latest.PR)
	}
	latest += ": " + wording.Clip(t.example.Message, 70)
	return []string{t.example.Rule, string(t.example.Severity), strconv.Itoa(t.commits), strconv.Itoa(t.findings), latest}
}

// Document has a table with a row for each rule that has findings, and ends with the number of affected commits.
func (r *Report) Document() *report.Document {
	table := report.Table{Header: []string{"rule", "severity", "commits", "findings", "latest"}}
	for _, total := range r.ruleTotals() {
		table.Rows = append(table.Rows, total.row())
	}
	d := &report.Document{}
	d.Table(table)
	d.Paragraph(report.Textf("%s checked: %d with errors, %d with warnings; --format json lists every finding and what was skipped",
		wording.Count(len(r.Commits), "commit"), r.CountCommits(lint.Error), r.CountCommits(lint.Warning)))
	return d
}
