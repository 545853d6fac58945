package schema

import (
	"cmp"
	"slices"

	"github.com/santhosh-tekuri/jsonschema/v6"
)

// Describe returns the description of the field that a path leads to from the file's root, or "". A list's item is the step "".
func (s *Schema) Describe(path ...string) string {
	current := alternatives(s.compiled)
	for _, step := range path {
		var next []*jsonschema.Schema
		for _, parent := range current {
			next = append(next, alternatives(child(parent, step))...)
		}
		current = next
	}
	for _, candidate := range current {
		if candidate.Description != "" {
			return candidate.Description
		}
	}
	return ""
}

func child(parent *jsonschema.Schema, step string) *jsonschema.Schema {
	if step == "" {
		items, _ := parent.Items.(*jsonschema.Schema)
		return cmp.Or(items, parent.Items2020)
	}
	others, _ := parent.AdditionalProperties.(*jsonschema.Schema)
	return cmp.Or(parent.Properties[step], others)
}

// alternatives returns a schema and those that may apply to the same value.
func alternatives(s *jsonschema.Schema) []*jsonschema.Schema {
	if s == nil {
		return nil
	}
	all := []*jsonschema.Schema{s}
	for _, other := range slices.Concat([]*jsonschema.Schema{s.Ref, s.Then, s.Else}, s.AllOf, s.AnyOf, s.OneOf) {
		all = append(all, alternatives(other)...)
	}
	return all
}
