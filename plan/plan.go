package plan

import (
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/sweep/diff"
)

// A Request is the input of a plan: the repository, the changelog entries and the pull request's labels.
type Request struct {
	Head *sweep.Snapshot
	// Base is needed to find the new points of an append-only entry. Base may be nil.
	Base    *sweep.Snapshot
	Entries diff.Coverage
	// Labels are the pull request's labels. Unless a label changes the selection of jobs, the plan is a full sweep.
	Labels []string
}

// A Plan is the jobs of one sweep: throughput first, then evals.
type Plan struct {
	Jobs []Job
	// Notes say what could not be planned, and where the real sweep may differ from the plan.
	Notes []string
}

// Make plans a sweep. It reads only the configs that the entries select, and their recipes.
func Make(request Request) *Plan {
	p := &planner{Request: request, claimed: map[claim]bool{}}
	entries := request.Entries.Where(p.startsJobs)
	// Plan the all-evals entries first, so that their wider choice of evals takes precedence.
	first := entries.Where(func(e *sweep.Entry) bool { return e.AllEvals })
	rest := entries.Where(func(e *sweep.Entry) bool { return !e.AllEvals })
	for _, entry := range slices.Concat(first, rest) {
		p.add(entry)
	}
	if p.hasLabel(lowestOnly) && p.hasShortSweep() {
		p.throughput = lowestConcurrencies(p.throughput)
	}
	if p.usesRecipeDir {
		p.evals = withoutDuplicates(p.evals)
	}
	jobs := slices.Concat(p.throughput, p.evals)
	p.noteUncertainties(jobs)
	return &Plan{jobs, p.notes}
}

// OfChange returns the jobs that a change's new entries start.
func OfChange(change *diff.Change, labels []string) *Plan {
	return Make(Request{Head: change.Head, Base: change.Base, Entries: change.Changelog().Added, Labels: labels})
}

// The pull request labels that change which jobs are planned.
const (
	allEvals   = "all-evals"
	evalsOnly  = "evals-only"
	lowestOnly = "sweep-enabled"
)

// IsEvalLabel reports whether a label is all-evals or evals-only. Such a label cannot be combined with an append-only or no-evals entry.
func IsEvalLabel(label string) bool {
	return strings.EqualFold(label, allEvals) || strings.EqualFold(label, evalsOnly)
}

type planner struct {
	Request
	throughput, evals []Job
	notes             []string
	claimed           map[claim]bool
	// usesRecipeDir is set once a selected config has srt-recipe-dir. For that layout, upstream's planner chooses evals by finer groups.
	usesRecipeDir bool
}

// A claim marks that one kind of job is already planned for a scenario type of a config. The first entry that asks for the jobs gets the claim.
type claim struct {
	kind              Kind
	key, scenarioType string
}

func (p *planner) hasLabel(name string) bool {
	return slices.ContainsFunc(p.Labels, func(label string) bool { return strings.EqualFold(label, name) })
}

// hasShortSweep reports whether the repository still supports the label for a short sweep.
// The sweep workflow decides; without a workflow, only the layout before srt-recipe-dir does.
func (p *planner) hasShortSweep() bool {
	side := p.Head
	if p.Base != nil {
		side = p.Base
	}
	if side.SweepWorkflow() != nil {
		return side.ReadsLabel(lowestOnly)
	}
	return !p.usesRecipeDir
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
	isBelowLeastEP := func(j Job) bool {
		servers := j.Row.Servers()
		return j.multinode() && len(servers) > 0 && servers[0].EP < leastEP
	}
	for _, rows := range p.claim(Eval, entry, configs) {
		evals := chooseEvals(throughputJobs(rows, entry), entry.AllEvals || p.hasLabel(allEvals), p.usesRecipeDir)
		p.evals = append(p.evals, slices.DeleteFunc(evals, isBelowLeastEP)...)
	}
}

// claim returns the rows that an entry selects and that no earlier entry has claimed. Configs with the
// same unclaimed scenario types form a group, and evals are chosen within each group.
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

// fixedFirst moves fixed-seq-len to the front of the scenario types. That is upstream's order of rows, which breaks ties between evals.
func fixedFirst(types []string) []string {
	if i := slices.Index(types, sweep.FixedSeqLen); i > 0 {
		types[0], types[i] = types[i], types[0]
	}
	return types
}
