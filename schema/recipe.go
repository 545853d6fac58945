package schema

import (
	"slices"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/santhosh-tekuri/jsonschema/v6/kind"

	"github.com/sweeplint/sweeplint/sweep/srt"
)

// Recipes compiles the part of srt-slurm's schema that describes one complete recipe.
// The schema's root is not used, because the root also accepts a file with variants, and barely checks the variants.
func Recipes(text string) (*Schema, error) {
	s, err := compile(text, uncheckedURL+"#/$defs/Recipe")
	if err == nil {
		s.external = true
	}
	return s, err
}

// ValidateRecipe checks a bound recipe.
func (s *Schema) ValidateRecipe(recipe srt.Recipe) []Violation {
	return s.validate(place{value: recipe.Node(), name: "the recipe"}, instance("", recipe.Node(), false), 0)
}

// intendedBranch returns the failures of the anyOf or oneOf alternative that the author probably meant.
// An alternative is ruled out if it needs another type, another constant, or another value in the field named type.
// If all alternatives are ruled out, intendedBranch returns one failure that lists what the alternatives accept.
func intendedBranch(failure *jsonschema.ValidationError) []*jsonschema.ValidationError {
	var best []*jsonschema.ValidationError
	types := &kind.Type{}
	choices := &kind.Enum{}
	choicesAt := failure.InstanceLocation
	for _, branch := range failure.Causes {
		leaves := leavesOf(branch, true)
		i := slices.IndexFunc(leaves, func(leaf *jsonschema.ValidationError) bool { return rulesOut(leaf, len(failure.InstanceLocation)) })
		if i < 0 {
			if best == nil || len(leaves) < len(best) {
				best = leaves
			}
			continue
		}
		at := leaves[i].InstanceLocation
		if len(at) > len(choicesAt) {
			choices.Want = nil
			choicesAt = at
		}
		switch k := leaves[i].ErrorKind.(type) {
		case *kind.Type:
			types.Got = k.Got
			isListed := func(name string) bool { return slices.Contains(types.Want, name) }
			types.Want = append(types.Want, slices.DeleteFunc(k.Want, isListed)...)
		case *kind.Enum:
			if len(at) == len(choicesAt) {
				choices.Got = k.Got
				choices.Want = append(choices.Want, k.Want...)
			}
		case *kind.Const:
			if len(at) == len(choicesAt) {
				choices.Got = k.Got
				choices.Want = append(choices.Want, k.Want)
			}
		}
	}
	_, isText := choices.Got.(string)
	hasOnlyChoices := len(choices.Want) > 0 && len(types.Want) == 0
	switch {
	case best != nil:
		return best
	case isText || hasOnlyChoices:
		return []*jsonschema.ValidationError{{SchemaURL: failure.SchemaURL, InstanceLocation: choicesAt, ErrorKind: choices}}
	case len(types.Want) > 0:
		return []*jsonschema.ValidationError{{SchemaURL: failure.SchemaURL, InstanceLocation: failure.InstanceLocation, ErrorKind: types}}
	}
	return []*jsonschema.ValidationError{failure}
}

func rulesOut(leaf *jsonschema.ValidationError, depth int) bool {
	below := leaf.InstanceLocation[depth:]
	switch leaf.ErrorKind.(type) {
	case *kind.Type:
		return len(below) == 0
	case *kind.Enum, *kind.Const:
		return len(below) == 0 || slices.Equal(below, []string{"type"})
	}
	return false
}

// leavesOf flattens the validator's tree of failures to the failures that have a cause of their own.
func leavesOf(failure *jsonschema.ValidationError, chooseBranches bool) (leaves []*jsonschema.ValidationError) {
	switch failure.ErrorKind.(type) {
	case *kind.Schema, *kind.Group, *kind.Reference, *kind.AllOf:
		for _, cause := range failure.Causes {
			leaves = append(leaves, leavesOf(cause, chooseBranches)...)
		}
		return leaves
	case *kind.AnyOf, *kind.OneOf:
		if chooseBranches {
			return intendedBranch(failure)
		}
	}
	return []*jsonschema.ValidationError{failure}
}
