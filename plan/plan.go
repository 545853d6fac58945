package plan

import (
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/internal/changelog/entrytext"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/sweep/diff"
)

// A Request is what a plan follows from.
type Request struct {
	Head *sweep.Snapshot
	// Base tells an append-only entry which points are new. It may be nil.
	Base    *sweep.Snapshot
	Entries diff.Coverage
	// Labels are the pull request's. Without any that alter it, the plan is a full sweep.
	Labels []string
}

// A Plan is the jobs of one sweep: throughput first, then evals.
type Plan struct {
	Jobs []Job
	// Notes name what could not be planned, and where the real sweep may differ.
	Notes []string
}

// Make plans a sweep. It reads only the configs that the entries select, and their recipes.
func Make(request Request) *Plan {
	p := &planner{Request: request, claimed: map[claim]bool{}}
	entries := request.Entries.Where(p.readable)
	// An all-evals entry goes first, so that its wider choice of evals wins.
	for _, entry := range slices.Concat(entries.Where(func(e *sweep.Entry) bool { return e.AllEvals }), entries.Where(func(e *sweep.Entry) bool { return !e.AllEvals })) {
		p.add(entry)
	}
	if p.hasLabel(lowestOnly) && p.hasShortSweep() {
		p.throughput = lowestConcurrencies(p.throughput)
	}
	if p.bindsRecipes {
		p.evals = collapse(p.evals)
	}
	jobs := slices.Concat(p.throughput, p.evals)
	p.noteDoubts(jobs)
	return &Plan{jobs, p.notes}
}

// ForKeys plans a full sweep of keys or patterns, with all their scenario types.
func ForKeys(head *sweep.Snapshot, keys, labels []string) *Plan {
	return Make(Request{Head: head, Entries: entrytext.Selecting(keys), Labels: labels})
}

// The labels that alter a plan.
const (
	allEvals   = "all-evals"
	evalsOnly  = "evals-only"
	lowestOnly = "sweep-enabled"
)

// IsEvalLabel reports whether a label asks for other evals, which an append-only or no-evals entry forbids.
func IsEvalLabel(label string) bool {
	return strings.EqualFold(label, allEvals) || strings.EqualFold(label, evalsOnly)
}

type planner struct {
	Request
	throughput, evals []Job
	notes             []string
	claimed           map[claim]bool
	// bindsRecipes is set once a config of the layout with srt-recipe-dir is selected, whose planner chooses evals more finely.
	bindsRecipes bool
}

// A claim is a scenario type of a config, whose jobs of a kind come from the first entry that asks for them.
type claim struct {
	kind              Kind
	key, scenarioType string
}

func (p *planner) hasLabel(name string) bool {
	return slices.ContainsFunc(p.Labels, func(label string) bool { return strings.EqualFold(label, name) })
}

// hasShortSweep reports whether the label for a short sweep is still in use: the workflow says so or, without one, the layout.
func (p *planner) hasShortSweep() bool {
	side := p.Head
	if p.Base != nil {
		side = p.Base
	}
	if side.SweepWorkflow() != nil {
		return side.ReadsLabel(lowestOnly)
	}
	return !p.bindsRecipes
}

func (p *planner) add(entry *sweep.Entry) {
	configs := p.configsOf(entry)
	if !entry.EvalsOnly && !entry.AllEvals && !p.hasLabel(evalsOnly) {
		for _, rows := range p.claim(Throughput, entry, configs) {
			jobs := throughputJobs(rows, entry)
			if entry.AppendOnly && p.Base != nil {
				jobs = newPoints(jobs, p.Base)
			}
			p.throughput = append(p.throughput, jobs...)
		}
	}
	if entry.AppendOnly || entry.NoEvals {
		return
	}
	leastEP, _ := entry.Node.Get("eval-min-prefill-ep").Int()
	for _, rows := range p.claim(Eval, entry, configs) {
		evals := chooseEvals(throughputJobs(rows, entry), entry.AllEvals || p.hasLabel(allEvals), p.bindsRecipes)
		p.evals = append(p.evals, slices.DeleteFunc(evals, func(j Job) bool { return j.multinode() && len(j.Row.Servers()) > 0 && j.Row.Servers()[0].EP < leastEP })...)
	}
}

// claim returns the rows that an entry is the first to ask for. Configs with the
// same scenario types left form a group, within which evals are chosen together.
func (p *planner) claim(kind Kind, entry *sweep.Entry, configs []*sweep.Config) [][]*sweep.Row {
	var groups [][]*sweep.Row
	index := map[string]int{}
	for _, config := range configs {
		left := slices.DeleteFunc(slices.Clone(entry.ScenarioTypes), func(t string) bool { return p.claimed[claim{kind, config.Key, t}] })
		name := strings.Join(left, " ")
		if _, seen := index[name]; !seen {
			index[name] = len(groups)
			groups = append(groups, nil)
		}
		for _, scenarioType := range fixedFirst(left) {
			p.claimed[claim{kind, config.Key, scenarioType}] = true
			for _, row := range config.Rows {
				if row.Scenario.Type == scenarioType {
					groups[index[name]] = append(groups[index[name]], row)
				}
			}
		}
	}
	return groups
}

// fixedFirst gives upstream's order of rows, which decides ties between evals.
func fixedFirst(types []string) []string {
	if i := slices.Index(types, sweep.FixedSeqLen); i > 0 {
		types[0], types[i] = types[i], types[0]
	}
	return types
}
