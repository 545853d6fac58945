package enginesource

import (
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/internal/learn/python"
)

// A valueList is the literals that an expression lists.
type valueList struct {
	values []string
	// incomplete is set if a part is computed. extensible is set if code may add to a list in it later.
	incomplete, extensible bool
}

// certain returns the values, or none if some may be missing.
func (l valueList) certain() []string {
	if l.incomplete {
		return nil
	}
	return l.values
}

func (l *valueList) add(value string) {
	if !slices.Contains(l.values, value) {
		l.values = append(l.values, value)
	}
}

// listOf reads lists, sums of lists and the constants that hold them.
func (s *source) listOf(t term) (list valueList) {
	s.collect(&list, t, 0)
	return list
}

func (s *source) collect(list *valueList, t term, hops int) {
	for _, part := range t.Bare().Split("+") {
		if part.Starts("*") {
			part = part[1:]
		}
		items, isList := part.Items()
		text, isText := part.Words()
		value, isConstant := s.valueOf(t.with(part))
		switch call := part.Call(); {
		case isText:
			list.add(text)
		case part.Is("None"), len(part) == 1 && part[0].Kind == python.Name && strings.Trim(part[0].Text, "0123456789") == "":
			list.add(part[0].Text)
		case hops > maxHops:
			list.incomplete = true
		case isList:
			for _, item := range items {
				s.collect(list, t.with(item), hops+1)
			}
		case slices.Contains([]string{"list", "tuple", "sorted", "set", "Choice"}, call.Name) && len(call.Args) == 1:
			s.collect(list, t.with(call.Args[0]), hops+1)
		case isConstant:
			s.collect(list, value, hops+1)
			s.collectAdditions(list, part.Name(), hops+1)
		default:
			list.incomplete = true
		}
	}
}

// collectAdditions adds what is later appended to a constant. Where that is a function's parameter, a plugin can call the function.
func (s *source) collectAdditions(list *valueList, name string, hops int) {
	for _, f := range s.files {
		for _, addition := range f.changed[name] {
			if addition.Name() != "" && len(f.values[addition.Name()]) == 0 {
				list.extensible = true
			} else {
				s.collect(list, term{addition, f}, hops)
			}
		}
	}
}

// A fieldType is the alternatives that a type annotation allows.
type fieldType struct {
	// names are those of the plain types and classes, such as bool, None or CacheConfig. A generic one is given without its brackets.
	names []string
	// literals are the values of Literal[...].
	literals valueList
	// items are the types within list[...] and its like.
	items []term
	// classes are those of names that the source defines.
	classes []class
}

func (t fieldType) has(names ...string) bool {
	return slices.ContainsFunc(t.names, func(name string) bool { return slices.Contains(names, name) })
}

// only reports whether it allows nothing but these types and its literals.
func (t fieldType) only(names ...string) bool {
	return !slices.ContainsFunc(t.names, func(name string) bool { return !slices.Contains(names, name) })
}

// choices returns the values of a type that is a Literal, or optionally one.
func (t fieldType) choices() []string {
	if !t.only("None") {
		return nil
	}
	return t.literals.certain()
}

var sequences = []string{"list", "tuple", "set", "sequence"}

// typeOf reads an annotation, through unions and aliases.
func (s *source) typeOf(annotation term) (t fieldType) {
	s.addType(&t, annotation, 0)
	return t
}

func (s *source) addType(t *fieldType, annotation term, hops int) {
	for _, part := range annotation.Bare().Split("|") {
		generic, inner := part.Applied("[")
		arguments := inner.Split(",")
		c, isClass := s.classNamed(part.Name(), annotation.file)
		alias, isAlias := s.valueOf(annotation.with(part))
		switch quoted := python.Parse(part.Literal()); {
		case hops > maxHops, generic != "" && len(arguments) == 0:
			t.names = append(t.names, part.Text())
		case len(quoted) == 1:
			s.addType(t, annotation.with(quoted[0].Expr), hops+1)
		case generic == "Literal":
			s.addLiterals(t, annotation.with(inner), hops)
		case generic == "Optional", generic == "Union":
			for _, argument := range arguments {
				s.addType(t, annotation.with(argument), hops+1)
			}
			if generic == "Optional" {
				t.names = append(t.names, "None")
			}
		case generic == "Annotated", generic == "A", generic == "SkipValidation", generic == "InitVar":
			s.addType(t, annotation.with(arguments[0]), hops+1)
		case generic != "":
			t.names = append(t.names, strings.ToLower(generic))
			t.items = append(t.items, annotation.with(arguments[0]))
		case isClass:
			t.names = append(t.names, c.Name)
			t.classes = append(t.classes, c)
		case isAlias && !slices.Contains([]string{"bool", "int", "float", "str", "None"}, part.Name()):
			s.addType(t, alias, hops+1)
		default:
			t.names = append(t.names, part.Text())
		}
	}
}

// addLiterals reads the inside of Literal[...], where a name stands for another Literal.
func (s *source) addLiterals(t *fieldType, inner term, hops int) {
	for _, item := range inner.Split(",") {
		if alias, ok := s.valueOf(inner.with(item)); ok {
			s.addType(t, alias, hops+1)
		} else {
			s.collect(&t.literals, inner.with(item), hops)
		}
	}
}
