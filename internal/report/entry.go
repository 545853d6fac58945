package report

import "github.com/sweeplint/sweeplint/plan"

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
	Totals      planTotals `json:"totals"`
	Label       string     `json:"label"`
	Notes       []string   `json:"notes"`
}

// NewEntry describes a drafted entry that is not written yet.
func NewEntry(base, path string, keys, description, siblings, notes []string) *Entry {
	return &Entry{
		Version: jsonVersion, Base: base, Path: path, Written: []string{},
		Keys: notNil(keys), Description: notNil(description), Siblings: notNil(siblings), Notes: notNil(notes),
	}
}

// SetPlan records what the change's entries start, and the label for that.
func (e *Entry) SetPlan(p *plan.Plan, label string) {
	if len(p.Jobs) > 0 {
		e.Totals = planTotals(plan.Total(p.Jobs))
		e.Label = label
	}
}

// notNil keeps an empty list from becoming null in JSON.
func notNil[T any](items []T) []T { return append([]T{}, items...) }
