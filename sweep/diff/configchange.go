package diff

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/internal/support/sets"
	"github.com/sweeplint/sweeplint/internal/support/wording"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/sweep/imageref"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// A ConfigChange is what happened to one config. Its rows are not compared if a side is Malformed.
type ConfigChange struct {
	Old, New *sweep.Config // Old is nil for an added config, and New for a removed one

	// Fields are the changes outside the search space, images included.
	Fields []FieldChange
	// RowMetadata are the changes to the routers, KV transfers and hardware that rows name.
	RowMetadata []FieldChange
	// Concurrencies are the topologies whose concurrencies differ.
	Concurrencies []ConcurrencyChange
	// Points is Concurrencies without the rows that only take another topology, which counts as a changed setting.
	Points []ConcurrencyChange
	// Effects say which scenario types now run something else, and so need a changelog entry.
	Effects []Effect
	// Corrections are the labels of multinode rows that now say what their unchanged recipes do. They need no entry.
	Corrections []Effect
}

// Key returns the config's key at the head, or the one that it had.
func (c *ConfigChange) Key() string { return cmp.Or(c.New, c.Old).Key }

// Differs reports whether anything changes in meaning, or may have.
func (c *ConfigChange) Differs() bool {
	return c.Old == nil || c.New == nil || c.Old.Key != c.New.Key || c.Old.Malformed || c.New.Malformed ||
		len(c.Fields)+len(c.RowMetadata)+len(c.Concurrencies)+len(c.Effects)+len(c.Corrections) > 0
}

// Settings describes the points that both sides run, but not in the same way or under the same labels.
func (c *ConfigChange) Settings() []string {
	var details []string
	for _, effect := range slices.Concat(c.Effects, c.Corrections) {
		if effect.Kind == SettingChanged {
			details = wording.AppendNew(details, effect.Detail)
		}
	}
	return details
}

// A FieldChange is a field with another value. An empty value means that it is not set.
type FieldChange struct {
	Name, Old, New string
}

// String writes "name: old -> new".
func (f FieldChange) String() string {
	return fmt.Sprintf("%s: %s -> %s", f.Name, cmp.Or(f.Old, "none"), cmp.Or(f.New, "none"))
}

// A ConcurrencyChange is a topology of a scenario that runs at other concurrencies, or on one side only.
type ConcurrencyChange struct {
	Scenario sweep.Scenario
	// Topology and Layout are as in Row.
	Topology, Layout string
	Old, New         []int
	// Row is a row of the topology at the head, or nil if it was dropped.
	Row *sweep.Row
}

// String writes the change as in "8k1k TP8/EP8 DP-attn: 32..1024 -> 32..256".
func (c ConcurrencyChange) String() string {
	return fmt.Sprintf("%s %s: %s -> %s", c.Scenario, c.Topology, sweep.FormatConcurrencies(c.Old), sweep.FormatConcurrencies(c.New))
}

// Added returns the concurrencies that only the head runs.
func (c ConcurrencyChange) Added() []int { return missingFrom(c.New, c.Old) }

// Dropped returns the concurrencies that only the base ran.
func (c ConcurrencyChange) Dropped() []int { return missingFrom(c.Old, c.New) }

func missingFrom(values, sorted []int) []int {
	return slices.DeleteFunc(slices.Clone(values), func(value int) bool {
		_, found := slices.BinarySearch(sorted, value)
		return found
	})
}

// An Effect is one reason for which a scenario type of a config runs something else.
type Effect struct {
	ScenarioType string
	Kind         EffectKind
	Detail       string // such as "image: a -> b"
	At           yamldoc.Span
	// Row is a row that a SettingChanged applies to. At may lie in its recipe.
	Row *sweep.Row
	// OnlyDrops is set where points are taken away, and nothing runs that did not before.
	OnlyDrops bool
}

// An EffectKind sorts effects by their cause.
type EffectKind int

// The causes of an Effect.
const (
	ConfigAdded        EffectKind = iota
	FieldChanged                  // one of ConfigChange.Fields
	ConcurrencyChanged            // one of ConfigChange.Points
	SettingChanged                // a row's other fields, or its recipe
)

func (c *Change) compareConfigs(old, config *sweep.Config) *ConfigChange {
	change := &ConfigChange{Old: old, New: config}
	rowsKnown := (old == nil || !old.Malformed) && (config == nil || !config.Malformed)
	if rowsKnown {
		change.Concurrencies = compareConcurrencies(rowsOf(old), rowsOf(config))
		change.Points = change.Concurrencies
	}
	switch {
	case config == nil || config.Node.Kind() != yamldoc.Mapping:
	case old == nil:
		change.affectAll(ConfigAdded, "the config is new", config.KeySpan())
	case !rowsKnown:
		c.compareFields(change)
	default:
		c.compareFields(change)
		change.RowMetadata = fieldChanges(rowMetadata(old), rowMetadata(config))
		c.comparePoints(change)
	}
	return change
}

func (c *Change) comparePoints(change *ConfigChange) {
	var edited map[*sweep.Row]*sweep.Row
	if len(change.Concurrencies) > 0 {
		edited = editedTopologies(change.Old, change.New)
		paired := map[*sweep.Row]bool{}
		for row, was := range edited {
			paired[row], paired[was] = true, true
		}
		unpaired := func(rows []*sweep.Row) []*sweep.Row {
			return slices.DeleteFunc(slices.Clone(rows), func(row *sweep.Row) bool { return paired[row] })
		}
		change.Points = compareConcurrencies(unpaired(change.Old.Rows), unpaired(change.New.Rows))
	}
	scenarios := change.New.Scenarios()
	for _, points := range change.Points {
		if slices.Contains(scenarios, points.Scenario) {
			change.Effects = append(change.Effects, Effect{
				ScenarioType: points.Scenario.Type, Kind: ConcurrencyChanged, Detail: points.String(), At: change.SpanOf(points), OnlyDrops: len(points.Added()) == 0,
			})
		}
	}
	c.compareRows(change, edited)
}

// SpanOf returns where a concurrency change shows at the head.
func (c *ConfigChange) SpanOf(change ConcurrencyChange) yamldoc.Span {
	if change.Row == nil {
		return c.New.KeySpan()
	}
	return change.Row.ConcurrencySpan
}

func (c *ConfigChange) affectAll(kind EffectKind, detail string, at yamldoc.Span) {
	for _, scenarioType := range c.New.ScenarioTypes() {
		c.Effects = append(c.Effects, Effect{ScenarioType: scenarioType, Kind: kind, Detail: detail, At: at})
	}
}

func (c *Change) compareFields(change *ConfigChange) {
	change.Fields = fieldChanges(topFields(change.Old), topFields(change.New))
	for _, field := range change.Fields {
		node := change.New.Node.Get(field.Name)
		// A value of the wrong type is a mistake that the schema rule reports, and no change.
		changesRun := node.Kind() == yamldoc.String || node.Kind() == yamldoc.Absent
		switch field.Name {
		case "model", "precision", "framework":
		case "model-prefix":
			changesRun = changesRun && field.Old != "" && field.New != ""
		case "image":
			changesRun = changesRun && !keepsImage(field.Old, field.New)
		case "runner":
			changesRun = changesRun && c.changesHardware(field.Old, field.New)
		case "disagg":
			_, isBool := node.Bool()
			changesRun = isBool || !node.IsSet()
		default:
			changesRun = false
		}
		if changesRun {
			change.affectAll(FieldChanged, field.String(), cmp.Or(node.Span(), change.New.KeySpan()))
		}
	}
}

// changesHardware reports whether two runner labels name other hardware, and have no runner in common.
func (c *Change) changesHardware(before, after string) bool {
	members := c.Head.Runners().Members(after)
	return before != "" && after != "" && sweep.Hardware(before) != sweep.Hardware(after) &&
		!slices.ContainsFunc(c.Base.Runners().Members(before), func(runner string) bool { return slices.Contains(members, runner) })
}

func topFields(c *sweep.Config) map[string]string {
	fields := map[string]string{}
	for key, node := range c.Node.Fields() {
		switch name := key.Text(); name {
		case "scenarios", "seq-len-configs":
		case "multinode", "disagg":
			if node.IsTrue() {
				fields[name] = "true"
			}
		default:
			fields[name] = strings.TrimRight(node.Plain(), "\n")
		}
	}
	return fields
}

func fieldChanges(before, after map[string]string) []FieldChange {
	var changes []FieldChange
	for _, name := range sets.KeysOfEither(before, after) {
		if before[name] != after[name] {
			changes = append(changes, FieldChange{name, before[name], after[name]})
		}
	}
	return changes
}

// keepsImage reports whether the second text runs the first's image: it is at most respelt or pinned.
func keepsImage(before, after string) bool {
	old, oldErr := imageref.Parse(before)
	image, err := imageref.Parse(after)
	if oldErr != nil || err != nil {
		return before == after
	}
	if old.Digest != "" {
		return old.Digest == image.Digest
	}
	return old.Name() == image.Name()
}

func compareConcurrencies(olds, rows []*sweep.Row) []ConcurrencyChange {
	type curve struct {
		scenario sweep.Scenario
		topology string
	}
	var changes []ConcurrencyChange
	index := map[curve]int{}
	find := func(row *sweep.Row) *ConcurrencyChange {
		key := curve{row.Scenario, row.Topology}
		if _, ok := index[key]; !ok {
			index[key] = len(changes)
			changes = append(changes, ConcurrencyChange{Scenario: row.Scenario, Topology: row.Topology, Layout: row.Layout})
		}
		return &changes[index[key]]
	}
	unchanged := map[string]bool{}
	written := func(row *sweep.Row) string { return fmt.Sprint(row.Scenario, row.Topology, row.Concurrencies) }
	for _, row := range olds {
		change := find(row)
		change.Old = append(change.Old, row.Concurrencies...)
		unchanged[written(row)] = true
	}
	for _, row := range rows {
		change := find(row)
		change.New = append(change.New, row.Concurrencies...)
		if change.Row == nil || unchanged[written(change.Row)] && !unchanged[written(row)] {
			change.Row = row
		}
	}
	for i := range changes {
		changes[i].Old, changes[i].New = sets.Sorted(changes[i].Old), sets.Sorted(changes[i].New)
	}
	changes = slices.DeleteFunc(changes, func(c ConcurrencyChange) bool { return slices.Equal(c.Old, c.New) })
	slices.SortStableFunc(changes, func(a, b ConcurrencyChange) int {
		return cmp.Or(strings.Compare(b.Scenario.Type, a.Scenario.Type), a.Scenario.ISL-b.Scenario.ISL, a.Scenario.OSL-b.Scenario.OSL)
	})
	return changes
}

func rowsOf(c *sweep.Config) []*sweep.Row {
	if c == nil {
		return nil
	}
	return c.Rows
}
