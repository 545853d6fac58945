package sweep

import (
	"strconv"
	"strings"

	"github.com/sweeplint/sweeplint/yamldoc"
)

// A rowField describes how to read and compare one field of a row, a worker block or a scenario item.
type rowField struct {
	name string
	kind fieldKind
	// standard is the default of a count or a text; a switch is off by default. Writing the default out does not change a row.
	standard string
	// short is the field's abbreviation in Row.Layout, which shows only values other than the default. A count follows, as in EP8.
	short  string
	effect FieldEffect
	// formatSpecific is set for a field that only some versions of upstream's format have.
	formatSpecific bool
}

type fieldKind int

const (
	textField fieldKind = iota
	countField
	switchField
	fractionField
)

// A FieldEffect says how an edit of a row's field affects the row's jobs.
type FieldEffect int

const (
	// ChangesRun marks a field that changes what runs, so an edit needs a changelog entry.
	ChangesRun FieldEffect = iota
	// DescribesRun marks metadata. An edit needs no changelog entry.
	DescribesRun
	// LabelsRecipe marks a field that repeats a setting of a multinode recipe. Correcting the field to match the recipe needs no entry.
	LabelsRecipe
	// NamesRecipe marks a recipe reference. The recipe's content is compared in place of the reference.
	NamesRecipe
	// placesPoints marks a field that sets a row's scenario or concurrencies, which are compared separately.
	placesPoints
)

// rowFields is the only table of a row's fields; schema/master.json says where each field is allowed. An unlisted field
// is text that changes what runs. The line for a mapping covers the mapping's fields. Row.Layout follows the order of the table.
var rowFields = []rowField{
	{name: "tp", kind: countField, short: "TP"},
	{name: "pp", kind: countField, standard: "1", short: "PP"},
	{name: "ep", kind: countField, standard: "1", short: "EP", effect: LabelsRecipe},
	{name: "dcp-size", kind: countField, standard: "1", short: "DCP", effect: LabelsRecipe},
	{name: "pcp-size", kind: countField, standard: "1", short: "PCP"},
	{name: "dwdp-size", kind: countField, standard: "1", short: "DWDP"},
	{name: "dp-attn", kind: switchField, short: "DP-attn", effect: LabelsRecipe},
	{name: "num-worker", kind: countField},
	{name: "gpus", kind: countField},
	{name: "gpus-per-worker", kind: countField, formatSpecific: true},
	{name: "num-nodes", kind: countField, formatSpecific: true},
	{name: "spec-decoding", standard: "none"},
	{name: "offloading", standard: "none"},
	{name: "kv-offloading", standard: "none", effect: LabelsRecipe},
	{name: "kv-offload-backend", effect: LabelsRecipe},
	{name: "dram-utilization", kind: fractionField, effect: LabelsRecipe, formatSpecific: true},
	{name: "power", kind: switchField},
	{name: "cpu-power", kind: switchField},
	{name: "require-power", kind: switchField},
	{name: "router", effect: DescribesRun},
	{name: "kv-p2p-transfer", effect: DescribesRun},
	{name: "hardware", effect: DescribesRun},
	{name: "srt-recipe", effect: NamesRecipe},
	{name: "eval-srt-recipe", effect: NamesRecipe},
	{name: "CONFIG_FILE", effect: NamesRecipe},
	{name: "EVAL_CONFIG_FILE", effect: NamesRecipe},
	{name: "isl", effect: placesPoints},
	{name: "osl", effect: placesPoints},
	{name: "search-space", effect: placesPoints},
	{name: "conc-list", effect: placesPoints},
	{name: "conc-start", effect: placesPoints},
	{name: "conc-end", effect: placesPoints},
}

// EffectOf returns the effect of editing a row's field, given by its dotted name, such as prefill.tp.
func EffectOf(field string) FieldEffect { return lookUpField(field).effect }

// FormatSpecificFields returns the row fields that only some versions of upstream's format have.
// A config that starts or stops using such a field has only moved to another version.
func FormatSpecificFields() (names []string) {
	for _, f := range rowFields {
		if f.formatSpecific {
			names = append(names, f.name)
		}
	}
	return names
}

// lookUpField returns the line of rowFields for a dotted name, such as prefill.tp or router.version.
func lookUpField(name string) rowField {
	for step := range strings.SplitSeq(name, ".") {
		for _, f := range rowFields {
			if f.name == step {
				return f
			}
		}
	}
	return rowField{effect: ChangesRun}
}

// read returns a field's value as upstream's loader converts it, whether the value is the default, and whether its type is right.
func (f rowField) read(node yamldoc.Node) (value string, isDefault, ok bool) {
	switch f.kind {
	case countField:
		number, isCount := node.Int()
		value = strconv.Itoa(number)
		ok = isCount
	case switchField:
		on, isSwitch := node.Bool()
		return strconv.FormatBool(on), !on, isSwitch
	case fractionField:
		number, isNumber := node.Float()
		value = strconv.FormatFloat(number, 'g', -1, 64)
		ok = isNumber
	default:
		value = node.Plain()
		ok = true
	}
	return value, value == f.standard, ok
}
