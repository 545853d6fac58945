package schema_test

import (
	"fmt"
	"testing"

	"github.com/sweeplint/sweeplint/schema"
	"github.com/sweeplint/sweeplint/yamldoc"
)

func Example() {
	house, _ := schema.House("house.json", `{"properties": {"tp": {"maximum": 8}}}`)
	for _, violation := range house.ValidateFile(yamldoc.NewFile("row.yaml", "tp: 16\n", nil).Whole().Value()) {
		fmt.Printf("line %d: %s\n", violation.At.Line(), violation.Message)
	}
	// Output: line 1: tp is 16, and must be at most 8
}

func TestBuiltinSchemasFitTheMetaschema(t *testing.T) {
	for _, name := range schema.Names() {
		text, _ := schema.Text(name)
		if _, err := schema.House(name, text); err != nil {
			t.Error(err)
		}
	}
	if _, err := schema.House("bad.json", `{"type": "text"}`); err == nil {
		t.Error("a house schema is not held to the metaschema")
	}
}
