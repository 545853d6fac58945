package enginesource

import (
	"slices"

	"github.com/sweeplint/sweeplint/engine"
	"github.com/sweeplint/sweeplint/internal/learn/pyindex"
	"github.com/sweeplint/sweeplint/internal/support/wording"
)

// markEnumLookups finds the flags that take any text, and that the validators look up by Enum.from_string(args.field).
// A word with which the validators compare the field is accepted too, since the validators may rename the word before the look-up.
func (s *source) markEnumLookups(flags []engine.Flag, files []*pyindex.File) {
	for field, e := range s.enumLookups(files) {
		i := slices.IndexFunc(flags, func(flag engine.Flag) bool { return flag.Field == field })
		if i < 0 || len(flags[i].Choices) > 0 {
			continue
		}
		names := e.Names
		for _, f := range files {
			names = wording.AppendNew(names, pyindex.ComparedWords(f.Block, field)...)
		}
		_, takesPlugins := pyindex.MethodNamed(s.Methods(e.Definition), "register")
		flags[i].Registered = &engine.Registry{Names: names, AnyCase: true, Open: takesPlugins}
	}
}

// enumLookups returns the enum of each call of the form Enum.from_string(args.field), by the field.
func (s *source) enumLookups(files []*pyindex.File) map[string]pyindex.Enum {
	lookups := map[string]pyindex.Enum{}
	for _, f := range files {
		for expr := range f.Block.Exprs() {
			for i := range len(expr) - 3 {
				if !expr[i+1:].Starts(".", "from_string", "(") {
					continue
				}
				if e, ok := s.EnumNamed(expr[i].Text, f); ok {
					lookups[expr[i:i+4].Call().Arg(0).Name()] = e
				}
			}
		}
	}
	return lookups
}
