package audit

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/internal/git"
	"github.com/sweeplint/sweeplint/internal/report"
	"github.com/sweeplint/sweeplint/internal/report/findings"
	"github.com/sweeplint/sweeplint/internal/support/wording"
	"github.com/sweeplint/sweeplint/lint"
)

// An Audit is what each commit of a range would have been told.
type Audit struct {
	Version int `json:"version"`
	// Commits are oldest first.
	Commits []AuditedCommit `json:"commits"`
}

// An AuditedCommit is one commit checked against its first parent.
type AuditedCommit struct {
	Base     string             `json:"base"`
	Head     string             `json:"head"`
	PR       int                `json:"pr"` // 0 if unknown
	Subject  string             `json:"subject"`
	Findings []findings.Finding `json:"findings"`
	Skipped  []findings.Skipped `json:"skipped"`
}

// NewAudit returns the audit of the given commits.
func NewAudit(commits []AuditedCommit) *Audit { return &Audit{report.JSONVersion, commits} }

// Affected returns the number of commits with a finding of a severity.
func (a *Audit) Affected(severity lint.Severity) int {
	return report.CountFunc(a.Commits, func(c AuditedCommit) bool {
		return slices.ContainsFunc(c.Findings, func(f findings.Finding) bool { return f.Severity == severity })
	})
}

// Text returns a table with a row for each rule that has findings.
func (a *Audit) Text() string {
	type row struct {
		commits, findings int
		commit            *AuditedCommit
		latest            findings.Finding
	}
	rows := map[string]row{}
	for i := range a.Commits {
		for _, f := range a.Commits[i].Findings {
			r := rows[f.Rule]
			r.findings++
			if r.commit != &a.Commits[i] {
				r.commits = r.commits + 1
				r.commit = &a.Commits[i]
				r.latest = f
			}
			rows[f.Rule] = r
		}
	}
	var out strings.Builder
	if len(rows) > 0 {
		lines := []string{"rule\tseverity\tcommits\tfindings\tlatest"}
		for _, rule := range slices.SortedFunc(maps.Keys(rows), func(x, y string) int { return cmp.Or(rows[y].commits-rows[x].commits, cmp.Compare(x, y)) }) {
			r := rows[rule]
			example := git.Short(r.commit.Head)
			if r.commit.PR > 0 {
				example += fmt.Sprintf(" (#%d)", r.commit.PR)
			}
			lines = append(lines, fmt.Sprintf("%s\t%s\t%d\t%d\t%s: %s", rule, r.latest.Severity, r.commits, r.findings, example, wording.Clip(r.latest.Message, 70)))
		}
		out.WriteString(report.Columns(lines) + "\n")
	}
	fmt.Fprintf(&out, "%s checked: %d with errors, %d with warnings; --format json lists every finding and what was skipped\n",
		wording.Count(len(a.Commits), "commit"), a.Affected(lint.Error), a.Affected(lint.Warning))
	return out.String()
}
