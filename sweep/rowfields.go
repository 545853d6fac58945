package sweep

import (
	"slices"
	"strconv"
	"strings"

	"github.com/sweeplint/sweeplint/yamldoc"
)

// A field is one setting of a row in a form that ignores how it was written.
type field struct{ name, value string }

// Field returns a field of the row or its scenario item by its dotted name,
// such as "prefill.tp". It is empty if absent or equal to its default.
func (r *Row) Field(name string) string {
	for _, f := range r.fields {
		if f.name == name {
			return f.value
		}
	}
	return ""
}

// Identity is equal for rows that differ in nothing but their concurrencies.
func (r *Row) Identity() string {
	var text strings.Builder
	text.WriteString(r.Scenario.Type + " " + r.Scenario.String())
	for _, f := range r.fields {
		text.WriteString("\n" + f.name + "=" + f.value)
	}
	return text.String()
}

func (r *Row) addFields(prefix string, mapping Node) {
	for key, node := range mapping.Fields() {
		switch name := key.Text(); {
		case !node.IsSet():
		case prefix == "" && slices.Contains([]string{"isl", "osl", "search-space", "conc-list", "conc-start", "conc-end"}, name):
		case node.Kind() == yamldoc.Mapping:
			r.addFields(prefix+name+".", node)
		case name == "additional-settings":
			for _, item := range node.Items() {
				setting, value, _ := strings.Cut(item.Text(), "=")
				r.fields = append(r.fields, field{prefix + setting, value})
			}
		default:
			value, standard, ok := normalize(name, node)
			r.malformed = r.malformed || !ok
			if value != standard && prefix+name+"="+value != "worker.num-worker=1" {
				r.fields = append(r.fields, field{prefix + name, value})
			}
		}
	}
}

// normalize returns a field's value as upstream's loader sees it, its default, and whether its type is right.
func normalize(name string, node Node) (value, standard string, ok bool) {
	switch name {
	case "pp", "ep", "dcp-size", "pcp-size", "dwdp-size":
		standard = "1"
		fallthrough
	case "tp", "num-worker", "num-nodes", "gpus", "gpus-per-worker":
		number, ok := node.Int()
		return strconv.Itoa(number), standard, ok
	case "dp-attn", "power", "cpu-power", "require-power":
		set, ok := node.Bool()
		return strconv.FormatBool(set), "false", ok
	case "dram-utilization":
		number, ok := node.Float()
		return strconv.FormatFloat(number, 'g', -1, 64), "", ok
	case "spec-decoding", "kv-offloading", "offloading":
		standard = "none"
	}
	return plainValue(node), standard, true
}

// plainValue is Canonical without the quotes around text.
func plainValue(node Node) string {
	switch {
	case !node.IsSet():
		return ""
	case node.Kind() == yamldoc.String:
		return node.Text()
	}
	return node.Canonical()
}
