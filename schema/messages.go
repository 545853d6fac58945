package schema

import (
	"fmt"
	"math/big"
	"slices"
	"strconv"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/santhosh-tekuri/jsonschema/v6/kind"
	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"github.com/sweeplint/sweeplint/internal/support/wording"
	"github.com/sweeplint/sweeplint/yamldoc"
)

var typeNames = map[string]string{
	"string": "text", "integer": "an integer", "number": "a number", "boolean": "true or false", "array": "a list", "object": "a mapping", "null": "nothing",
}

// describeFailure sets a violation's message and help from the validator's error about a value.
func describeFailure(v *Violation, failure jsonschema.ErrorKind, at place) {
	is := at.name + " is " + show(at.value)
	switch k := failure.(type) {
	case *kind.Type:
		var wanted []string
		for _, name := range k.Want {
			if name != "null" || len(k.Want) == 1 {
				wanted = append(wanted, typeNames[name])
			}
		}
		if isScalar(at.value) {
			is += ", which YAML reads as " + at.value.Kind().String()
		}
		if k.Got == "string" && slices.Contains(k.Want, "object") {
			v.Name = at.key.Text()
		}
		v.Message = is + ", and must be " + wording.Or(wanted)
		v.Help = typeHelp(at.value, k.Want)
	case *kind.Enum:
		for _, choice := range k.Want {
			if choice != nil {
				v.Known = append(v.Known, fmt.Sprint(choice))
			}
		}
		v.Kind = NotAChoice
		v.Name = at.value.Text()
		v.Message = is + ", and must be " + wording.Or(v.Known)
		v.Help = wording.Suggest(v.Name, v.Known, "")
	case *kind.Const:
		v.Message = fmt.Sprintf("%s, and must be %v", is, k.Want)
	case *kind.Minimum:
		v.Message = is + ", and must be at least " + decimal(k.Want)
	case *kind.ExclusiveMinimum:
		v.Message = is + ", and must be above " + decimal(k.Want)
	case *kind.Maximum:
		v.Message = is + ", and must be at most " + decimal(k.Want)
	case *kind.MinItems:
		v.Message = at.name + " needs at least " + wording.Count(k.Want, "item")
	case *kind.MinLength:
		v.Message = is + ", and needs at least " + wording.Count(k.Want, "character")
	case *kind.UniqueItems:
		v.Message = at.name + " repeats " + show(at.value.Item(k.Duplicates[0]))
	case *kind.Pattern:
		v.Message = is + ", and must match " + k.Want
	case *kind.AnyOf, *kind.OneOf:
		v.Message = is + ", and does not have exactly one of the allowed forms"
	case *kind.Not, *kind.FalseSchema:
		v.Message = is + ", which is not allowed here"
	default:
		v.Message = at.name + ": " + failure.LocalizedString(message.NewPrinter(language.English))
	}
}

func isScalar(value yamldoc.Node) bool { return value.IsSet() && value.Kind() < yamldoc.List }

func typeHelp(value yamldoc.Node, wanted []string) string {
	switch scalar := isScalar(value); {
	case !value.IsSet():
		return "give it a value"
	case slices.Contains(wanted, "string") && scalar:
		return "quote it: " + yamldoc.Quote(value.Text())
	case slices.Contains(wanted, "string") && value.Kind() == yamldoc.Mapping && !value.IsFlow():
		return "quote the whole text, since a colon and a space make it a mapping"
	case slices.Contains(wanted, "array") && scalar:
		return "write it as a list of one: [" + wording.Clip(value.Span().FirstLine().Text(), 60) + "]"
	}
	return ""
}

func show(value yamldoc.Node) string {
	switch {
	case value.Kind() == yamldoc.String:
		return strconv.Quote(wording.Clip(value.Text(), 100))
	case isScalar(value):
		return wording.Clip(value.Text(), 100)
	}
	return value.Kind().String()
}

func decimal(number *big.Rat) string {
	value, _ := number.Float64()
	return strconv.FormatFloat(value, 'g', -1, 64)
}
