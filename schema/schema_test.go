package schema

import (
	"strings"
	"testing"
)

// TestEveryFieldIsDescribed looks wherever the schemas list the fields of a mapping, since that is what editors complete.
func TestEveryFieldIsDescribed(t *testing.T) {
	for _, name := range Names() {
		s := Builtin(name)
		fields := 0
		var walk func(value jsonValue)
		walk = func(value jsonValue) {
			object, _ := value.(map[string]jsonValue)
			properties, _ := object["properties"].(map[string]jsonValue)
			for field, described := range properties {
				definition := subschema(described.(map[string]jsonValue))
				if ref := definition.text("$ref"); ref != "" {
					definition = s.enclosing(ref)[0]
				}
				if object["additionalProperties"] != false {
					continue
				}
				fields++
				if definition.text("description") == "" {
					t.Errorf("%s: %s has no description", name, field)
				}
			}
			for _, child := range object {
				walk(child)
			}
		}
		walk(s.document)
		if fields < 10 {
			t.Errorf("%s: only %d fields were found", name, fields)
		}
	}
}

func TestHouseSchemaReadsNothingElse(t *testing.T) {
	for text, want := range map[string]string{
		`{"$ref": "file:///other.json"}`: "$ref may only point inside the same file",
		`{"type": "text"}`:               "not a usable JSON Schema",
		`{`:                              "not a usable JSON Schema",
	} {
		if _, err := House("ours.json", text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, want %q", text, err, want)
		}
	}
}
