// Package schematest validates a command's real JSON output against the published JSON Schema.
package schematest

import (
	"strings"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/sweeplint/sweeplint/internal/report/schemas"
)

// Check validates a command's output against the command's schema. Check also rejects fields that the schema does not describe,
// although the published schemas allow such fields so that later releases can add more.
func Check(name, output string) error {
	schema, err := Compile(name)
	if err != nil {
		return err
	}
	value, err := jsonschema.UnmarshalJSON(strings.NewReader(output))
	if err != nil {
		return err
	}
	return schema.Validate(value)
}

// Conforms is the testscript command "conforms NAME", which validates the last standard output against the schema NAME.
func Conforms(ts *testscript.TestScript, _ bool, args []string) {
	ts.Check(Check(args[0], ts.ReadFile("stdout")))
}

// Compile returns a command's schema in the strict form that rejects undescribed fields.
func Compile(name string) (*jsonschema.Schema, error) {
	text, err := schemas.Text(name)
	if err != nil {
		return nil, err
	}
	document, err := jsonschema.UnmarshalJSON(strings.NewReader(text))
	if err != nil {
		return nil, err
	}
	refuseOtherFields(document)
	compiler := jsonschema.NewCompiler()
	if err := compiler.AddResource(name, document); err != nil {
		return nil, err
	}
	return compiler.Compile(name)
}

// refuseOtherFields makes a decoded schema reject the fields that it does not describe.
// The top level of a definition in $defs stays open, because a schema that refers to the definition may add fields.
func refuseOtherFields(schema any) {
	if object, ok := schema.(map[string]any); ok {
		object["unevaluatedProperties"] = false
		refuseWithin(object)
	}
}

func refuseWithin(schema any) {
	object, _ := schema.(map[string]any)
	refuseOtherFields(object["items"])
	refuseOtherFields(object["additionalProperties"])
	properties, _ := object["properties"].(map[string]any)
	for _, property := range properties {
		refuseOtherFields(property)
	}
	parts, _ := object["$defs"].(map[string]any)
	for _, part := range parts {
		refuseWithin(part)
	}
}
