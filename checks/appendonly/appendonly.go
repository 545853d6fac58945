// Package appendonly holds the append-only rule.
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

// Rule is append-only.
var Rule = &lint.Rule{
	Name:     "append-only",
	Severity: lint.Error,
	Kind:     lint.ChangeRule,
	Doc:      doc,
	Requires: []lint.Requirement{lint.Change},
	Run:      run,
}

const otherwise = ", or drop append-only to sweep the whole curve again"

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
					At: entry.Span(), Message: "this entry is not append-only while another new one is, and one sweep cannot be both",
					Help: "split them into two pull requests" + otherwise,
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
				At: entry.Node.Get("append-only").Span(), Message: "this append-only entry adds no point to its configs, so nothing would run",
				Help: "add a concurrency or a row" + otherwise,
			})
		}
	}
}

// A checker judges one changed config.
type checker struct {
	pass *lint.Pass
	*diff.ConfigChange
	entries diff.Coverage
}

func (c checker) report(at yamldoc.Span, message, help string) {
	c.pass.Report(lint.Problem{At: at, Related: c.entries[0].Span(), Key: c.Key(), Message: message, Help: help + otherwise})
}

func (c checker) naming() []*sweep.Entry { return c.entries.Naming(c.Key()) }

// check judges one changed config. It returns the entries that must not also be told that they
// add no point: their config has new ones, or a finding already.
func (c checker) check() []*sweep.Entry {
	switch {
	case c.New == nil:
		c.report(c.entries[0].Span(), c.Key()+" is removed, and an append-only change may only add points", "remove it in another pull request")
		return nil
	case c.Old == nil || c.Old.Key != c.Key():
		c.report(c.New.KeySpan(), c.Key()+" is not in the base, and an append-only change may only extend published configs", "add it in another pull request")
		return c.naming()
	case c.Old.Malformed || c.New.Malformed:
		return c.naming()
	}
	lost := missing(c.Old, c.New)
	gained := missing(c.New, c.Old)
	altered := slices.IndexFunc(c.Effects, func(effect diff.Effect) bool {
		return effect.Kind == diff.SettingChanged && effect.At.File != c.New.Block.File
	})
	switch {
	case len(c.Fields)+len(lost)+len(gained) == 0 && altered < 0:
		return nil
	case len(c.naming()) == 0:
		c.report(c.New.KeySpan(), c.Key()+" changes too, and an append-only change may touch only the configs that it lists", "change it in another pull request")
	case len(c.Fields) > 0:
		field := c.Fields[0]
		c.report(c.New.Node.Get(field.Name).Span(), fmt.Sprintf("every published point of %s is altered (%s); append-only compares them to the letter", c.Key(), field), "restore "+field.Name)
	case len(lost) > 0:
		c.report(c.nearest(lost[0]), fmt.Sprintf("%s loses or alters %s, and append-only must keep every published point", c.Key(), list(lost)), "restore them")
	case altered >= 0:
		effect := c.Effects[altered]
		c.report(effect.At, fmt.Sprintf("%s %s of %s runs differently (%s), so its published points would be drawn on one curve with the new ones",
			effect.Row.Scenario, effect.Row.Topology, c.Key(), effect.Detail), "restore it, and tune only the variants of the new points")
	default:
		c.checkGained(gained)
	}
	return c.naming()
}

func (c checker) checkGained(gained []sweep.Point) {
	curves := map[string]bool{}
	for _, row := range c.Old.Rows {
		curves[curve(row)] = true
	}
	for _, fault := range []struct {
		applies   func(sweep.Point) bool
		why, help string
	}{
		{func(p sweep.Point) bool { return !c.entries.Runs(p.Row) }, "in a scenario type that the entry does not select", "add the type to scenario-type"},
		{func(p sweep.Point) bool { return p.Row.Scenario.Type == sweep.VideoGeneration }, "but video results cannot be appended to", "take them out"},
		{func(p sweep.Point) bool { return !curves[curve(p.Row)] && !c.publishedElsewhere(p.Row) }, "on a curve that is not published yet", "take them out"},
	} {
		if points := slices.DeleteFunc(slices.Clone(gained), func(p sweep.Point) bool { return !fault.applies(p) }); len(points) > 0 {
			c.report(points[0].Row.ConcurrencySpan, fmt.Sprintf("%s gains %s, %s", c.Key(), list(points), fault.why), fault.help)
			return
		}
	}
}

// publishedElsewhere reports whether another listed config draws the row's curve with the same image.
func (c checker) publishedElsewhere(row *sweep.Row) bool {
	base := lint.Change.Of(c.pass).Base
	chart := func(config *sweep.Config) string {
		return fmt.Sprintln(config.Image.Value, config.Model.Value, config.ModelPrefix.Value, config.Precision.Value, config.Framework.Value, config.Runner.Value, config.Disagg)
	}
	return slices.Contains(c.Old.Scenarios(), row.Scenario) && slices.ContainsFunc(c.entries, func(entry *sweep.Entry) bool {
		return slices.ContainsFunc(base.Configs(base.KeysOf(entry)), func(other *sweep.Config) bool {
			return chart(other) == chart(c.New) && slices.ContainsFunc(other.Rows, func(r *sweep.Row) bool { return curve(r) == curve(row) })
		})
	})
}

// curve is equal for the rows of a config that the dashboard draws as one line.
func curve(row *sweep.Row) string {
	speculation := ""
	if row.Scenario.Type == sweep.FixedSeqLen {
		speculation = row.Field("spec-decoding")
	}
	return fmt.Sprintln(row.Scenario, speculation, row.Field("kv-offloading"), row.Field("prefill.hardware"), row.Field("decode.hardware"))
}

// missing returns the points of config that other lacks.
func missing(config, other *sweep.Config) []sweep.Point {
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

func list(points []sweep.Point) string {
	names := make([]string, len(points))
	for i, point := range points {
		names[i] = point.String()
	}
	return wording.And(wording.Few(names, 3))
}
