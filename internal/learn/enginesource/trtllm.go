package enginesource

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/engine"
	"github.com/sweeplint/sweeplint/internal/learn/python"
)

// TensorRT-LLM's trtllm-serve has click options, and a file of options that pydantic classes validate.
var trtllm = reader{
	name: "trtllm", repository: "NVIDIA/TensorRT-LLM", imageWords: []string{"trtllm", "tensorrt", "tensorrtllm"},
	folders: []string{"tensorrt_llm", "cpp/tensorrt_llm", "cpp/include"}, prefixes: []string{"TRTLLM_", "TLLM_"}, read: readTRTLLM,
	defines: func(path string, text []byte) bool {
		return hasAnyPrefix(path, "tensorrt_llm/commands/", "tensorrt_llm/llmapi/") || bytes.Contains(text, []byte("StrictBaseModel"))
	},
}

func readTRTLLM(s *source, v *engine.Vocabulary) error {
	for _, f := range s.under("tensorrt_llm/commands/") {
		for _, command := range f.block.Definitions("def") {
			if command.Name == "serve" {
				v.Flags = append(v.Flags, s.clickFlags(f, command)...)
			}
		}
	}
	v.Sections = map[string]engine.Section{}
	if root, ok := s.classNamed("TorchLlmArgs", nil); ok {
		v.Config = sectionReader{s, v.Sections, pydanticRefusesUnknown}.sectionOf(fieldType{classes: []class{root}})
		section := v.Sections[v.Config]
		section.Keys = append(section.Keys, s.poppedKeys(section)...)
		v.Sections[v.Config] = section
	}
	return cmp.Or(atLeast(10, len(v.Flags), "flags"), atLeast(30, len(v.Sections[v.Config].Keys), "config keys"))
}

// clickFlags reads a command's decorators, such as @click.option("--x/--no-x").
func (s *source) clickFlags(f *sourceFile, command python.Definition) (flags []engine.Flag) {
	for _, decorator := range command.Decorators {
		call := decorator.Call()
		flag, ok := namedFlag(f, call)
		if !ok || !strings.HasSuffix(call.Name, "option") {
			continue
		}
		keywords := call.Keywords
		written := len(flag.Names)
		flag.Names = strings.FieldsFunc(strings.Join(flag.Names, "/"), func(r rune) bool { return r == '/' || r == ' ' })
		if len(flag.Names) > written || keywords["is_flag"].Is("True") {
			flag.Takes = engine.NoValue
		}
		if choice := keywords["type"].Call(); choice.Name == "Choice" {
			keywords["choices"], keywords["type"], flag.AnyCase = choice.Arg(0), nil, choice.Keywords["case_sensitive"].Is("False")
		}
		// The help may be wrapped in a function that adds how stable the flag is.
		if wrapped := keywords["help"].Call(); wrapped.Name != "" {
			keywords["help"] = wrapped.Arg(0)
			keywords["status"] = wrapped.Arg(1)
		}
		s.applyKeywords(&flag, f, keywords)
		if keywords["status"].Literal() == "deprecated" {
			flag.Status = engine.Deprecated
		}
		flags = append(flags, flag)
	}
	return flags
}

// pydanticRefusesUnknown goes by the nearest class that sets extra, in model_config or in an inner class Config.
func pydanticRefusesUnknown(lineage []class) bool {
	for _, c := range lineage {
		for s := range c.Body.Statements() {
			extra := c.Keywords["extra"]
			if a := s.Assignment(); a.Name == "extra" {
				extra = a.Value
			} else if table, _ := entries(a.Value); a.Name == "model_config" {
				extra = overlaid(table, a.Value.Call().Keywords)["extra"]
			}
			if extra.Literal() != "" {
				return extra.Literal() == "forbid"
			}
		}
	}
	return false
}

// poppedKeys returns the keys that code takes out of the options before they are validated, to rename or use them.
func (s *source) poppedKeys(section engine.Section) (keys []engine.Key) {
	for _, f := range s.under("tensorrt_llm/commands/", "tensorrt_llm/llmapi/") {
		for call := range f.block.Calls(func(name string) bool { return name == "pop" }) {
			name := call.Arg(0).Literal()
			has := func(key engine.Key) bool { return slices.Contains(key.Names, name) }
			if name != "" && !slices.ContainsFunc(section.Keys, has) && !slices.ContainsFunc(keys, has) {
				keys = append(keys, engine.Key{Names: []string{name}, Status: engine.OK, At: f.at(call.Line)})
			}
		}
	}
	return keys
}
