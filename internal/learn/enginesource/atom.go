package enginesource

import (
	"bytes"
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/engine"
)

// ATOM defines its flags by plain calls of add_argument.
var atom = reader{
	name: "atom", repository: "ROCm/ATOM", imageWords: []string{"atom"},
	folders: []string{"atom"}, prefixes: []string{"ATOM_"}, read: readATOM,
	defines: func(path string, text []byte) bool {
		return hasAnyPrefix(path, "atom/model_engine/", "atom/entrypoints/openai") && bytes.Contains(text, []byte("add_argument"))
	},
}

func readATOM(s *source, v *engine.Vocabulary) error {
	v.Abbreviations = true
	for _, f := range s.files {
		flags := s.argparseFlags(f)
		if strings.HasPrefix(f.path, "atom/entrypoints/") {
			flags = asFrontend(flags)
		}
		v.Flags = append(v.Flags, flags...)
		// This parser takes each flag with dashes and with underscores.
		v.Underscores = v.Underscores || len(slices.Collect(f.block.Calls(func(name string) bool { return name == "FlexibleArgumentParser" }))) > 0
	}
	return atLeast(15, len(v.Flags), "flags")
}
