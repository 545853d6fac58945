package sweep

import (
	"encoding/json"
	"os"
	"path"
	"strings"
	"testing"
)

// TestTableHasTheSchemasFields fails where a field is added to the schema, and its line in rowFields is forgotten.
func TestTableHasTheSchemasFields(t *testing.T) {
	type definition struct {
		Ref        string `json:"$ref"`
		Type       json.RawMessage
		Properties map[string]definition
	}
	var schema struct{ Definitions map[string]definition }
	text, err := os.ReadFile("../schema/master.json")
	if err != nil {
		t.Fatal(err)
	}
	if err := json.Unmarshal(text, &schema); err != nil {
		t.Fatal(err)
	}
	for _, holder := range []string{"fixedScenario", "agenticScenario", "singleNodeRow", "multinodeRow", "agenticRow", "phase", "worker"} {
		if len(schema.Definitions[holder].Properties) == 0 {
			t.Errorf("the schema has no %s", holder)
		}
		for name, property := range schema.Definitions[holder].Properties {
			if property.Ref != "" {
				property = schema.Definitions[path.Base(property.Ref)]
			}
			for word, kind := range map[string]fieldKind{"integer": countField, "boolean": switchField, "number": fractionField} {
				if f := lookUpField(name); strings.Contains(string(property.Type), word) && f.kind != kind && f.effect != placesPoints {
					t.Errorf("%s of %s has the type %s in the schema; give it a line of that kind in rowFields", name, holder, word)
				}
			}
		}
	}
}
