package navigate

import (
	"slices"

	"github.com/sweeplint/sweeplint/internal/changelog/entrytext"
	"github.com/sweeplint/sweeplint/internal/support/wildcard"
	"github.com/sweeplint/sweeplint/internal/support/wording"
	"github.com/sweeplint/sweeplint/plan"
	"github.com/sweeplint/sweeplint/schema"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/sweep/diff"
)

// Facts are what a hover shows for a place in a file.
type Facts struct {
	// Description is the schema's description of the field at the place, if there is such a field.
	Description string
	// Argument has paragraphs about the engine argument at the place, if there is such an argument.
	Argument []string
	// Subject names what starts the plan's jobs, as in "This row". Plan is nil if Subject is empty.
	Subject string
	Plan    *plan.Plan
}

// Facts describes the field at the place, and plans the config, row, entry or variant that contains the place.
func (p *Place) Facts() Facts {
	var f Facts
	if p.onField() {
		f.Description = schema.Builtin(p.schema).Describe(p.path...)
	}
	switch {
	case p.onConfigKey():
		f.Subject = "A sweep of this config"
		f.Plan = p.planOf([]string{p.config.Key})
	case p.row != nil:
		f.Subject = "This row"
		f.Plan = filterJobs(p.planOf([]string{p.config.Key}), func(job plan.Job) bool { return job.Row == p.row })
	case p.pattern() != "":
		f.Subject = "This key"
		f.Plan = filterJobs(p.entryPlan(), func(job plan.Job) bool { return wildcard.Match(p.pattern(), job.Key()) })
	case p.entry != nil && p.touches(p.entry.Node.Span().File.Span(p.block.Start, p.entry.Node.Span().End)):
		f.Subject = "This entry"
		f.Plan = p.entryPlan()
	case p.schema == "":
		f.Argument = p.describeArgument()
		if uses := p.uses(); len(uses) > 0 && p.touches(p.topLevelKey().Span()) {
			f.Subject = "A sweep of the rows that use this"
			f.Plan = p.variantPlan(uses)
		}
	}
	if p.entry != nil && f.Plan != nil && !p.isNewEntry() {
		f.Subject += ", if it were added today,"
	}
	return f
}

// onField reports whether the place is on the key or the scalar value of a field that a schema may describe.
func (p *Place) onField() bool {
	if p.schema == "" || p.onConfigKey() || len(p.path) == 0 {
		return false
	}
	isListItem := p.path[len(p.path)-1] == ""
	return !isListItem && p.node.Len() == 0 && p.touches(p.node.Span())
}

func (p *Place) isNewEntry() bool {
	return p.change != nil && slices.Contains(p.change.Changelog().Added, p.entry)
}

func (p *Place) entryPlan() *plan.Plan {
	request := plan.Request{Head: p.head, Entries: diff.Coverage{p.entry}}
	if p.isNewEntry() {
		request.Base = p.change.Base
	}
	return plan.Make(request)
}

func (p *Place) variantPlan(uses []sweep.Binding) *plan.Plan {
	var keys []string
	for _, b := range uses {
		keys = wording.AppendNew(keys, b.Row.Config.Key)
	}
	return filterJobs(p.planOf(keys), func(job plan.Job) bool {
		own, _ := job.Binding()
		return slices.ContainsFunc(uses, func(b sweep.Binding) bool { return b.Row == job.Row && b.String() == own.String() })
	})
}

// filterJobs returns a plan with just the wanted jobs. The plan's notes are dropped, since they may be about other jobs.
func filterJobs(whole *plan.Plan, wanted func(plan.Job) bool) *plan.Plan {
	return &plan.Plan{Jobs: slices.DeleteFunc(whole.Jobs, func(job plan.Job) bool { return !wanted(job) })}
}

func (p *Place) planOf(keys []string) *plan.Plan {
	return plan.Make(plan.Request{Head: p.head, Entries: entrytext.Selecting(keys)})
}
