package schema

import (
	"slices"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/santhosh-tekuri/jsonschema/v6/kind"

	"github.com/sweeplint/sweeplint/sweep/srt"
)

// Recipes compiles srt-slurm's schema for one whole recipe. The document's root also takes a file with variants, and says little about those.
func Recipes(text string) (*Schema, error) {
	s, err := compile(text, uncheckedURL+"#/$defs/Recipe")
	if err == nil {
		s.outside = true
	}
	return s, err
}

// ValidateRecipe checks a bound recipe.
func (s *Schema) ValidateRecipe(recipe srt.Recipe) []Violation {
	return s.validate(place{value: recipe.Node(), name: "the recipe"}, instance("", recipe.Node(), false), 0)
}

// meantBranch returns the failures of the alternative that a value was meant to fit. An alternative is ruled out if it is for another
// type or for other constants, or if it is for a mapping with another value under type. If all are, it returns one failure that lists them.
func meantBranch(failure *jsonschema.ValidationError) []*jsonschema.ValidationError {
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
			types.Want = append(types.Want, slices.DeleteFunc(k.Want, func(name string) bool { return slices.Contains(types.Want, name) })...)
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
	switch {
	case best != nil:
		return best
	case isText || len(choices.Want) > 0 && len(types.Want) == 0:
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

// leavesOf returns the failures within one that only groups them.
func leavesOf(failure *jsonschema.ValidationError, chooseBranches bool) (leaves []*jsonschema.ValidationError) {
	switch failure.ErrorKind.(type) {
	case *kind.Schema, *kind.Group, *kind.Reference, *kind.AllOf:
		for _, cause := range failure.Causes {
			leaves = append(leaves, leavesOf(cause, chooseBranches)...)
		}
		return leaves
	case *kind.AnyOf, *kind.OneOf:
		if chooseBranches {
			return meantBranch(failure)
		}
	}
	return []*jsonschema.ValidationError{failure}
}
