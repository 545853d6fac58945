package sweep

import (
	"strings"

	"github.com/sweeplint/sweeplint/yamldoc"
)

// A FieldValue is one setting of a row in a form that ignores how it was written.
type FieldValue struct{ Name, Value string }

// Field returns a field of the row or its scenario item by its dotted name,
// such as "prefill.tp". It is empty if absent or equal to its default.
func (r *Row) Field(name string) string {
	for _, f := range r.Fields {
		if f.Name == name {
			return f.Value
		}
	}
	return ""
}

// Identity is equal for rows that differ in nothing but their concurrencies.
func (r *Row) Identity() string {
	var text strings.Builder
	text.WriteString(r.Scenario.Type + " " + r.Scenario.String())
	for _, f := range r.Fields {
		text.WriteString("\n" + f.Name + "=" + f.Value)
	}
	return text.String()
}

func (r *Row) addFields(prefix string, mapping yamldoc.Node) {
	for key, node := range mapping.Fields() {
		name := key.Text()
		switch known := LookUpField(name); {
		case !node.IsSet(), prefix == "" && known.Effect == placesPoints:
		case node.Kind() == yamldoc.Mapping:
			r.addFields(prefix+name+".", node)
		case name == "additional-settings":
			for _, item := range node.Items() {
				setting, value, _ := strings.Cut(item.Text(), "=")
				r.Fields = append(r.Fields, FieldValue{prefix + setting, value})
			}
		default:
			value, isDefault, ok := known.read(node)
			r.malformed = r.malformed || !ok
			// Only a worker block may leave num-worker out.
			if !isDefault && prefix+name+"="+value != "worker.num-worker=1" {
				r.Fields = append(r.Fields, FieldValue{prefix + name, value})
			}
		}
	}
}
