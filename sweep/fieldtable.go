package sweep

import (
	"strconv"
	"strings"
)

// A rowField says how one field of a row, of its worker blocks or of its scenario item is read and compared.
type rowField struct {
	name string
	kind fieldKind
	// standard is the default, for a count or a text. Writing it out changes nothing. A switch is off by default.
	standard string
	// short names the field in Row.Layout, where its value is not the default. A count follows it, as in EP8.
	short  string
	effect fieldEffect
	// formatSpecific is set for a field that only some versions of the format have.
	// A config that starts or stops stating it has only moved to another version.
	formatSpecific bool
}

type fieldKind int

const (
	textField fieldKind = iota
	countField
	switchField
	fractionField
)

// A fieldEffect says what an edit of a field does to the row's jobs.
type fieldEffect int

const (
	// changesRun needs a changelog entry.
	changesRun fieldEffect = iota
	// describesRun is metadata, which needs no entry.
	describesRun
	// labelsRecipe repeats what a multinode recipe decides. It needs no entry where it is corrected to what the recipe does.
	labelsRecipe
	// namesRecipe is a recipe reference. What counts is the content of the recipe.
	namesRecipe
	// placesPoints gives a row's scenario or its concurrencies, which are compared by themselves.
	placesPoints
)

// rowFields is the one table of a row's fields; schema/master.json says where each may stand. A field that is not listed
// is text that changes what runs. A mapping's line covers the fields inside it. Row.Layout keeps the order of the lines.
var rowFields = []rowField{
	{name: "tp", kind: countField, short: "TP"},
	{name: "pp", kind: countField, standard: "1", short: "PP"},
	{name: "ep", kind: countField, standard: "1", short: "EP", effect: labelsRecipe},
	{name: "dcp-size", kind: countField, standard: "1", short: "DCP", effect: labelsRecipe},
	{name: "pcp-size", kind: countField, standard: "1", short: "PCP"},
	{name: "dwdp-size", kind: countField, standard: "1", short: "DWDP"},
	{name: "dp-attn", kind: switchField, short: "DP-attn", effect: labelsRecipe},
	{name: "num-worker", kind: countField},
	{name: "gpus", kind: countField},
	{name: "gpus-per-worker", kind: countField, formatSpecific: true},
	{name: "num-nodes", kind: countField, formatSpecific: true},
	{name: "spec-decoding", standard: "none"},
	{name: "offloading", standard: "none"},
	{name: "kv-offloading", standard: "none", effect: labelsRecipe},
	{name: "kv-offload-backend", effect: labelsRecipe},
	{name: "dram-utilization", kind: fractionField, effect: labelsRecipe, formatSpecific: true},
	{name: "power", kind: switchField},
	{name: "cpu-power", kind: switchField},
	{name: "require-power", kind: switchField},
	{name: "router", effect: describesRun},
	{name: "kv-p2p-transfer", effect: describesRun},
	{name: "hardware", effect: describesRun},
	{name: "srt-recipe", effect: namesRecipe},
	{name: "eval-srt-recipe", effect: namesRecipe},
	{name: "CONFIG_FILE", effect: namesRecipe},
	{name: "EVAL_CONFIG_FILE", effect: namesRecipe},
	{name: "isl", effect: placesPoints},
	{name: "osl", effect: placesPoints},
	{name: "search-space", effect: placesPoints},
	{name: "conc-list", effect: placesPoints},
	{name: "conc-start", effect: placesPoints},
	{name: "conc-end", effect: placesPoints},
}

// lookUpField returns the table's line for a dotted name, such as prefill.tp or router.version.
func lookUpField(name string) rowField {
	for step := range strings.SplitSeq(name, ".") {
		for _, f := range rowFields {
			if f.name == step {
				return f
			}
		}
	}
	return rowField{effect: changesRun}
}

// read returns a value as upstream's loader sees it, whether that is the default, and whether its type is right.
func (f rowField) read(node Node) (value string, isDefault, ok bool) {
	switch f.kind {
	case countField:
		number, isCount := node.Int()
		value, ok = strconv.Itoa(number), isCount
	case switchField:
		on, isSwitch := node.Bool()
		return strconv.FormatBool(on), !on, isSwitch
	case fractionField:
		number, isNumber := node.Float()
		value, ok = strconv.FormatFloat(number, 'g', -1, 64), isNumber
	default:
		value, ok = plainValue(node), true
	}
	return value, value == f.standard, ok
}
