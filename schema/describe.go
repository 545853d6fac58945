package schema

import (
	"cmp"
	"maps"
	"slices"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/sweeplint/sweeplint/internal/support/sets"
)

// Describe returns the description of the field at a path from the file's root, or "". In a path, "" selects a list's item.
func (s *Schema) Describe(path ...string) string {
	for _, candidate := range s.at(path) {
		if candidate.Description != "" {
			return candidate.Description
		}
	}
	return ""
}

// Fields returns the names of the fields that the mapping at a path may have, sorted.
func (s *Schema) Fields(path ...string) (names []string) {
	for _, candidate := range s.at(path) {
		names = slices.AppendSeq(names, maps.Keys(candidate.Properties))
	}
	return sets.Sorted(names)
}

// Choices returns the allowed texts for the field at a path, if the schema lists any.
func (s *Schema) Choices(path ...string) (choices []string) {
	for _, candidate := range s.at(path) {
		if candidate.Enum == nil {
			continue
		}
		for _, value := range candidate.Enum.Values {
			if text, ok := value.(string); ok && !slices.Contains(choices, text) {
				choices = append(choices, text)
			}
		}
	}
	return choices
}

// at returns the subschemas that may apply at a path.
func (s *Schema) at(path []string) []*jsonschema.Schema {
	current := alternatives(s.compiled)
	for _, step := range path {
		var next []*jsonschema.Schema
		for _, parent := range current {
			next = append(next, alternatives(child(parent, step))...)
		}
		current = next
	}
	return current
}

func child(parent *jsonschema.Schema, step string) *jsonschema.Schema {
	if step == "" {
		items, _ := parent.Items.(*jsonschema.Schema)
		return cmp.Or(items, parent.Items2020)
	}
	others, _ := parent.AdditionalProperties.(*jsonschema.Schema)
	return cmp.Or(parent.Properties[step], others)
}

// alternatives returns a schema and every subschema that may apply to the same value, through $ref, allOf and the like.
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
