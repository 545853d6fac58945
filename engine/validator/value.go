package validator

import (
	"maps"
	"slices"
)

// A Kind is the Python type of a Value.
type Kind uint8

// The kinds of value.
const (
	// Unknown is a value that depends on the GPU, the model, a call, or an argument that is not literal.
	Unknown Kind = iota
	None
	Bool
	Int
	Float
	Text
	// SomeText is a text such as a model's path, which is not empty and equals no literal of the source.
	SomeText
	List
	Dict
	// Instance is an object of a class, made from a JSON object. Of its attributes, only the given keys are known.
	Instance
)

// A Value is a Python value, which may be known only in part. The zero Value is unknown.
type Value struct {
	Kind Kind
	// Number is an Int or a Float, or a Bool as 0 or 1.
	Number float64
	Text   string
	Items  []Value
	Fields map[string]Value

	// causes are the job's arguments on which the value depends.
	causes []int
}

// Truth returns True or False.
func Truth(on bool) Value {
	if on {
		return Value{Kind: Bool, Number: 1}
	}
	return Value{Kind: Bool}
}

// GivenBy returns a copy of the value that is marked as coming from the job's argument with that index.
func (v Value) GivenBy(argument int) Value { return v.because([]int{argument}) }

// because returns a copy of the value that also depends on further arguments. An unknown value depends on no argument.
func (v Value) because(causes []int) Value {
	if v.Kind == Unknown {
		return Value{}
	}
	v.causes = union(v.causes, causes)
	return v
}

func union(a, b []int) []int {
	if len(a) == 0 {
		return b
	}
	all := slices.Clip(a)
	for _, cause := range b {
		if !slices.Contains(all, cause) {
			all = append(all, cause)
		}
	}
	return all
}

func (v Value) isNumber() bool { return v.Kind == Bool || v.Kind == Int || v.Kind == Float }

// isTrue returns Python's bool of a known value.
func (v Value) isTrue() bool {
	switch v.Kind {
	case SomeText, Instance:
		return true
	default:
		return v.Number != 0 || v.Text != "" || len(v.Items) > 0 || len(v.Fields) > 0
	}
}

// same reports whether two values are known to the same extent, and equal in what is known.
func same(a, b Value) bool {
	sameScalar := a.Kind == b.Kind && a.Number == b.Number && a.Text == b.Text
	return sameScalar && slices.EqualFunc(a.Items, b.Items, same) && maps.EqualFunc(a.Fields, b.Fields, same)
}
