package servercommand

import (
	"slices"
	"sort"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/sweeplint/sweeplint/engine"
)

func variable(name string, at int) Argument {
	return Argument{Argument: engine.Argument{Kind: engine.VariableArgument, Name: name}, At: Range{at, at + len(name)}}
}

// ownVariables returns the variables that are set in front of a command, directly or through env.
func ownVariables(list wordList, before []word) []Argument {
	variables := slices.Clone(list.prefix)
	for _, w := range before {
		if name, _, sets := strings.Cut(w.text, "="); sets && syntax.ValidName(name) {
			variables = append(variables, variable(name, w.Start))
		}
	}
	return variables
}

// sortExports puts the exports of functions first, since a function may be called before any command.
func (s *script) sortExports() {
	var inFunctions, topLevel []Argument
	for _, export := range s.exports {
		if s.functionAt(export.At.Start) != nil {
			inFunctions = append(inFunctions, export)
		} else {
			topLevel = append(topLevel, export)
		}
	}
	s.exports = slices.Concat(inFunctions, topLevel)
	s.functionExports = len(inFunctions)
}

// exportsFor returns the variables that may be exported when a command runs. A deferred command runs somewhere below its offset.
func (s *script) exportsFor(at int, isDeferred bool) []Argument {
	if isDeferred {
		return s.exports
	}
	topLevel := s.exports[s.functionExports:]
	above := sort.Search(len(topLevel), func(i int) bool { return topLevel[i].At.Start >= at })
	return slices.Clip(s.exports[:s.functionExports+above])
}

// Settings returns where a script assigns, exports or unsets a variable by name.
func Settings(file *syntax.File, name string) []Range {
	var places []Range
	for node := range syntax.Preorder(file) {
		switch node := node.(type) {
		case *syntax.Assign:
			if node.Name != nil && node.Name.Value == name {
				places = append(places, rangeOf(node.Name))
			}
		case *syntax.CallExpr:
			places = append(places, unsetWords(node, name)...)
		}
	}
	return places
}

// unsetWords returns the words of "unset NAME" or "env -u NAME" that are the name.
func unsetWords(call *syntax.CallExpr, name string) []Range {
	var places []Range
	for i, w := range call.Args {
		if i == 0 || w.Lit() != name {
			continue
		}
		if call.Args[0].Lit() == "unset" || call.Args[i-1].Lit() == "-u" {
			places = append(places, rangeOf(w))
		}
	}
	return places
}
