package review

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/sweeplint/sweeplint/internal/report"
	"github.com/sweeplint/sweeplint/internal/support/counts"
	"github.com/sweeplint/sweeplint/internal/support/wording"
	"github.com/sweeplint/sweeplint/plan"
	"github.com/sweeplint/sweeplint/sweep"
)

// Limits that keep a plan on one screen, unless --full is given.
const (
	maxTableRows = 28
	maxCurves    = 4
	maxNotes     = 4
)

// Document returns a table of the jobs by runner and config, followed by the curves, the notes and the label to apply.
func (p *Plan) Document() *report.Document {
	short := &shortener{full: p.Full}
	return p.document(short, p.curveLines(short, maxCurves))
}

// document takes the lines on curves from its caller, because the step summary lists the curves in a section of their own.
func (p *Plan) document(short *shortener, curveLines []string) *report.Document {
	d := &report.Document{}
	d.Table(p.table(short))
	var lines []string
	if len(p.Jobs) > 0 {
		lines = append(lines, describeLargest(p.Jobs))
	}
	if line := p.describeNeedlessJobs(); line != "" {
		lines = append(lines, line)
	}
	lines = slices.Concat(lines, curveLines, p.noteLines(short))
	if p.Label != "" && !p.hasLabel {
		lines = append(lines, "label to apply: "+p.Label)
	}
	summary := p.Summary
	if p.baseName != "" {
		summary += ", against " + p.baseName
	}
	d.Lines(append(lines, summary+short.hint("plan"))...)
	return d
}

// A subtotal counts the jobs of a runner, or the jobs of one config on a runner.
type subtotal struct {
	name string
	Totals
	configs []*subtotal
}

func (s *subtotal) count(job planJob) {
	s.GPUs = counts.Sum(s.GPUs, job.GPUs)
	if job.Kind == plan.Eval {
		s.Evals++
	} else {
		s.Throughput++
	}
}

func (s *subtotal) row(indent string, remark rerun) []string {
	return []string{indent + s.name, strconv.Itoa(s.Throughput), strconv.Itoa(s.Evals), strconv.Itoa(s.GPUs), string(remark)}
}

// findOrAdd returns the subtotal with a name, after appending it to the list if it is new.
func findOrAdd(list *[]*subtotal, name string) *subtotal {
	i := slices.IndexFunc(*list, func(s *subtotal) bool { return s.name == name })
	if i < 0 {
		i = len(*list)
		*list = append(*list, &subtotal{name: name})
	}
	return (*list)[i]
}

// subtotals counts the jobs by runner, and by config within each runner. Both levels are sorted by GPUs, largest first.
func (p *Plan) subtotals() (runners []*subtotal) {
	for _, job := range p.Jobs {
		runner := findOrAdd(&runners, job.Runner)
		runner.count(job)
		findOrAdd(&runner.configs, job.Key).count(job)
	}
	mostGPUs := func(a, b *subtotal) int { return cmp.Compare(b.GPUs, a.GPUs) }
	slices.SortStableFunc(runners, mostGPUs)
	for _, runner := range runners {
		slices.SortStableFunc(runner.configs, mostGPUs)
	}
	return runners
}

// table returns a row for each runner and each config. If the rows do not fit a screen, each runner gets an equal share of the rows.
func (p *Plan) table(short *shortener) report.Table {
	runners := p.subtotals()
	rows := 0
	for _, runner := range runners {
		rows += 1 + len(runner.configs)
	}
	tooLong := short.exceeds(rows, maxTableRows)
	if tooLong {
		runners = mergeTail(runners, maxTableRows, "runner")
	}
	table := report.Table{Header: []string{"Runner and config", "Jobs", "Evals", "GPUs", ""}, RightAligned: []int{1, 2, 3}}
	for _, runner := range runners {
		table.Rows = append(table.Rows, runner.row("", ""))
		configs := runner.configs
		if tooLong {
			configs = mergeTail(configs, maxTableRows/len(runners)-1, "config")
		}
		for _, config := range configs {
			table.Rows = append(table.Rows, config.row("  ", p.reruns[config.name]))
		}
	}
	return table
}

// mergeTail shortens a list of subtotals to limit entries, the last of which adds up all subtotals that do not fit.
// If only that sum would be left, it returns nil, because the sum would repeat the row above.
func mergeTail(list []*subtotal, limit int, noun string) []*subtotal {
	switch {
	case len(list) <= limit:
		return list
	case limit < 2:
		return nil
	}
	kept := slices.Clip(list[:limit-1])
	rest := &subtotal{name: wording.Count(len(list)-len(kept), "more "+noun)}
	for _, s := range list[len(kept):] {
		rest.Throughput += s.Throughput
		rest.Evals += s.Evals
		rest.GPUs = counts.Sum(rest.GPUs, s.GPUs)
	}
	return append(kept, rest)
}

// describeLargest describes the job that uses the most GPUs. The list of jobs must not be empty.
func describeLargest(jobs []planJob) string {
	job := slices.MaxFunc(jobs, func(a, b planJob) int {
		return cmp.Or(cmp.Compare(a.GPUs, b.GPUs), cmp.Compare(a.Nodes, b.Nodes))
	})
	size := wording.Count(job.GPUs, "GPU")
	if job.Nodes > 0 {
		size += " on " + wording.Count(job.Nodes, "node")
	}
	return fmt.Sprintf("largest job: %s (%s, %s at concurrency %s)", size, job.Key, job.Topology, sweep.FormatConcurrencies(job.Concurrencies))
}

// describeNeedlessJobs counts the jobs of the unchanged configs that no curve needs. It returns "" if there are no such jobs.
func (p *Plan) describeNeedlessJobs() string {
	var keys []string
	jobs := 0
	for _, job := range p.Jobs {
		if p.reruns[job.Key] == needless {
			jobs++
			keys = wording.AppendNew(keys, job.Key)
		}
	}
	if jobs == 0 {
		return ""
	}
	return fmt.Sprintf("selected although they do not change, with %d of the %d jobs and evals: %s",
		jobs, len(p.Jobs), wording.And(wording.Few(keys, 2)))
}

func (p *Plan) noteLines(short *shortener) (lines []string) {
	for i, note := range p.Notes {
		if i == maxNotes && short.exceeds(len(p.Notes), maxNotes+1) {
			return append(lines, fmt.Sprintf("note: and %d more", len(p.Notes)-maxNotes))
		}
		lines = append(lines, "note: "+note)
	}
	return lines
}
