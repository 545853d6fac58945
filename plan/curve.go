package plan

import (
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/internal/support/wording"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/sweep/diff"
)

// A Curve is a set of results that the dashboard replaces as one. Several configs may have points on it.
type Curve struct {
	ModelPrefix, Precision, Hardware, Framework string
	Scenario                                    sweep.Scenario

	// The remaining fields are zero for an agentic curve, which takes points of every serving mode.
	Speculation, Offload string
	Disagg               bool
}

// CurveOf returns the curve on which a row's points are published.
func CurveOf(row *sweep.Row) Curve {
	c := row.Config
	curve := Curve{ModelPrefix: c.ModelPrefix.Value, Precision: c.Precision.Value, Hardware: sweep.Hardware(c.Runner.Value), Framework: c.Framework.Value, Scenario: row.Scenario}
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
	Replaces CurveEffect = "replaces" // the points that the sweep does not run vanish
	Extends  CurveEffect = "extends"  // an append-only sweep keeps them
	Adds     CurveEffect = "adds"     // no config of the base has a point on the curve
)

// A CurveUpdate is what one sweep does to one curve. Every point of the base is taken to be published.
type CurveUpdate struct {
	Curve  Curve
	Effect CurveEffect
	// Jobs are the throughput jobs that give the curve points. There is at least one.
	Jobs []Job
	// Published are the base's rows on the curve.
	Published []*sweep.Row
	// LeftOut are the jobs of the configs that have published points on a replaced curve, still exist, and do not run. They have no Entry.
	LeftOut []Job
}

// Keys returns the configs that run.
func (u CurveUpdate) Keys() []string { return keysOf(u.Jobs) }

// LeftOutKeys returns the configs whose points vanish although they still exist.
func (u CurveUpdate) LeftOutKeys() []string { return keysOf(u.LeftOut) }

// String writes the update as in "replaces dsr1 fp8 b200 sglang 8k1k".
func (u CurveUpdate) String() string { return string(u.Effect) + " " + u.Curve.String() }

func keysOf(jobs []Job) (keys []string) {
	for _, job := range jobs {
		keys = wording.AppendNew(keys, job.Key())
	}
	return keys
}

// CurveUpdates returns what a change's jobs do to the published curves, in the order of the jobs. Evals and video publish on none.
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
			u.Effect, u.LeftOut = Replaces, u.leftOut(change, current[u.Curve])
		}
	}
	return updates
}

// IncompleteCurves returns the updates that leave configs of an agentic curve out.
// Configs seldom share a curve of fixed lengths, and then mostly on purpose, as when one supersedes another.
func IncompleteCurves(change *diff.Change, jobs []Job) []CurveUpdate {
	agentic := slices.DeleteFunc(slices.Clone(jobs), func(job Job) bool { return job.Row.Scenario.Type != sweep.AgenticCoding })
	return slices.DeleteFunc(CurveUpdates(change, agentic), func(u CurveUpdate) bool { return len(u.LeftOut) == 0 })
}

func (u CurveUpdate) leftOut(change *diff.Change, rows []*sweep.Row) []Job {
	running := u.Keys()
	return throughputJobs(slices.DeleteFunc(rows, func(row *sweep.Row) bool {
		if slices.Contains(running, row.Config.Key) {
			return true
		}
		old := change.Before(row.Config.Key)
		return !slices.ContainsFunc(u.Published, func(published *sweep.Row) bool { return published.Config == old })
	}), nil)
}

// rowsByCurve returns a side's rows on at least the updated curves. It parses only the configs whose text has a curve's words.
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
