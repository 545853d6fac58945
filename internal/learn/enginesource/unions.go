package enginesource

import (
	"maps"
	"reflect"
	"slices"

	"github.com/sweeplint/sweeplint/engine"
	"github.com/sweeplint/sweeplint/internal/learn/pyindex"
	"github.com/sweeplint/sweeplint/internal/learn/python"
	"github.com/sweeplint/sweeplint/internal/support/wording"
)

// A union is the classes that may validate one mapping.
type union struct {
	variants []variant
	// selector is the key whose value picks the class. It has no name if no such key is known.
	selector engine.Key
}

// A variant is one class of a union, with the selector's values that may pick the class.
type variant struct {
	class  pyindex.Definition
	values []string
}

func (s *source) unionOf(classes []pyindex.Definition) union {
	if u, ok := s.unionByLiteral(classes); ok {
		return u
	}
	var u union
	for _, class := range classes {
		u.variants = append(u.variants, variant{class: class})
	}
	for _, method := range s.MappingPreparers(classes[0]) {
		if s.addClassTable(&u, method) {
			break
		}
	}
	return u
}

// unionByLiteral finds the field that is a Literal in every class, with other values in each.
func (s *source) unionByLiteral(classes []pyindex.Definition) (union, bool) {
	if len(classes) < 2 {
		return union{}, false
	}
	for _, candidate := range s.Fields(classes[0]) {
		u := union{selector: engine.Key{Names: []string{candidate.Name}}}
		var taken []string
		for _, class := range classes {
			f, _ := s.FieldOf(class, candidate.Name)
			values := s.TypeOf(f.Annotation()).Choices()
			if len(values) == 0 || slices.ContainsFunc(values, python.Named(taken...)) {
				break
			}
			taken = append(taken, values...)
			u.variants = append(u.variants, variant{class, values})
		}
		if len(u.variants) == len(classes) {
			return u, true
		}
	}
	return union{}, false
}

// addClassTable reads a method that takes one key from the mapping, and looks its value up in a table of classes.
// It reports whether the method has that form.
func (s *source) addClassTable(u *union, method pyindex.Definition) bool {
	keys, isComplete := s.keysTakenBy(method)
	table := s.classTable(method)
	if len(keys) != 1 || !isComplete || len(table) < 2 {
		return false
	}
	for _, value := range slices.Sorted(maps.Keys(table)) {
		i := slices.IndexFunc(u.variants, func(v variant) bool { return v.class.Name == table[value].Name })
		if i < 0 {
			i = len(u.variants)
			u.variants = append(u.variants, variant{class: table[value]})
		}
		u.variants[i].values = append(u.variants[i].values, value)
	}
	// A value that the method tests apart from the table may pick any class that the method constructs by name.
	special := pyindex.ComparedWords(method.Body, keys[0].Names[0])
	for i, v := range u.variants {
		if method.Body.HasCall(python.Named(v.class.Name)) {
			u.variants[i].values = wording.AppendNew(v.values, special...)
		}
	}
	values := wording.AppendNew(slices.Sorted(maps.Keys(table)), special...)
	u.selector = keys[0]
	if changesCase(method) {
		u.selector.Registered = &engine.Registry{Names: values, AnyCase: true}
	} else {
		u.selector.Choices = values
	}
	return true
}

// changesCase reports whether a method calls lower or upper on anything but a parameter, and so perhaps on the selector's value.
func changesCase(method pyindex.Definition) bool {
	for expr := range method.Body.Exprs() {
		for i, token := range expr {
			isCall := expr[i+1:].Starts(".", "lower") || expr[i+1:].Starts(".", "upper")
			if isCall && !pyindex.HasParameter(method.Definition, token.Text) {
				return true
			}
		}
	}
	return false
}

// classTable returns the first dictionary in a method that is written out and maps strings to classes.
func (s *source) classTable(method pyindex.Definition) map[string]pyindex.Definition {
	for _, statement := range method.Body {
		items, spread := entries(statement.Assignment().Value)
		table := map[string]pyindex.Definition{}
		for value, name := range items {
			if class, ok := s.ClassNamed(name.Name(), method.File); ok && value != "" {
				table[value] = class
			}
		}
		if len(table) > 0 && len(table) == len(items) && len(spread) == 0 {
			return table
		}
	}
	return nil
}

// keys returns the keys of all variants, given the keys of each.
func (u union) keys(byVariant [][]engine.Key) []engine.Key {
	var keys []engine.Key
	owners := map[string]int{} // for each key, how many of the union's classes have the key
	for i, own := range byVariant {
		for _, key := range own {
			key.OnlyWith = u.variants[i].values
			owners[key.Names[0]]++
			if at := slices.IndexFunc(keys, func(other engine.Key) bool { return other.Names[0] == key.Names[0] }); at >= 0 {
				keys[at] = eitherKey(keys[at], key)
			} else {
				keys = append(keys, key)
			}
		}
	}
	for i, key := range keys {
		if owners[key.Names[0]] == len(u.variants) {
			keys[i].OnlyWith = nil
		}
		isTableSelector := u.selector.At != "" && key.Names[0] == u.selector.Names[0]
		if isTableSelector {
			keys[i] = u.selector
		}
	}
	return keys
}

// eitherKey returns a key that accepts whatever either of two classes accepts under one name.
func eitherKey(a, b engine.Key) engine.Key {
	either := engine.Key{
		Names: wording.AppendNew(slices.Clone(a.Names), b.Names...), Status: engine.OK, At: a.At,
		Default: ifEqual(a.Default, b.Default), Help: ifEqual(a.Help, b.Help), Section: ifEqual(a.Section, b.Section),
		Type: ifEqual(a.Type, b.Type), Registered: ifEqual(a.Registered, b.Registered),
		OnlyWith: wording.AppendNew(slices.Clone(a.OnlyWith), b.OnlyWith...),
	}
	if a.Status == b.Status {
		either.Status = a.Status
		either.Replacement = ifEqual(a.Replacement, b.Replacement)
	}
	if len(a.Choices) > 0 && len(b.Choices) > 0 {
		either.Choices = wording.AppendNew(slices.Clone(a.Choices), b.Choices...)
	}
	if either.Type == nil && a.Type != nil && b.Type != nil {
		either.Type = ofKind(slices.Clone(a.Type.Kinds)...).With(engine.Type{Words: slices.Concat(a.Type.Words, b.Type.Words)})
		for _, kind := range b.Type.Kinds {
			if !either.Type.Allows(kind) {
				either.Type.Kinds = append(either.Type.Kinds, kind)
			}
		}
	}
	return either
}

// ifEqual returns the value of a and b if they are equal, and otherwise the zero value.
func ifEqual[T any](a, b T) (value T) {
	if reflect.DeepEqual(a, b) {
		return a
	}
	return value
}
