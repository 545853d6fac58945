package enginesource

import (
	"bytes"
	"strings"

	"github.com/sweeplint/sweeplint/engine"
)

// ATOM defines its flags by plain calls of add_argument.
var atom = reader{
	name: "atom", repository: "ROCm/ATOM", imageWords: []string{"atom"},
	folders: []string{"atom"}, prefixes: []string{"ATOM_"}, read: readATOM,
	defines: func(path string, text []byte) bool {
		definesFlags := hasAnyPrefix(path, "atom/model_engine/", "atom/entrypoints/openai") && bytes.Contains(text, []byte("add_argument"))
		return definesFlags || path == atomVariables
	},
}

const atomVariables = "atom/utils/envs.py"

func readATOM(s *source, v *engine.Vocabulary) error {
	v.Abbreviations = true
	for _, f := range s.files {
		flags := s.argparseFlags(f)
		if strings.HasPrefix(f.path, "atom/entrypoints/") {
			flags = asFrontend(flags)
		}
		v.Flags = append(v.Flags, flags...)
		// This parser takes each flag with dashes and with underscores.
		for range f.block.Calls(named("FlexibleArgumentParser")) {
			v.Underscores = true
		}
	}
	s.markDecodedLater(v.Flags)
	engineArgs, _ := s.classNamed("EngineArgs", nil)
	c := newCompiler(s, engineArgs, s.under("atom/model_engine/"))
	c.addMethods("__post_init__")
	v.Validators = c.program(v.Flags)
	for _, f := range s.under(atomVariables) {
		s.markVariableDefaults(f, v)
	}
	return atLeast(15, len(v.Flags), "flags")
}
