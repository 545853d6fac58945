package enginesource

import (
	"iter"
	"strings"

	"github.com/sweeplint/sweeplint/engine"
	"github.com/sweeplint/sweeplint/internal/learn/pyindex"
	"github.com/sweeplint/sweeplint/internal/learn/python"
)

// This file reads the keys that a method takes from a mapping before pydantic validates the mapping.

// keysTakenBy returns the keys that a method reads or removes from the mapping before validation, to rename or drop them, or to pick a class.
// isComplete is false if the method removes keys whose names cannot be read.
func (s *source) keysTakenBy(method pyindex.Definition) (keys []engine.Key, isComplete bool) {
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
			keys = addMissingKey(keys, engine.Key{Names: []string{name}, Status: engine.OK, At: method.File.At(use.key.Line())})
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
func (s *source) listedConstants(method pyindex.Definition) []string {
	var constants []pyindex.Term
	for expr := range method.Body.Exprs() {
		for i, token := range expr {
			if token.Kind == python.Name && token.Text == strings.ToUpper(token.Text) {
				constants = append(constants, pyindex.Term{Expr: expr[i : i+1], File: method.File})
			}
		}
	}
	return s.ListOf(constants...).Certain()
}
