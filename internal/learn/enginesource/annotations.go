package enginesource

import (
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/engine"
	"github.com/sweeplint/sweeplint/engine/validator"
	"github.com/sweeplint/sweeplint/internal/learn/python"
)

// A fieldType is the alternatives that a type annotation allows.
type fieldType struct {
	// names are the plain types and classes, such as bool, None or CacheConfig. A generic type is in lower case, without its brackets.
	names []string
	// literals are the values of Literal[...].
	literals valueList
	// items are the item types of list[...], set[...] and similar collections.
	items []term
	// classes are the alternatives that the parsed files define.
	classes []definition
	// limits are the limits declared by Annotated[int, Field(ge=1)], or by a type such as PositiveInt.
	limits engine.Range
	// unvalidated is set for SkipValidation[...].
	unvalidated bool
}

func (t fieldType) has(names ...string) bool { return slices.ContainsFunc(t.names, named(names...)) }

// only reports whether the type allows nothing but the given types and its literals.
func (t fieldType) only(names ...string) bool {
	return !slices.ContainsFunc(t.names, func(name string) bool { return !slices.Contains(names, name) })
}

func (t fieldType) hasLiterals() bool { return len(t.literals.values) > 0 || t.literals.incomplete }

// choices returns the values of a type that is a Literal, or an optional Literal.
func (t fieldType) choices() []string {
	if !t.only("None") {
		return nil
	}
	return t.literals.certain()
}

var sequences = []string{"list", "tuple", "set", "sequence"}

// limitedTypes are pydantic's names for numbers with a limit.
var limitedTypes = map[string]struct{ name, operator string }{
	"PositiveInt": {"int", ">"}, "NonNegativeInt": {"int", ">="}, "PositiveFloat": {"float", ">"}, "NonNegativeFloat": {"float", ">="},
}

// typeOf reads an annotation, through unions and aliases.
func (s *source) typeOf(annotation term) (t fieldType) {
	s.addType(&t, annotation, 0)
	return t
}

func (s *source) addType(t *fieldType, annotation term, hops int) {
	for _, part := range annotation.Bare().Split("|") {
		generic, inner := part.Applied("[")
		switch quoted := python.Parse(part.Literal()); {
		case hops > maxHops, generic != "" && len(inner) == 0:
			t.names = append(t.names, part.Text())
		case len(quoted) == 1:
			s.addType(t, annotation.with(quoted[0].Expr), hops+1)
		case generic != "":
			s.addGeneric(t, generic, annotation.with(inner), hops)
		default:
			s.addNamed(t, annotation.with(part), hops)
		}
	}
}

func (s *source) addGeneric(t *fieldType, generic string, inner term, hops int) {
	arguments := inner.Split(",")
	if len(arguments) == 0 {
		t.names = append(t.names, generic)
		return
	}
	switch generic {
	case "Literal":
		s.addLiterals(t, inner, hops)
	case "Optional", "Union":
		for _, argument := range arguments {
			s.addType(t, inner.with(argument), hops+1)
		}
		if generic == "Optional" {
			t.names = append(t.names, "None")
		}
	case "Annotated", "A", "SkipValidation", "InitVar":
		s.addType(t, inner.with(arguments[0]), hops+1)
		t.unvalidated = t.unvalidated || generic == "SkipValidation"
		for _, note := range arguments[1:] {
			t.limits = append(t.limits, s.limitsOf(inner.with(note))...)
			// An annotation such as BeforeValidator(f) may change the value before its type is checked.
			t.unvalidated = t.unvalidated || strings.Contains(note.Call().Name+note.Name(), "Validat")
		}
	default:
		t.names = append(t.names, strings.ToLower(generic))
		t.items = append(t.items, inner.with(arguments[0]))
	}
}

func (s *source) addNamed(t *fieldType, name term, hops int) {
	if slices.Contains([]string{"bool", "int", "float", "str", "None"}, name.Name()) {
		t.names = append(t.names, name.Text())
		return
	}
	class, isClass := s.classNamed(name.Name(), name.file)
	alias, isAlias := s.valueOf(name)
	switch limited, isLimited := limitedTypes[name.Name()]; {
	case isLimited:
		t.names = append(t.names, limited.name)
		t.limits = append(t.limits, engine.Limit{Operator: limited.operator})
	case isClass:
		t.names = append(t.names, class.Name)
		t.classes = append(t.classes, class)
	case isAlias:
		s.addType(t, alias, hops+1)
	default:
		t.names = append(t.names, name.Text())
	}
}

// addLiterals reads the inside of Literal[...], where a name refers to another Literal.
func (s *source) addLiterals(t *fieldType, inner term, hops int) {
	for _, item := range inner.Split(",") {
		if alias, ok := s.valueOf(inner.with(item)); ok {
			s.addType(t, alias, hops+1)
		} else if item.Starts("Literal", "[") {
			s.addType(t, inner.with(item), hops+1)
		} else {
			s.collect(&t.literals, inner.with(item), hops)
		}
	}
}

// limitsOf reads the limits in a call such as Field(gt=0, le=1).
func (s *source) limitsOf(value term) engine.Range {
	call := value.Call()
	if call.Name != "Field" {
		return nil
	}
	var limits engine.Range
	for _, limit := range [][2]string{{"gt", ">"}, {"ge", ">="}, {"lt", "<"}, {"le", "<="}} {
		bound := s.constant(value.with(call.Keywords[limit[0]]))
		if bound.Kind == validator.Int || bound.Kind == validator.Float {
			limits = append(limits, engine.Limit{Operator: limit[1], Value: bound.Number})
		}
	}
	return limits
}

// rangeOf returns the limits that a field declares, in its type or beside its default.
func (s *source) rangeOf(f field, t fieldType) engine.Range {
	if t.unvalidated || !t.only("int", "float", "None") {
		return nil
	}
	return slices.Concat(t.limits, s.limitsOf(term{f.Value, f.file}))
}

// wordType returns how a command line's word is converted for an annotation that is int, float, str or a Literal.
// The result is nil for any other annotation.
func wordType(t fieldType) *engine.Type {
	isText := func(literal string) bool { return strings.Trim(literal, "0123456789") != "" }
	switch {
	case !t.only("int", "float", "str", "None"), t.literals.incomplete:
		return nil
	case t.hasLiterals() && slices.ContainsFunc(t.literals.values, isText):
		return ofKind(engine.Text)
	case t.has("str") && !t.has("int", "float"):
		return ofKind(engine.Text)
	case t.has("str"):
		return nil
	case t.has("float"):
		return ofKind(engine.Number)
	case t.has("int"), t.hasLiterals() && t.literals.numeric:
		return ofKind(engine.Integer)
	}
	return nil
}

// itemType returns how each word is converted for an annotation such as list[int].
func (s *source) itemType(t fieldType) *engine.Type {
	if len(t.items) != 1 {
		return nil
	}
	return wordType(s.typeOf(t.items[0]))
}

func ofKind(kinds ...engine.ValueKind) *engine.Type { return &engine.Type{Kinds: kinds} }
