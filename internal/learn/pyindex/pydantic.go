package pyindex

import (
	"cmp"
	"slices"

	"github.com/sweeplint/sweeplint/internal/learn/python"
)

// This file finds the methods that pydantic calls to validate a class.

// PreparesMapping reports whether a method gets the mapping before its class validates it.
func PreparesMapping(method Definition) bool {
	decorator, isValidator := method.Decorator("model_validator")
	runsFirst := isValidator && decorator.Keywords["mode"].Literal() != "after"
	return runsFirst || slices.Contains([]string{"__init__", "from_cli", "from_dict"}, method.Name)
}

// MappingPreparers returns the methods of a class and its bases that get the mapping first.
// An overridden method counts too, since the engine may call a base's method to pick the class.
func (x *Index) MappingPreparers(class Definition) []Definition {
	return slices.DeleteFunc(x.allMethods(class), func(method Definition) bool { return !PreparesMapping(method) })
}

// FieldValidators returns the validators of one field that run in any of the modes, of which "after" is the default.
func FieldValidators(methods []Definition, name string, modes ...string) []Definition {
	return slices.DeleteFunc(slices.Clone(methods), func(method Definition) bool {
		decorator, _ := method.Decorator("field_validator")
		namesField := slices.ContainsFunc(decorator.Args, func(arg python.Expr) bool {
			return arg.Literal() == name || arg.Literal() == "*" || arg.Starts("*")
		})
		return !namesField || !slices.Contains(modes, cmp.Or(decorator.Keywords["mode"].Literal(), "after"))
	})
}

// Preparers returns the validators that may change a field's value before its type is checked.
func Preparers(methods []Definition, name string) []Definition {
	return slices.DeleteFunc(FieldValidators(methods, name, "before", "wrap", "plain"), onlySkipsNone)
}

// onlySkipsNone reports whether a validator lets None pass, and hands every other value to pydantic.
func onlySkipsNone(method Definition) bool {
	allowed := []string{"if", "else", "return", "is", "None", ":", "("}
	for _, parameter := range method.Parameters() {
		allowed = append(allowed, parameter.Name)
	}
	for expr := range method.Body.Exprs() {
		isOther := func(token python.Token) bool { return !slices.Contains(allowed, token.Text) }
		if _, isDoc := expr.Words(); !isDoc && slices.ContainsFunc(expr, isOther) {
			return false
		}
	}
	return true
}
