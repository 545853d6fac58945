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

// A ConfigChange describes how one config differs between the base and the head. Rows are not compared if either version is Malformed.
type ConfigChange struct {
	Old, New *sweep.Config // Old is nil for an added config, and New is nil for a removed config

	// Fields are the changes outside the search space, images included.
	Fields []FieldChange
	// RowMetadata are the changes to the routers, KV transfers and hardware that rows name.
	RowMetadata []FieldChange
	// Concurrencies are the topologies whose concurrencies differ.
	Concurrencies []ConcurrencyChange
	// Points is like Concurrencies, but leaves out a row that keeps its concurrencies and changes its topology. That edit is a changed setting.
	Points []ConcurrencyChange
	// Effects are the changes to what the config's scenario types run. Each effect needs a changelog entry.
	Effects []Effect
	// Corrections are edits that only make a multinode row's labels match its unchanged recipe. Corrections need no changelog entry.
	Corrections []Effect
}

// Key returns the config's key at the head, or its old key if the config was removed.
func (c *ConfigChange) Key() string { return cmp.Or(c.New, c.Old).Key }

// Differs reports whether the config changes in meaning, or may have changed because a version is malformed.
func (c *ConfigChange) Differs() bool {
	if c.Old == nil || c.New == nil || c.Old.Key != c.New.Key {
		return true
	}
	changes := len(c.Fields) + len(c.RowMetadata) + len(c.Concurrencies) + len(c.Effects) + len(c.Corrections)
	return changes > 0 || c.Old.Malformed || c.New.Malformed
}

// Settings describes the changed settings and labels of the points that both sides run.
func (c *ConfigChange) Settings() []string {
	var details []string
	for _, effect := range slices.Concat(c.Effects, c.Corrections) {
		if effect.Kind == SettingChanged {
			details = wording.AppendNew(details, effect.Detail)
		}
	}
	return details
}

// A FieldChange is a field whose value changed. An empty value means that the field is not set.
type FieldChange struct {
	Name, Old, New string
}

// String formats the change as "name: old -> new".
func (f FieldChange) String() string {
	return fmt.Sprintf("%s: %s -> %s", f.Name, cmp.Or(f.Old, "none"), cmp.Or(f.New, "none"))
}

// A ConcurrencyChange is a topology of a scenario whose concurrencies changed, or that only one side has.
type ConcurrencyChange struct {
	Scenario sweep.Scenario
	// Topology and Layout are as in [sweep.Row].
	Topology, Layout string
	Old, New         []int
	// Row is a row with the topology at the head, or nil if the head has no such row.
	Row *sweep.Row
}

// String formats the change, as in "8k1k TP8/EP8 DP-attn: 32..1024 -> 32..256".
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

// An Effect is one change to what a scenario type of a config runs.
type Effect struct {
	ScenarioType string
	Kind         EffectKind
	Detail       string // a description of the change, such as "image: a -> b"
	At           yamldoc.Span
	// Row is a row that is affected, if Kind is SettingChanged. At may then be in the row's recipe.
	Row *sweep.Row
	// OnlyDrops is set if the change removes points and runs nothing new.
	OnlyDrops bool
}

// An EffectKind is the cause of an Effect.
type EffectKind int

// The causes of an Effect.
const (
	ConfigAdded        EffectKind = iota
	FieldChanged                  // a top-level field of the config changed
	ConcurrencyChanged            // a topology's concurrencies changed
	SettingChanged                // another field of a row changed, or the row's recipe did
)

func (c *Change) compareConfigs(old, config *sweep.Config) *ConfigChange {
	change := &ConfigChange{Old: old, New: config}
	isMalformed := func(version *sweep.Config) bool { return version != nil && version.Malformed }
	rowsKnown := !isMalformed(old) && !isMalformed(config)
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
			paired[row] = true
			paired[was] = true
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
				ScenarioType: points.Scenario.Type,
				Kind:         ConcurrencyChanged,
				Detail:       points.String(),
				At:           change.SpanOf(points),
				OnlyDrops:    len(points.Added()) == 0,
			})
		}
	}
	c.compareRows(change, edited)
}

// SpanOf returns the position at the head where a concurrency change is reported.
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
		// A value of the wrong type does not count as a change, because the schema rule reports that mistake.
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

// changesHardware reports whether two runner labels name different hardware, and have no runner in common.
func (c *Change) changesHardware(before, after string) bool {
	if before == "" || after == "" || sweep.Hardware(before) == sweep.Hardware(after) {
		return false
	}
	members := c.Head.Runners().Members(after)
	isShared := func(runner string) bool { return slices.Contains(members, runner) }
	return !slices.ContainsFunc(c.Base.Runners().Members(before), isShared)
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

// keepsImage reports whether a new image reference runs the same image as the old reference: only the spelling changed, or a digest was added.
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
	rowKey := func(row *sweep.Row) string { return fmt.Sprint(row.Scenario, row.Topology, row.Concurrencies) }
	for _, row := range olds {
		change := find(row)
		change.Old = append(change.Old, row.Concurrencies...)
		unchanged[rowKey(row)] = true
	}
	for _, row := range rows {
		change := find(row)
		change.New = append(change.New, row.Concurrencies...)
		// Of several rows with one topology, the change is reported at the first edited row.
		isFirstEdited := change.Row != nil && unchanged[rowKey(change.Row)] && !unchanged[rowKey(row)]
		if change.Row == nil || isFirstEdited {
			change.Row = row
		}
	}
	for i := range changes {
		changes[i].Old = sets.Sorted(changes[i].Old)
		changes[i].New = sets.Sorted(changes[i].New)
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
