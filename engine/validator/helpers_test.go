package validator_test

import (
	"fmt"
	"strings"

	"github.com/sweeplint/sweeplint/engine/validator"
)

type (
	expr  = validator.Expr
	step  = validator.Step
	value = validator.Value
)

var (
	unknown  = value{}
	none     = value{Kind: validator.None}
	yes      = validator.Truth(true)
	no       = validator.Truth(false)
	someText = value{Kind: validator.SomeText}
)

func whole(n float64) value     { return value{Kind: validator.Int, Number: n} }
func fraction(n float64) value  { return value{Kind: validator.Float, Number: n} }
func text(s string) value       { return value{Kind: validator.Text, Text: s} }
func list(items ...value) value { return value{Kind: validator.List, Items: items} }

func dict(key string, item value) value {
	return value{Kind: validator.Dict, Fields: map[string]value{key: item}}
}

func constant(v value) expr {
	if v.Kind == validator.Unknown {
		return expr{}
	}
	return expr{Value: &v}
}

func variable(name string) expr { return expr{Op: validator.Variable, Name: name} }

func operation(op validator.Op, args ...expr) expr { return expr{Op: op, Args: args} }

func not(e expr) expr { return operation(validator.Not, e) }

func steps(all ...step) []step { return all }

func when(condition expr, then ...step) step {
	return step{Action: validator.If, Expr: condition, Then: then}
}

// perhaps returns steps under a condition that depends on the GPU.
func perhaps(then ...step) step { return when(expr{}, then...) }

func set(name string, v value) step {
	return step{Action: validator.Set, Name: name, Expr: constant(v)}
}

func setLocal(name string, e expr) step { return step{Action: validator.SetLocal, Name: name, Expr: e} }

func block(action validator.Action, then ...step) step { return step{Action: action, Then: then} }

func refuse(message string) step {
	return step{Action: validator.Refuse, Reason: &validator.Reason{Message: message}}
}

// inputs are the variables that a job can set. The index of each name is the job's argument that sets the variable.
var inputs = []string{"a", "b", "c"}

// run returns the refusals for the given values of the inputs, as in "message[0 1]".
func run(p *validator.Program, values ...value) string {
	given := map[string]value{}
	for i, v := range values {
		given[inputs[i]] = v.GivenBy(i)
	}
	var refusals []string
	for _, refusal := range p.Run(given) {
		refusals = append(refusals, fmt.Sprint(refusal.Message, refusal.Arguments))
	}
	return strings.Join(refusals, " ")
}
