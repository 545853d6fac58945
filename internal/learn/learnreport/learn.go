// Package learnreport builds the output of sweeplint learn and sweeplint args.
package learnreport

import (
	"fmt"
	"slices"

	"github.com/sweeplint/sweeplint/engine"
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
	// Certainty is nil for Dynamo and srt-slurm, which are read at the stated version or not at all.
	*Certainty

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
			r.Certainty = new(CertaintyOf(o))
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
	return fmt.Sprintf("%s %.12s, %s: %s", o.Source, o.Commit, CertaintyOf(o).Summary(), sizes)
}

// Document has a table of the targets that are learnt, and then the targets that are only likely or not learnt, grouped by the reason.
func (l *Learning) Document() *report.Document {
	var table report.Table
	var likely, unknown groups
	counts := map[learn.Status]int{}
	for _, r := range l.Results {
		counts[r.Status]++
		if r.Reason != "" {
			unknown.add("not learnt: "+r.Reason, r.name)
			continue
		}
		table.Rows = append(table.Rows, []string{string(r.Status), r.name, r.contents})
		if r.Certainty != nil && r.Level == engine.Likely {
			likely.add(r.Explanation(), r.name)
		}
	}
	remarks := slices.Concat(likely.items(), unknown.items())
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

// groups collects the names of targets under titles, and keeps the order in which the titles first appear.
type groups struct {
	titles []string
	names  map[string][]string
}

func (g *groups) add(title, name string) {
	if g.names == nil {
		g.names = map[string][]string{}
	}
	g.titles = wording.AppendNew(g.titles, title)
	g.names[title] = append(g.names[title], name)
}

func (g *groups) items() []report.Item {
	var items []report.Item
	for _, title := range g.titles {
		slices.Sort(g.names[title])
		items = append(items, report.Group(title, g.names[title]...))
	}
	return items
}
