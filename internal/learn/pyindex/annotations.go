package pyindex

import (
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/engine"
	"github.com/sweeplint/sweeplint/internal/learn/python"
)

// A Type is the alternatives that a type annotation allows.
type Type struct {
	// Names are the plain types and classes, such as bool, None or CacheConfig. A generic type is in lower case, without its brackets.
	Names []string
	// Literals are the values of Literal[...].
	Literals ValueList
	// Items are the item types of list[...], set[...] and similar collections.
	Items []Term
	// Classes are the alternatives that the parsed files define.
	Classes []Definition
	// Limits are the limits of a type such as PositiveInt.
	Limits engine.Range
	// Notes are what follows the type within Annotated[...], such as Field(ge=1).
	Notes []Term
	// Unvalidated is set for SkipValidation[...].
	Unvalidated bool
}

// Has reports whether the type allows any of the given types.
func (t Type) Has(names ...string) bool {
	return slices.ContainsFunc(t.Names, python.Named(names...))
}

// Only reports whether the type allows nothing but the given types and its literals.
func (t Type) Only(names ...string) bool {
	return !slices.ContainsFunc(t.Names, func(name string) bool { return !slices.Contains(names, name) })
}

// HasLiterals reports whether a Literal is among the alternatives, even a Literal that could not be read.
func (t Type) HasLiterals() bool { return len(t.Literals.Values) > 0 || t.Literals.Incomplete }

// Choices returns the values of a type that is a Literal, or an optional Literal.
func (t Type) Choices() []string {
	if !t.Only("None") {
		return nil
	}
	return t.Literals.Certain()
}

// Sequences are the names that TypeOf gives to the generic types of a collection.
var Sequences = []string{"list", "tuple", "set", "sequence"}

// limitedTypes are pydantic's names for numbers with a limit.
var limitedTypes = map[string]struct{ name, operator string }{
	"PositiveInt": {"int", ">"}, "NonNegativeInt": {"int", ">="}, "PositiveFloat": {"float", ">"}, "NonNegativeFloat": {"float", ">="},
}

// TypeOf reads an annotation, through unions and aliases.
func (x *Index) TypeOf(annotation Term) (t Type) {
	x.addType(&t, annotation, 0)
	return t
}

func (x *Index) addType(t *Type, annotation Term, hops int) {
	for _, part := range annotation.Bare().Split("|") {
		generic, inner := part.Applied("[")
		switch quoted := python.Parse(part.Literal()); {
		case hops > MaxHops, generic != "" && len(inner) == 0:
			t.Names = append(t.Names, part.Text())
		case len(quoted) == 1:
			x.addType(t, annotation.With(quoted[0].Expr), hops+1)
		case generic != "":
			x.addGeneric(t, generic, annotation.With(inner), hops)
		default:
			x.addNamed(t, annotation.With(part), hops)
		}
	}
}

func (x *Index) addGeneric(t *Type, generic string, inner Term, hops int) {
	arguments := inner.Split(",")
	if len(arguments) == 0 {
		t.Names = append(t.Names, generic)
		return
	}
	switch generic {
	case "Literal":
		x.addLiterals(t, inner, hops)
	case "Optional", "Union":
		for _, argument := range arguments {
			x.addType(t, inner.With(argument), hops+1)
		}
		if generic == "Optional" {
			t.Names = append(t.Names, "None")
		}
	case "Annotated", "A", "SkipValidation", "InitVar":
		x.addType(t, inner.With(arguments[0]), hops+1)
		t.Unvalidated = t.Unvalidated || generic == "SkipValidation"
		for _, note := range arguments[1:] {
			t.Notes = append(t.Notes, inner.With(note))
			// An annotation such as BeforeValidator(f) may change the value before its type is checked.
			t.Unvalidated = t.Unvalidated || strings.Contains(note.Call().Name+note.Name(), "Validat")
		}
	default:
		t.Names = append(t.Names, strings.ToLower(generic))
		t.Items = append(t.Items, inner.With(arguments[0]))
	}
}

func (x *Index) addNamed(t *Type, name Term, hops int) {
	if slices.Contains([]string{"bool", "int", "float", "str", "None"}, name.Name()) {
		t.Names = append(t.Names, name.Text())
		return
	}
	class, isClass := x.ClassNamed(name.Name(), name.File)
	alias, isAlias := x.ValueOf(name)
	switch limited, isLimited := limitedTypes[name.Name()]; {
	case isLimited:
		t.Names = append(t.Names, limited.name)
		t.Limits = append(t.Limits, engine.Limit{Operator: limited.operator})
	case isClass:
		t.Names = append(t.Names, class.Name)
		t.Classes = append(t.Classes, class)
	case isAlias:
		x.addType(t, alias, hops+1)
	default:
		t.Names = append(t.Names, name.Text())
	}
}

// addLiterals reads the inside of Literal[...], where a name refers to another Literal.
func (x *Index) addLiterals(t *Type, inner Term, hops int) {
	for _, item := range inner.Split(",") {
		if alias, ok := x.ValueOf(inner.With(item)); ok {
			x.addType(t, alias, hops+1)
		} else if item.Starts("Literal", "[") {
			x.addType(t, inner.With(item), hops+1)
		} else {
			x.collect(&t.Literals, inner.With(item), hops)
		}
	}
}

var builtInKinds = map[string]engine.ValueKind{
	"int": engine.Integer, "float": engine.Number, "bool": engine.Boolean, "str": engine.Text, "path": engine.Text, "dict": engine.Object,
	"list": engine.List, "tuple": engine.List, "set": engine.List, "sequence": engine.List,
}

// KindOf returns the kind of value that a type of Python's own takes, or "" for any other type.
func KindOf(typeName string) engine.ValueKind { return builtInKinds[strings.ToLower(typeName)] }
