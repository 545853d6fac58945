package validator_test

import (
	"reflect"
	"testing"

	"github.com/sweeplint/sweeplint/engine/validator"
)

func TestBinaryOperatorsFollowPython(t *testing.T) {
	for _, c := range []struct {
		left        value
		op          validator.Op
		right, want value
	}{
		{yes, "and", no, no},
		{whole(0), "and", unknown, whole(0)},
		{yes, "and", unknown, unknown},
		{unknown, "and", no, no},
		{unknown, "and", yes, unknown},
		{unknown, "and", none, unknown},
		{whole(2), "and", text("x"), text("x")},
		{whole(2), "or", unknown, whole(2)},
		{none, "or", whole(0), whole(0)},
		{no, "or", unknown, unknown},
		{unknown, "or", yes, yes},
		{unknown, "or", no, unknown},
		{unknown, "or", whole(8), unknown},

		{whole(1), "==", yes, yes},
		{whole(1), "==", fraction(1), yes},
		{whole(1), "==", text("1"), no},
		{none, "==", whole(0), no},
		{unknown, "==", unknown, unknown},
		{someText, "==", text("dummy"), no},
		{someText, "==", someText, unknown},
		{list(), "==", list(), unknown},
		{whole(1), "is", yes, no},
		{no, "is", no, yes},
		{no, "is", none, no},
		{text("a"), "is", text("a"), unknown},

		{text("b"), "in", text("abc"), yes},
		{text(":"), "in", someText, unknown},
		{text("k"), "in", dict("k", none), yes},
		{text("j"), "in", dict("k", none), no},
		{whole(1), "in", list(unknown, whole(1)), yes},
		{whole(2), "in", list(unknown, whole(1)), unknown},
		{whole(2), "in", list(none, whole(1)), no},
		{whole(2), "in", none, unknown},

		{dict("k", yes), validator.Index, text("k"), yes},
		{dict("k", yes), validator.Index, text("j"), unknown},
		{list(no, yes), validator.Index, whole(1), yes},
		{list(no, yes), validator.Index, whole(2), unknown},
		{list(no, yes), validator.Index, whole(-1), unknown},
		{text("é+"), validator.Index, whole(1), text("+")},

		{whole(1), "<", whole(1), no},
		{whole(1), "<=", whole(1), yes},
		{whole(1), ">", fraction(0.5), yes},
		{whole(0), ">=", whole(1), no},
		{none, "<", whole(1), unknown},
		{yes, "+", yes, whole(2)},
		{whole(1), "-", fraction(0.5), fraction(0.5)},
		{whole(2), "*", whole(3), whole(6)},
		{whole(4), "/", whole(2), fraction(2)},
		{whole(-7), "//", whole(2), whole(-4)},
		{whole(-7), "%", whole(3), whole(2)},
		{whole(7), "%", whole(0), unknown},
		{whole(1 << 40), "*", whole(1 << 40), unknown},
		{whole(1), "min", whole(2), whole(1)},
		{whole(1), "max", whole(2), whole(2)},
		{whole(1), "<<", whole(2), unknown},
	} {
		got := operation(c.op, constant(c.left), constant(c.right)).Eval(nil)
		if !reflect.DeepEqual(got, c.want) {
			t.Errorf("%v %s %v: got %v, want %v", c.left, c.op, c.right, got, c.want)
		}
	}
}

func TestUnaryOperationsFollowPython(t *testing.T) {
	instance := value{Kind: validator.Instance, Fields: map[string]value{"k": yes}}
	for _, c := range []struct {
		op            validator.Op
		name          string
		operand, want value
	}{
		{validator.Not, "", unknown, unknown},
		{validator.Not, "", text(""), yes},
		{validator.Not, "", list(unknown), no},
		{validator.IsTrue, "", someText, yes},
		{validator.IsTrue, "", value{Kind: validator.Instance}, yes},
		{validator.IsTrue, "", value{Kind: validator.Dict}, no},
		{validator.Attribute, "k", instance, yes},
		{validator.Attribute, "j", instance, unknown},
		{validator.IsType, "int", yes, yes},
		{validator.IsType, "float", whole(1), no},
		{validator.IsType, "dict", instance, no},
		{validator.IsType, "Path", text("a"), unknown},
		{validator.Convert, "int", whole(3), whole(3)},
		{validator.Convert, "int", fraction(3.5), unknown},
		{validator.Convert, "str", whole(3), unknown},
		{validator.Length, "", list(unknown, none), whole(2)},
		{validator.Length, "", none, unknown},
		{validator.Lower, "", text("Ab"), text("ab")},
		{validator.Upper, "", text("Ab"), text("AB")},
	} {
		got := expr{Op: c.op, Name: c.name, Args: []expr{constant(c.operand)}}.Eval(nil)
		if !reflect.DeepEqual(got, c.want) {
			t.Errorf("%s %s of %v: got %v, want %v", c.op, c.name, c.operand, got, c.want)
		}
	}
}

func TestOnlyTheChosenOperandCounts(t *testing.T) {
	choose := func(condition value) expr {
		return operation(validator.Choose, constant(condition), constant(whole(1)), expr{})
	}
	get := func(mapping value) expr {
		return expr{Op: validator.Key, Name: "k", Args: []expr{constant(mapping), constant(whole(9))}}
	}
	for name, c := range map[string]struct {
		expr expr
		want value
	}{
		"a true condition":     {choose(yes), whole(1)},
		"a false condition":    {choose(no), unknown},
		"an unknown condition": {choose(unknown), unknown},
		"a key that is given":  {get(dict("k", none)), none},
		"an absent key":        {get(dict("j", none)), whole(9)},
		"an unknown mapping":   {get(unknown), unknown},
	} {
		if got := c.expr.Eval(nil); !reflect.DeepEqual(got, c.want) {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}
