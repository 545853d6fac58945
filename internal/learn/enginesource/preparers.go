package enginesource

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/engine"
	"github.com/sweeplint/sweeplint/internal/learn/python"
)

// This file reads the methods that get a mapping or a value before pydantic validates it.

// preparesMapping reports whether a method gets the mapping before its class validates it.
func preparesMapping(method definition) bool {
	decorator, isValidator := method.Decorator("model_validator")
	runsFirst := isValidator && decorator.Keywords["mode"].Literal() != "after"
	return runsFirst || slices.Contains([]string{"__init__", "from_cli", "from_dict"}, method.Name)
}

// mappingPreparers returns the methods of a class and its bases that get the mapping first.
// An overridden method counts too, since the engine may call a base's method to pick the class.
func (s *source) mappingPreparers(class definition) []definition {
	var methods []definition
	lineage, _ := s.lineage(class)
	for _, owner := range lineage {
		for _, method := range owner.Body.Definitions("def") {
			methods = append(methods, definition{method, owner.file})
		}
	}
	return slices.DeleteFunc(methods, func(method definition) bool { return !preparesMapping(method) })
}

// keysTakenBy returns the keys that a method reads or removes from the mapping before validation, to rename or drop them, or to pick a class.
// isComplete is false if the method removes keys whose names cannot be read.
func (s *source) keysTakenBy(method definition) (keys []engine.Key, isComplete bool) {
	parameters := method.Parameters()
	if len(parameters) < 2 {
		return nil, true
	}
	isComplete = true
	for use := range keyUses(method.Body, parameters[1].Name) {
		names := []string{use.key.Literal()}
		if names[0] == "" && !use.removes {
			continue
		}
		if names[0] == "" {
			names = s.listedConstants(method)
			isComplete = isComplete && len(names) > 0
		}
		for _, name := range names {
			keys = addMissingKey(keys, engine.Key{Names: []string{name}, Status: engine.OK, At: method.file.at(use.key.Line())})
		}
	}
	return keys, isComplete
}

// A keyUse is mapping.get(key), mapping.pop(key) or del mapping[key].
type keyUse struct {
	key     python.Expr
	removes bool
}

func keyUses(block python.Block, mapping string) iter.Seq[keyUse] {
	return func(yield func(keyUse) bool) {
		for expr := range block.Exprs() {
			for i := range expr {
				var use keyUse
				switch rest := expr[i:]; {
				case rest.Starts(mapping, ".", "get", "("):
					use = keyUse{rest[:4].Call().Arg(0), false}
				case rest.Starts(mapping, ".", "pop", "("):
					use = keyUse{rest[:4].Call().Arg(0), true}
				case rest.Starts("del", mapping, "["):
					use = keyUse{rest[2].Inner, true}
				default:
					continue
				}
				if !yield(use) {
					return
				}
			}
		}
	}
}

// listedConstants returns the strings of the constants that a method names, or none if some may be missing.
func (s *source) listedConstants(method definition) []string {
	var list valueList
	for expr := range method.Body.Exprs() {
		for i, token := range expr {
			if token.Kind == python.Name && token.Text == strings.ToUpper(token.Text) {
				s.collect(&list, term{expr[i : i+1], method.file}, 0)
			}
		}
	}
	return list.certain()
}

func callsAny(block python.Block, names ...string) bool {
	return len(slices.Collect(block.Calls(named(names...)))) > 0
}

// fieldValidators returns the validators of one field that run in any of the modes, of which "after" is the default.
func fieldValidators(methods []definition, name string, modes ...string) []definition {
	return slices.DeleteFunc(slices.Clone(methods), func(method definition) bool {
		decorator, _ := method.Decorator("field_validator")
		namesField := slices.ContainsFunc(decorator.Args, func(arg python.Expr) bool {
			return arg.Literal() == name || arg.Literal() == "*" || arg.Starts("*")
		})
		return !namesField || !slices.Contains(modes, cmp.Or(decorator.Keywords["mode"].Literal(), "after"))
	})
}

// preparers returns the validators that may change a field's value before its type is checked.
func preparers(methods []definition, name string) []definition {
	return slices.DeleteFunc(fieldValidators(methods, name, "before", "wrap", "plain"), onlySkipsNone)
}

// onlySkipsNone reports whether a validator lets None pass, and hands every other value to pydantic.
func onlySkipsNone(method definition) bool {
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
