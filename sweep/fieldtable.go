package sweep

import (
	"strconv"
	"strings"

	"github.com/sweeplint/sweeplint/yamldoc"
)

// A rowField says how one field of a row, of its worker blocks or of its scenario item is read and compared.
type rowField struct {
	Name string
	kind fieldKind
	// standard is the default, for a count or a text. Writing it out changes nothing. A switch is off by default.
	standard string
	// short names the field in Row.Layout, where its value is not the default. A count follows it, as in EP8.
	short  string
	Effect fieldEffect
	// formatSpecific is set for a field that only some versions of the format have.
	// A config that starts or stops stating it has only moved to another version.
	FormatSpecific bool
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
	DescribesRun
	// labelsRecipe repeats what a multinode recipe decides. It needs no entry where it is corrected to what the recipe does.
	LabelsRecipe
	// namesRecipe is a recipe reference. What counts is the content of the recipe.
	NamesRecipe
	// placesPoints gives a row's scenario or its concurrencies, which are compared by themselves.
	placesPoints
)

// RowFields is the one table of a row's fields; schema/master.json says where each may stand. A field that is not listed
// is text that changes what runs. A mapping's line covers the fields inside it. Row.Layout keeps the order of the lines.
var RowFields = []rowField{
	{Name: "tp", kind: countField, short: "TP"},
	{Name: "pp", kind: countField, standard: "1", short: "PP"},
	{Name: "ep", kind: countField, standard: "1", short: "EP", Effect: LabelsRecipe},
	{Name: "dcp-size", kind: countField, standard: "1", short: "DCP", Effect: LabelsRecipe},
	{Name: "pcp-size", kind: countField, standard: "1", short: "PCP"},
	{Name: "dwdp-size", kind: countField, standard: "1", short: "DWDP"},
	{Name: "dp-attn", kind: switchField, short: "DP-attn", Effect: LabelsRecipe},
	{Name: "num-worker", kind: countField},
	{Name: "gpus", kind: countField},
	{Name: "gpus-per-worker", kind: countField, FormatSpecific: true},
	{Name: "num-nodes", kind: countField, FormatSpecific: true},
	{Name: "spec-decoding", standard: "none"},
	{Name: "offloading", standard: "none"},
	{Name: "kv-offloading", standard: "none", Effect: LabelsRecipe},
	{Name: "kv-offload-backend", Effect: LabelsRecipe},
	{Name: "dram-utilization", kind: fractionField, Effect: LabelsRecipe, FormatSpecific: true},
	{Name: "power", kind: switchField},
	{Name: "cpu-power", kind: switchField},
	{Name: "require-power", kind: switchField},
	{Name: "router", Effect: DescribesRun},
	{Name: "kv-p2p-transfer", Effect: DescribesRun},
	{Name: "hardware", Effect: DescribesRun},
	{Name: "srt-recipe", Effect: NamesRecipe},
	{Name: "eval-srt-recipe", Effect: NamesRecipe},
	{Name: "CONFIG_FILE", Effect: NamesRecipe},
	{Name: "EVAL_CONFIG_FILE", Effect: NamesRecipe},
	{Name: "isl", Effect: placesPoints},
	{Name: "osl", Effect: placesPoints},
	{Name: "search-space", Effect: placesPoints},
	{Name: "conc-list", Effect: placesPoints},
	{Name: "conc-start", Effect: placesPoints},
	{Name: "conc-end", Effect: placesPoints},
}

// LookUpField returns the table's line for a dotted name, such as prefill.tp or router.version.
func LookUpField(name string) rowField {
	for step := range strings.SplitSeq(name, ".") {
		for _, f := range RowFields {
			if f.Name == step {
				return f
			}
		}
	}
	return rowField{Effect: changesRun}
}

// read returns a value as upstream's loader sees it, whether that is the default, and whether its type is right.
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
