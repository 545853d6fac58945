package sweep

import (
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
		name := key.Text()
		switch known := lookUpField(name); {
		case !node.IsSet(), prefix == "" && known.effect == placesPoints:
		case node.Kind() == yamldoc.Mapping:
			r.addFields(prefix+name+".", node)
		case name == "additional-settings":
			for _, item := range node.Items() {
				setting, value, _ := strings.Cut(item.Text(), "=")
				r.fields = append(r.fields, field{prefix + setting, value})
			}
		default:
			value, isDefault, ok := known.read(node)
			r.malformed = r.malformed || !ok
			// Only a worker block may leave num-worker out.
			if !isDefault && prefix+name+"="+value != "worker.num-worker=1" {
				r.fields = append(r.fields, field{prefix + name, value})
			}
		}
	}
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
