package plan

import (
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/internal/support/sets"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/sweep/diff"
)

// A Curve is a set of results that the dashboard replaces as a whole. Several configs may have points on the same curve.
type Curve struct {
	ModelPrefix, Precision, Hardware, Framework string
	Scenario                                    sweep.Scenario

	// Speculation, Offload and Disagg are zero for an agentic curve, which combines the points of every serving mode.
	Speculation, Offload string
	Disagg               bool
}

// CurveOf returns the curve on which a row's points are published.
func CurveOf(row *sweep.Row) Curve {
	c := row.Config
	curve := Curve{
		ModelPrefix: c.ModelPrefix.Value,
		Precision:   c.Precision.Value,
		Hardware:    sweep.Hardware(c.Runner.Value),
		Framework:   c.Framework.Value,
		Scenario:    row.Scenario,
	}
	if row.Scenario.Type != sweep.AgenticCoding {
		curve.Speculation = row.Field("spec-decoding")
		curve.Offload = row.Field("kv-offloading")
		curve.Disagg = c.Disagg
	}
	return curve
}

// String names the curve, as in "dsr1 fp8 b200 sglang 8k1k mtp".
func (c Curve) String() string {
	words := []string{c.ModelPrefix, c.Precision, c.Hardware, c.Framework, c.Scenario.String(), c.Speculation}
	if c.Disagg {
		words = append(words, "disagg")
	}
	if c.Offload != "" {
		words = append(words, c.Offload+"-offload")
	}
	return strings.Join(slices.DeleteFunc(words, func(word string) bool { return word == "" }), " ")
}

// A CurveEffect says what a sweep does to a curve.
type CurveEffect string

// The effects on a curve.
const (
	Replaces CurveEffect = "replaces" // published points that the sweep does not run are removed
	Extends  CurveEffect = "extends"  // an append-only sweep keeps the published points
	Adds     CurveEffect = "adds"     // no config of the base has a point on the curve
)

// A CurveUpdate describes what one sweep does to one curve. It assumes that every point of the base is published.
type CurveUpdate struct {
	Curve  Curve
	Effect CurveEffect
	// Jobs are the throughput jobs that add points to the curve. There is at least one job.
	Jobs []Job
	// Published are the base's rows on the curve.
	Published []*sweep.Row
	// LeftOut are the jobs that a replaced curve loses: their configs still exist and have published points, but are not swept.
	// These jobs have no Entry.
	LeftOut []Job
}

// Keys returns the keys of the configs that the sweep runs on the curve.
func (u CurveUpdate) Keys() []string { return sets.Distinct(u.Jobs, Job.Key) }

// LeftOutKeys returns the keys of the configs that still exist, but lose their published points.
func (u CurveUpdate) LeftOutKeys() []string { return sets.Distinct(u.LeftOut, Job.Key) }

// CurveUpdates returns what a change's jobs do to the published curves, in the order of the jobs. Evals and video jobs belong to no curve.
func CurveUpdates(change *diff.Change, jobs []Job) []CurveUpdate {
	var updates []CurveUpdate
	index := map[Curve]int{}
	for _, job := range jobs {
		curve := CurveOf(job.Row)
		if job.Kind != Throughput || curve.ModelPrefix == "" || curve.Scenario.Type == sweep.VideoGeneration {
			continue
		}
		if _, seen := index[curve]; !seen {
			index[curve] = len(updates)
			updates = append(updates, CurveUpdate{Curve: curve})
		}
		updates[index[curve]].Jobs = append(updates[index[curve]].Jobs, job)
	}
	published := rowsByCurve(change.Base, updates)
	current := rowsByCurve(change.Head, updates)
	for i := range updates {
		u := &updates[i]
		u.Published = published[u.Curve]
		switch {
		case len(u.Published) == 0:
			u.Effect = Adds
		case !slices.ContainsFunc(u.Jobs, func(job Job) bool { return !job.Entry.AppendOnly }):
			u.Effect = Extends
		default:
			u.Effect = Replaces
			u.LeftOut = u.leftOut(change, current[u.Curve])
		}
	}
	return updates
}

// IncompleteCurves returns the updates that sweep only some of the configs on an agentic curve. It ignores curves of fixed lengths:
// configs seldom share such a curve, and usually do so on purpose, as when one config supersedes another.
func IncompleteCurves(change *diff.Change, jobs []Job) []CurveUpdate {
	agentic := slices.DeleteFunc(slices.Clone(jobs), func(job Job) bool { return job.Row.Scenario.Type != sweep.AgenticCoding })
	return slices.DeleteFunc(CurveUpdates(change, agentic), func(u CurveUpdate) bool { return len(u.LeftOut) == 0 })
}

func (u CurveUpdate) leftOut(change *diff.Change, rows []*sweep.Row) []Job {
	running := u.Keys()
	var left []*sweep.Row
	for _, row := range rows {
		if slices.Contains(running, row.Config.Key) {
			continue
		}
		old := change.Before(row.Config.Key)
		if slices.ContainsFunc(u.Published, func(published *sweep.Row) bool { return published.Config == old }) {
			left = append(left, row)
		}
	}
	return throughputJobs(left, nil)
}

// rowsByCurve returns a side's rows by curve. The result is complete only for the updated curves,
// because only the configs whose text mentions such a curve's model, hardware, framework and precision are parsed.
func rowsByCurve(side *sweep.Snapshot, updates []CurveUpdate) map[Curve][]*sweep.Row {
	if len(updates) == 0 {
		return nil
	}
	var keys []string
	for _, block := range side.ConfigBlocks() {
		text := block.Fingerprint()
		if block.Name != "" && slices.ContainsFunc(updates, func(u CurveUpdate) bool { return u.Curve.mayBeIn(text) }) {
			keys = append(keys, block.Name)
		}
	}
	rows := map[Curve][]*sweep.Row{}
	seen := map[*sweep.Config]bool{}
	for _, config := range side.Configs(keys) {
		if config.Malformed || seen[config] {
			continue
		}
		seen[config] = true
		for _, row := range config.Rows {
			rows[CurveOf(row)] = append(rows[CurveOf(row)], row)
		}
	}
	return rows
}

func (c Curve) mayBeIn(text string) bool {
	words := []string{c.ModelPrefix, c.Hardware, c.Framework, c.Precision}
	if c.Scenario.Type == sweep.AgenticCoding {
		words = append(words, sweep.AgenticCoding)
	}
	return !slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(text, word) })
}
