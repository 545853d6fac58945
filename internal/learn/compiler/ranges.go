package compiler

import (
	"fmt"
	"slices"

	"github.com/sweeplint/sweeplint/engine"
	"github.com/sweeplint/sweeplint/engine/validator"
	"github.com/sweeplint/sweeplint/internal/learn/pyindex"
)

// RangeOf returns the limits that a field declares, in its type or beside its default.
func RangeOf(index *pyindex.Index, f pyindex.Field, t pyindex.Type) engine.Range {
	if t.Unvalidated || !t.Only("int", "float", "None") {
		return nil
	}
	limits := slices.Clone(t.Limits)
	for _, note := range t.Notes {
		limits = append(limits, limitsOf(index, note)...)
	}
	return append(limits, limitsOf(index, pyindex.Term{Expr: f.Value, File: f.File})...)
}

// limitsOf reads the limits in a call such as Field(gt=0, le=1).
func limitsOf(index *pyindex.Index, value pyindex.Term) engine.Range {
	call := value.Call()
	if call.Name != "Field" {
		return nil
	}
	var limits engine.Range
	for _, limit := range [][2]string{{"gt", ">"}, {"ge", ">="}, {"lt", "<"}, {"le", "<="}} {
		bound := Constant(index, value.With(call.Keywords[limit[0]]))
		if bound.Kind == validator.Int || bound.Kind == validator.Float {
			limits = append(limits, engine.Limit{Operator: limit[1], Value: bound.Number})
		}
	}
	return limits
}

func rangeCheck(value validator.Expr, limits engine.Range, f pyindex.Field) []validator.Step {
	if len(limits) == 0 {
		return nil
	}
	return refuseOutside(value, limits, f.Name, f.File.At(f.Line))
}

func refuseOutside(value validator.Expr, limits engine.Range, name, at string) []validator.Step {
	reason := &validator.Reason{Message: fmt.Sprintf("%s must be %s", name, limits), At: at, IsRange: true}
	refusal := []validator.Step{{Action: validator.Refuse, Reason: reason}}
	return when(operation(validator.Not, limits.Condition(value)), refusal, nil)
}

// AddFlagRanges adds the checks of the ranges that the flags' own types declare.
func (c *Compiler) AddFlagRanges(flags []engine.Flag) {
	for _, flag := range flags {
		if flag.Type == nil || len(flag.Type.Range) == 0 {
			continue
		}
		c.steps = append(c.steps, refuseOutside(variable(flag.Field), flag.Type.Range, flag.Field, flag.At)...)
	}
}

// AddFieldRange adds the check of a flag's range, which a field of a class declares.
func (c *Compiler) AddFieldRange(flag engine.Flag, declared pyindex.Field) {
	c.steps = append(c.steps, rangeCheck(variable(flag.Field), flag.Type.Range, declared)...)
}
