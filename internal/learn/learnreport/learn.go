// Package learnreport builds the output of sweeplint learn and sweeplint args.
package learnreport

import (
	"fmt"
	"slices"

	"github.com/sweeplint/sweeplint/internal/learn"
	"github.com/sweeplint/sweeplint/internal/report"
	"github.com/sweeplint/sweeplint/internal/support/wording"
)

// Learning is the output of sweeplint learn.
type Learning struct {
	Version int      `json:"version"`
	Results []result `json:"results"`
	Notes   []string `json:"notes"`
}

// A result says whether an image, or a version of Dynamo or srt-slurm, could be learnt, and from which commit.
type result struct {
	Source string       `json:"source"`
	Image  string       `json:"image,omitempty"`
	At     string       `json:"at,omitempty"`
	Status learn.Status `json:"status"`
	Commit string       `json:"commit,omitempty"`
	From   learn.Origin `json:"from,omitempty"`
	Reason string       `json:"reason,omitempty"`

	name, contents string
}

// DescribeLearning reports the outcome of learning each target.
func DescribeLearning(outcomes []learn.Outcome, notes []string) *Learning {
	l := &Learning{Version: report.JSONVersion, Results: []result{}, Notes: report.NotNil(notes)}
	for _, o := range outcomes {
		r := result{
			Source:   o.Source,
			At:       o.Version,
			Status:   o.Status,
			Commit:   o.Commit,
			From:     o.Origin,
			Reason:   o.Reason,
			name:     o.String(),
			contents: describeContents(o),
		}
		if o.Version == "" {
			r.Image = o.Image.String()
		}
		l.Results = append(l.Results, r)
	}
	return l
}

// describeContents says what was read from a target's source. It returns "" if the target could not be learnt.
func describeContents(o learn.Outcome) string {
	v := o.Vocabulary
	switch {
	case o.Schema != "":
		return "the schema of recipes"
	case v == nil:
		return ""
	case len(v.Workers) > 0:
		return fmt.Sprintf("at %.12s: %s", o.Commit, wording.Count(len(v.Workers), "worker"))
	}
	sizes := wording.Count(len(v.Flags), "flag") + ", " + wording.Count(len(v.Variables), "variable")
	return fmt.Sprintf("%s %.12s, by its %s: %s", o.Source, o.Commit, o.Origin, sizes)
}

// Document has a table of the targets that are learnt, and then the targets that are not learnt, grouped by the reason.
func (l *Learning) Document() *report.Document {
	var table report.Table
	var reasons []string
	names := map[string][]string{}
	counts := map[learn.Status]int{}
	for _, r := range l.Results {
		counts[r.Status]++
		if r.Reason == "" {
			table.Rows = append(table.Rows, []string{string(r.Status), r.name, r.contents})
			continue
		}
		reasons = wording.AppendNew(reasons, r.Reason)
		names[r.Reason] = append(names[r.Reason], r.name)
	}
	var remarks []report.Item
	for _, reason := range reasons {
		slices.Sort(names[reason])
		remarks = append(remarks, report.Group("not learnt: "+reason, names[reason]...))
	}
	for _, note := range l.Notes {
		remarks = append(remarks, report.Group("note: "+note))
	}
	d := &report.Document{}
	d.Table(table)
	d.List(report.List{Items: remarks})
	if len(l.Results) == 0 {
		d.Paragraph(report.Text("nothing to learn: the change reaches no config; name some, or pass --all"))
		return d
	}
	notLearnt := counts[learn.Unknown] + counts[learn.Failed]
	d.Paragraph(report.Textf("%d learnt, %d already cached, %d not learnt", counts[learn.Learnt], counts[learn.Cached], notLearnt))
	return d
}
