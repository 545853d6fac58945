package review

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/rivo/uniseg"

	"github.com/sweeplint/sweeplint/internal/report"
	"github.com/sweeplint/sweeplint/internal/support/counts"
	"github.com/sweeplint/sweeplint/internal/support/wording"
	"github.com/sweeplint/sweeplint/plan"
	"github.com/sweeplint/sweeplint/sweep"
)

// A planLine sums up the jobs of a runner, or of one config on it.
type planLine struct {
	name string
	PlanTotals
	configs []*planLine
}

func (l *planLine) count(job planJob) {
	l.GPUs = counts.Sum(l.GPUs, job.GPUs)
	if job.Kind == plan.Eval {
		l.Evals++
	} else {
		l.Throughput++
	}
}

func lineNamed(lines *[]*planLine, name string) *planLine {
	i := slices.IndexFunc(*lines, func(l *planLine) bool { return l.name == name })
	if i < 0 {
		i = len(*lines)
		*lines = append(*lines, &planLine{name: name})
	}
	return (*lines)[i]
}

// tableLines leaves room on a screen for what follows the table.
const tableLines = 28

// rows returns the table, the costliest first. Unless full, each runner gets an equal share of the lines, and the rest is summed up.
func (p *Plan) rows(full bool) (rows [][]string, brief bool) {
	var runners []*planLine
	lines := 0
	for _, job := range p.Jobs {
		runner := lineNamed(&runners, job.Runner)
		runner.count(job)
		lineNamed(&runner.configs, job.Key).count(job)
	}
	costliest := func(a, b *planLine) int { return cmp.Compare(b.GPUs, a.GPUs) }
	slices.SortStableFunc(runners, costliest)
	for _, runner := range runners {
		lines += 1 + len(runner.configs)
	}
	add := func(l *planLine, indent, remark string) {
		rows = append(rows, []string{indent + l.name, strconv.Itoa(l.Throughput), strconv.Itoa(l.Evals), strconv.Itoa(l.GPUs), remark})
	}
	brief = !full && lines > tableLines
	if brief {
		runners = withRest(runners, tableLines, "runner")
	}
	for _, runner := range runners {
		add(runner, "", "")
		slices.SortStableFunc(runner.configs, costliest)
		configs := runner.configs
		if brief {
			configs = withRest(configs, tableLines/len(runners)-1, "config")
		}
		for _, config := range configs {
			add(config, "  ", string(p.reruns[config.name]))
		}
	}
	return rows, brief
}

// withRest keeps at most so many lines, of which the last sums up all that do not fit. One such line alone would say nothing.
func withRest(lines []*planLine, most int, noun string) []*planLine {
	switch {
	case len(lines) <= most:
		return lines
	case most < 2:
		return nil
	}
	rest := &planLine{name: wording.Count(len(lines)-most+1, "more "+noun)}
	for _, l := range lines[most-1:] {
		rest.Throughput = rest.Throughput + l.Throughput
		rest.Evals = rest.Evals + l.Evals
		rest.GPUs = counts.Sum(rest.GPUs, l.GPUs)
	}
	return append(slices.Clip(lines[:most-1]), rest)
}

// largest describes the job with most GPUs. There must be one.
func (p *Plan) largest() string {
	job := slices.MaxFunc(p.Jobs, func(a, b planJob) int { return cmp.Or(cmp.Compare(a.GPUs, b.GPUs), cmp.Compare(a.Nodes, b.Nodes)) })
	size := wording.Count(job.GPUs, "GPU")
	if job.Nodes > 0 {
		size += " on " + wording.Count(job.Nodes, "node")
	}
	return fmt.Sprintf("largest job: %s (%s, %s at concurrency %s)", size, job.Key, job.Topology, sweep.FormatConcurrencies(job.Concurrencies))
}

// remarks returns the lines below the table.
func (p *Plan) remarks(full, brief, withCurves bool) []string {
	var lines, unchanged []string
	if len(p.Jobs) > 0 {
		lines = append(lines, p.largest())
	}
	jobs := 0
	for _, job := range p.Jobs {
		if p.reruns[job.Key] == needless {
			jobs = jobs + 1
			unchanged = wording.AppendNew(unchanged, job.Key)
		}
	}
	if jobs > 0 {
		lines = append(lines, fmt.Sprintf("selected although nothing of theirs changes, with %d of the %d jobs and evals: %s", jobs, len(p.Jobs), wording.And(wording.Few(unchanged, 2))))
	}
	if withCurves {
		curves, cut := p.CurveLines(full, 4)
		lines = append(lines, curves...)
		brief = brief || cut
	}
	notes := p.Notes
	if !full && len(notes) > 5 {
		notes = append(slices.Clip(notes[:4]), fmt.Sprintf("and %d more", len(notes)-4))
		brief = true
	}
	for _, note := range notes {
		lines = append(lines, "note: "+note)
	}
	if p.Label != "" && !p.labelled {
		lines = append(lines, "label to apply: "+p.Label)
	}
	last := p.Summary
	if p.baseName != "" {
		last += ", against " + p.baseName
	}
	if brief {
		last += "; sweeplint plan --full lists everything"
	}
	return append(lines, last)
}

var planHeader = []string{"Runner and config", "Jobs", "Evals", "GPUs", ""}

// Text returns the plan for a terminal.
func (p *Plan) Text(full bool) string {
	var out strings.Builder
	rows, brief := p.rows(full)
	if len(rows) > 0 {
		rows = slices.Insert(rows, 0, planHeader)
		widths := make([]int, len(planHeader))
		for _, row := range rows {
			for i := range row {
				widths[i] = max(widths[i], uniseg.StringWidth(report.Plain(row[i])))
			}
		}
		for _, row := range rows {
			name := report.Plain(row[0])
			line := fmt.Sprintf("%s%*s  %*s  %*s  %*s  %s", name, widths[0]-uniseg.StringWidth(name), "", widths[1], row[1], widths[2], row[2], widths[3], row[3], row[4])
			out.WriteString(strings.TrimRight(line, " ") + "\n")
		}
		out.WriteString("\n")
	}
	for _, line := range p.remarks(full, brief, true) {
		out.WriteString(report.Plain(line) + "\n")
	}
	return out.String()
}

// Markdown returns the plan as a table for a pull request.
func (p *Plan) Markdown(full bool) string { return p.MarkdownWith(full, true) }

func (p *Plan) MarkdownWith(full, withCurves bool) string {
	var out strings.Builder
	rows, brief := p.rows(full)
	for i, row := range rows {
		runner := row[0]
		config := ""
		if name, indented := strings.CutPrefix(row[0], "  "); indented {
			runner = ""
			config = name
		}
		rows[i] = append([]string{runner, config}, row[1:]...)
	}
	report.WriteTable(&out, append([]string{"Runner", "Config"}, planHeader[1:]...), rows)
	for _, line := range p.remarks(full, brief, withCurves) {
		out.WriteString("- " + report.EscapeMarkdown(line) + "\n")
	}
	return out.String()
}
