// Package appendonly implements the append-only rule.
package appendonly

import (
	_ "embed"
	"fmt"
	"slices"

	"github.com/sweeplint/sweeplint/checks/internal/coverage"
	"github.com/sweeplint/sweeplint/internal/support/wording"
	"github.com/sweeplint/sweeplint/lint"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/sweep/diff"
	"github.com/sweeplint/sweeplint/yamldoc"
)

//go:embed doc.md
var doc string

// Rule reports a change with an append-only entry that does more than add points to published curves.
var Rule = &lint.Rule{
	Name:     "append-only",
	Severity: lint.Error,
	Kind:     lint.ChangeRule,
	Doc:      doc,
	Requires: []lint.Requirement{lint.Change},
	Run:      run,
}

const orFullSweep = ", or drop append-only to sweep the whole curve again"

func run(pass *lint.Pass) {
	change := lint.Change.Of(pass)
	added := change.Changelog().Added
	entries := diff.Coverage(added).Where(func(e *sweep.Entry) bool { return e.AppendOnly })
	if len(entries) == 0 {
		return
	}
	if _, known := coverage.Entries(pass, change); !known {
		return
	}
	if len(entries) < len(added) {
		for _, entry := range added {
			if !entry.AppendOnly {
				pass.Report(lint.Problem{
					At:      entry.Span(),
					Message: "this entry is not append-only while another new one is, and one sweep cannot be both",
					Help:    "split them into two pull requests" + orFullSweep,
				})
			}
		}
		return
	}
	grown := map[*sweep.Entry]bool{}
	for _, config := range change.Configs() {
		c := checker{pass, config, entries}
		for _, entry := range c.check() {
			grown[entry] = true
		}
	}
	for _, entry := range entries {
		if !grown[entry] && len(coverage.Configs(pass, entry)) > 0 {
			pass.Report(lint.Problem{
				At:      entry.Node.Get("append-only").Span(),
				Message: "this append-only entry adds no point to its configs, so nothing would run",
				Help:    "add a concurrency or a row" + orFullSweep,
			})
		}
	}
}

// A checker compares one changed config with the change's append-only entries.
type checker struct {
	pass *lint.Pass
	*diff.ConfigChange
	entries diff.Coverage
}

func (c checker) report(at yamldoc.Span, message, help string) {
	c.pass.Report(lint.Problem{
		At:      at,
		Related: c.entries[0].Span(),
		Key:     c.Key(),
		Message: message,
		Help:    help + orFullSweep,
	})
}

func (c checker) namingEntries() []*sweep.Entry { return c.entries.Naming(c.Key()) }

// check reports what append-only forbids in one changed config.
// It returns the entries that need no "adds no point" finding, because the config gains points or has a finding already.
func (c checker) check() []*sweep.Entry {
	switch {
	case c.New == nil:
		c.report(c.entries[0].Span(), c.Key()+" is removed, and an append-only change may only add points",
			"remove it in another pull request")
		return nil
	case c.Old == nil || c.Old.Key != c.Key():
		message := c.Key() + " is not in the base, and an append-only change may only extend published configs"
		c.report(c.New.KeySpan(), message, "add it in another pull request")
		return c.namingEntries()
	case c.Old.Malformed || c.New.Malformed:
		return c.namingEntries()
	}
	lost := pointsMissingFrom(c.Old, c.New)
	gained := pointsMissingFrom(c.New, c.Old)
	altered := slices.IndexFunc(c.Effects, func(effect diff.Effect) bool {
		return effect.Kind == diff.SettingChanged && effect.At.File != c.New.Block.File
	})
	switch {
	case len(c.Fields)+len(lost)+len(gained) == 0 && altered < 0:
		return nil
	case len(c.namingEntries()) == 0:
		message := c.Key() + " changes too, and an append-only change may touch only the configs that it lists"
		c.report(c.New.KeySpan(), message, "change it in another pull request")
	case len(c.Fields) > 0:
		field := c.Fields[0]
		message := fmt.Sprintf("every published point of %s is altered (%s); append-only compares them to the letter", c.Key(), field)
		c.report(c.New.Node.Get(field.Name).Span(), message, "restore "+field.Name)
	case len(lost) > 0:
		message := fmt.Sprintf("%s loses or alters %s, and append-only must keep every published point", c.Key(), listPoints(lost))
		c.report(c.nearest(lost[0]), message, "restore them")
	case altered >= 0:
		effect := c.Effects[altered]
		message := fmt.Sprintf("%s %s of %s runs differently (%s), so its published points would be drawn on one curve with the new ones",
			effect.Row.Scenario, effect.Row.Topology, c.Key(), effect.Detail)
		c.report(effect.At, message, "restore it, and tune only the variants of the new points")
	default:
		c.checkGained(gained)
	}
	return c.namingEntries()
}

func (c checker) checkGained(gained []sweep.Point) {
	curves := map[string]bool{}
	for _, row := range c.Old.Rows {
		curves[curve(row)] = true
	}
	isUnselected := func(p sweep.Point) bool { return !c.entries.Runs(p.Row) }
	isVideo := func(p sweep.Point) bool { return p.Row.Scenario.Type == sweep.VideoGeneration }
	isUnpublished := func(p sweep.Point) bool { return !curves[curve(p.Row)] && !c.publishedElsewhere(p.Row) }
	for _, fault := range []struct {
		applies   func(sweep.Point) bool
		why, help string
	}{
		{isUnselected, "in a scenario type that the entry does not select", "add the type to scenario-type"},
		{isVideo, "but video results cannot be appended to", "take them out"},
		{isUnpublished, "on a curve that is not published yet", "take them out"},
	} {
		points := slices.DeleteFunc(slices.Clone(gained), func(p sweep.Point) bool { return !fault.applies(p) })
		if len(points) > 0 {
			c.report(points[0].Row.ConcurrencySpan, fmt.Sprintf("%s gains %s, %s", c.Key(), listPoints(points), fault.why), fault.help)
			return
		}
	}
}

// publishedElsewhere reports whether another config of the entries publishes the row's curve with the same image.
func (c checker) publishedElsewhere(row *sweep.Row) bool {
	if !slices.Contains(c.Old.Scenarios(), row.Scenario) {
		return false
	}
	base := lint.Change.Of(c.pass).Base
	isOnCurve := func(other *sweep.Row) bool { return curve(other) == curve(row) }
	for _, entry := range c.entries {
		for _, other := range base.Configs(base.KeysOf(entry)) {
			if chart(other) == chart(c.New) && slices.ContainsFunc(other.Rows, isOnCurve) {
				return true
			}
		}
	}
	return false
}

// chart returns a key that is equal for configs whose rows can share a curve.
func chart(config *sweep.Config) string {
	return fmt.Sprintln(config.Image.Value, config.Model.Value, config.ModelPrefix.Value,
		config.Precision.Value, config.Framework.Value, config.Runner.Value, config.Disagg)
}

// curve returns a key that is equal for the rows of a config that the dashboard draws as one line.
func curve(row *sweep.Row) string {
	speculation := ""
	if row.Scenario.Type == sweep.FixedSeqLen {
		speculation = row.Field("spec-decoding")
	}
	return fmt.Sprintln(row.Scenario, speculation, row.Field("kv-offloading"), row.Field("prefill.hardware"), row.Field("decode.hardware"))
}

// pointsMissingFrom returns the benchmark points that the first config has and the second config lacks.
func pointsMissingFrom(config, other *sweep.Config) []sweep.Point {
	has := map[string][]int{}
	for _, row := range other.Rows {
		identity := row.Identity()
		has[identity] = append(has[identity], row.Concurrencies...)
	}
	return slices.DeleteFunc(config.Points(), func(p sweep.Point) bool { return slices.Contains(has[p.Row.Identity()], p.Concurrency) })
}

func (c checker) nearest(lost sweep.Point) yamldoc.Span {
	for _, row := range c.New.Rows {
		if row.Scenario == lost.Row.Scenario && row.Topology == lost.Row.Topology {
			return row.ConcurrencySpan
		}
	}
	return c.New.KeySpan()
}

func listPoints(points []sweep.Point) string {
	names := make([]string, len(points))
	for i, point := range points {
		names[i] = point.String()
	}
	return wording.And(wording.Few(names, 3))
}
