package sweep

import (
	"strings"

	"github.com/sweeplint/sweeplint/yamldoc"
)

// A FieldValue is a field of a row, with its dotted name and a normalized value.
type FieldValue struct{ Name, Value string }

// Field returns the value of a field of the row or its scenario item, by a dotted name
// such as "prefill.tp". It returns "" if the field is absent or has its default value.
func (r *Row) Field(name string) string {
	for _, f := range r.Fields {
		if f.Name == name {
			return f.Value
		}
	}
	return ""
}

// Identity returns a text that is equal for rows that differ only in their concurrencies.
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
		switch known := lookUpField(name); {
		case !node.IsSet(), prefix == "" && known.effect == placesPoints:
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
			// num-worker defaults to 1 in a worker block, but has no default under prefill or decode.
			if !isDefault && prefix+name+"="+value != "worker.num-worker=1" {
				r.Fields = append(r.Fields, FieldValue{prefix + name, value})
			}
		}
	}
}
