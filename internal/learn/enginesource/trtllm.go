package enginesource

import (
	"bytes"
	"cmp"
	"slices"

	"github.com/sweeplint/sweeplint/engine"
	"github.com/sweeplint/sweeplint/internal/learn/compiler"
	"github.com/sweeplint/sweeplint/internal/learn/pyindex"
	"github.com/sweeplint/sweeplint/internal/learn/python"
	"github.com/sweeplint/sweeplint/internal/support/wording"
)

// TensorRT-LLM's trtllm-serve has click options, and a file of options that pydantic classes validate.
var trtllm = reader{
	name: "trtllm", repository: "NVIDIA/TensorRT-LLM", imageWords: []string{"trtllm", "tensorrt", "tensorrtllm"},
	folders: []string{"tensorrt_llm", "cpp/tensorrt_llm", "cpp/include"}, prefixes: []string{"TRTLLM_", "TLLM_"}, read: readTRTLLM,
	defines: func(path string, text []byte) bool {
		return wording.HasAnyPrefix(path, trtllmDefinitions...) || bytes.Contains(text, []byte("StrictBaseModel"))
	},
}

// trtllmDefinitions are the starts of the paths that have the command, the classes of the options, and their lists of choices.
var trtllmDefinitions = []string{"tensorrt_llm/commands/", "tensorrt_llm/llmapi/", "tensorrt_llm/usage/config", "tensorrt_llm/logger"}

func readTRTLLM(s *source, v *engine.Vocabulary) error {
	for _, f := range s.Under("tensorrt_llm/commands/") {
		if command, ok := f.Functions["serve"]; ok {
			v.Flags = append(v.Flags, s.clickFlags(pyindex.Definition{Definition: command, File: f})...)
		}
	}
	s.markDecodedLater(v.Flags)
	v.Sections = map[string]engine.Section{}
	if root, ok := s.ClassNamed("TorchLlmArgs", nil); ok {
		v.Config = sectionReader{s, v.Sections, pydanticRefusesUnknown}.sectionOf(pyindex.Type{Classes: []pyindex.Definition{root}})
		section := v.Sections[v.Config]
		for _, key := range s.takenKeys(root) {
			section.Keys = addMissingKey(section.Keys, key)
		}
		v.Sections[v.Config] = section
		c := compiler.New(s.Index, s.parser, pyindex.Definition{}, nil)
		c.AddFlagRanges(v.Flags)
		c.AddOptions(root)
		v.Validators = c.Program(v.Flags)
	}
	return cmp.Or(atLeast(10, len(v.Flags), "flags"), atLeast(30, len(v.Sections[v.Config].Keys), "config keys"))
}

// pydanticRefusesUnknown goes by the nearest class that sets extra, in model_config or in an inner class Config.
func pydanticRefusesUnknown(lineage []pyindex.Definition) bool {
	for _, class := range lineage {
		for statement := range class.Body.Statements() {
			extra := class.Keywords["extra"]
			switch a := statement.Assignment(); a.Name {
			case "extra":
				extra = a.Value
			case "model_config":
				table, _ := entries(a.Value)
				extra = overlaid(table, a.Value.Call().Keywords)["extra"]
			}
			if extra.Literal() != "" {
				return extra.Literal() == "forbid"
			}
		}
	}
	return false
}

// takenKeys returns the keys that code takes out of the options before they are validated, to rename or use them.
// That code is in the command, the LLM's constructor and the files of the root class.
// A key that a nested class takes belongs to that class's own mapping.
func (s *source) takenKeys(root pyindex.Definition) []engine.Key {
	takers := map[string]int{"pop": 0} // the position of the key among a function's arguments
	for _, f := range s.Under(trtllmDefinitions...) {
		for _, function := range f.Functions {
			if position := poppedParameter(function); position >= 0 {
				takers[function.Name] = position
			}
		}
	}
	paths := []string{"tensorrt_llm/commands/serve", "tensorrt_llm/commands/_", "tensorrt_llm/llmapi/llm.py"}
	lineage, _ := s.Lineage(root)
	for _, class := range lineage {
		paths = append(paths, class.File.Path)
	}
	var keys []engine.Key
	for _, f := range s.Under(paths...) {
		isNestedClass := func(statement python.Statement) bool {
			if !statement.Starts("class") || len(statement.Expr) < 2 {
				return false
			}
			class := pyindex.Definition{Definition: f.Classes[statement.Expr[1].Text], File: f}
			return len(s.Fields(class)) > 0
		}
		for call := range slices.DeleteFunc(slices.Clone(f.Block), isNestedClass).Calls(anyName) {
			// A table of the server's own options names each key by this keyword.
			key := call.Keywords["yaml_key"]
			if position, takes := takers[call.Name]; takes {
				key = call.Arg(position)
			}
			if name := key.Literal(); name != "" {
				keys = append(keys, engine.Key{Names: []string{name}, Status: engine.OK, At: f.At(call.Line)})
			}
		}
	}
	return keys
}

func anyName(string) bool { return true }

// poppedParameter returns the position of the parameter that a function pops from a mapping, or -1.
func poppedParameter(function python.Definition) int {
	for call := range function.Body.Calls(python.Named("pop")) {
		if i := slices.IndexFunc(function.Parameters(), func(p python.Parameter) bool { return call.Arg(0).Is(p.Name) }); i >= 0 {
			return i
		}
	}
	return -1
}
