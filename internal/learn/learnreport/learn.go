package learnreport

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/sweeplint/sweeplint/internal/learn"
	"github.com/sweeplint/sweeplint/internal/report"
	"github.com/sweeplint/sweeplint/internal/support/wording"
)

// Learning is the output of sweeplint learn.
type Learning struct {
	Version int            `json:"version"`
	Results []LearntResult `json:"results"`
	Notes   []string       `json:"notes"`
}

// A LearntResult says what became of an image, or of a version of Dynamo or srt-slurm.
type LearntResult struct {
	Source string       `json:"source"`
	Image  string       `json:"image,omitempty"`
	At     string       `json:"at,omitempty"`
	Status learn.Status `json:"status"`
	Commit string       `json:"commit,omitempty"`
	From   learn.Origin `json:"from,omitempty"`
	Reason string       `json:"reason,omitempty"`

	name, contents string
}

// DescribeLearning returns the report of some outcomes.
func DescribeLearning(outcomes []learn.Outcome, notes []string) *Learning {
	l := &Learning{Version: report.JSONVersion, Results: []LearntResult{}, Notes: append([]string{}, notes...)}
	for _, o := range outcomes {
		result := LearntResult{Source: o.Source, At: o.Version, Status: o.Status, Commit: o.Commit, From: o.Origin, Reason: o.Reason, name: o.String()}
		if o.Version == "" {
			result.Image = o.Image.String()
		}
		switch v := o.Vocabulary; {
		case o.Schema != "":
			result.contents = "the schema of recipes"
		case v != nil && len(v.Workers) > 0:
			result.contents = fmt.Sprintf("at %.12s: %s", o.Commit, wording.Count(len(v.Workers), "worker"))
		case v != nil:
			result.contents = fmt.Sprintf("%s %.12s, by its %s: %s, %s", o.Source, o.Commit, o.Origin, wording.Count(len(v.Flags), "flag"), wording.Count(len(v.Variables), "variable"))
		}
		l.Results = append(l.Results, result)
	}
	return l
}

// WriteText lists what is known, and then the rest, grouped by reason.
func (l *Learning) WriteText(out io.Writer) error {
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	counts := map[learn.Status]int{}
	names := map[string][]string{}
	var reasons []string
	for _, r := range l.Results {
		counts[r.Status]++
		if r.Reason == "" {
			_, _ = fmt.Fprintf(table, "%s\t%s\t%s\n", r.Status, report.Plain(r.name), r.contents) // it writes to memory
			continue
		}
		reasons = wording.AppendNew(reasons, r.Reason)
		names[r.Reason] = append(names[r.Reason], r.name)
	}
	_ = table.Flush()
	for _, reason := range reasons {
		text.WriteString(report.Plain("not learnt: "+reason) + "\n")
		for _, name := range slices.Sorted(slices.Values(names[reason])) {
			text.WriteString(report.Plain("  "+name) + "\n")
		}
	}
	for _, note := range l.Notes {
		text.WriteString(report.Plain("note: "+note) + "\n")
	}
	if len(l.Results) == 0 {
		text.WriteString("nothing to learn: the change reaches no config; name some, or pass --all\n")
	} else {
		fmt.Fprintf(&text, "\n%d learnt, %d already cached, %d not learnt\n", counts[learn.Learnt], counts[learn.Cached], counts[learn.Unknown]+counts[learn.Failed])
	}
	_, err := io.WriteString(out, text.String())
	return err
}
