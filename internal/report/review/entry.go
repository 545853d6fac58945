package review

import (
	"github.com/sweeplint/sweeplint/internal/report"
	"github.com/sweeplint/sweeplint/plan"
)

// An Entry is what the entry command did, as plain data.
type Entry struct {
	Version int    `json:"version"`
	Base    string `json:"base"`
	// Path is the changelog's. Written holds it if the file was rewritten.
	Path    string   `json:"path"`
	Written []string `json:"written"`
	Patch   string   `json:"patch"`
	// Keys and Description are empty where no entry is needed.
	Keys        []string   `json:"keys"`
	Description []string   `json:"description"`
	Siblings    []string   `json:"siblings"`
	Totals      PlanTotals `json:"totals"`
	Label       string     `json:"label"`
	Notes       []string   `json:"notes"`
}

// NewEntry describes a drafted entry that is not written yet.
func NewEntry(base, path string, keys, description, siblings, notes []string) *Entry {
	return &Entry{
		Version: report.JSONVersion, Base: base, Path: path, Written: []string{},
		Keys: report.NotNil(keys), Description: report.NotNil(description), Siblings: report.NotNil(siblings), Notes: report.NotNil(notes),
	}
}

// SetPlan records what the change's entries start, and the label for that.
func (e *Entry) SetPlan(p *plan.Plan, label string) {
	if len(p.Jobs) > 0 {
		e.Totals = PlanTotals(plan.Total(p.Jobs))
		e.Label = label
	}
}
