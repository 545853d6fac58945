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
		v.Flags = append(v.Flags, s.clickFlags(f, f.functions["serve"])...)
	}
	v.Sections = map[string]engine.Section{}
	if root, ok := s.classNamed("TorchLlmArgs", nil); ok {
		v.Config = sectionReader{s, v.Sections, pydanticRefusesUnknown}.sectionOf(fieldType{classes: []definition{root}})
		section := v.Sections[v.Config]
		for _, key := range s.takenKeys() {
			if !hasKey(section.Keys, key.Names[0]) {
				section.Keys = append(section.Keys, key)
			}
		}
		v.Sections[v.Config] = section
		c := newCompiler(s, definition{}, nil)
		c.addOptions(root)
		v.Validators = c.program(nil)
	}
	return cmp.Or(atLeast(10, len(v.Flags), "flags"), atLeast(30, len(v.Sections[v.Config].Keys), "config keys"))
}

// clickFlags reads a command's decorators, such as @click.option("--x/--no-x").
func (s *source) clickFlags(f *sourceFile, command python.Definition) []engine.Flag {
	var flags []engine.Flag
	for _, decorator := range command.Decorators {
		call := decorator.Call()
		if !strings.HasSuffix(call.Name, "option") {
			continue
		}
		if flag, ok := s.namedFlag(f, call); ok {
			s.applyOption(&flag, f, call.Keywords)
			flags = append(flags, flag)
		}
	}
	return flags
}

func (s *source) applyOption(flag *engine.Flag, f *sourceFile, keywords map[string]python.Expr) {
	written := len(flag.Names)
	flag.Names = strings.FieldsFunc(strings.Join(flag.Names, "/"), func(r rune) bool { return r == '/' || r == ' ' })
	if len(flag.Names) > written || keywords["is_flag"].Is("True") {
		flag.Takes = engine.NoValue
	}
	if choice := keywords["type"].Call(); choice.Name == "Choice" {
		keywords["choices"] = choice.Arg(0)
		delete(keywords, "type")
		flag.AnyCase = choice.Keywords["case_sensitive"].Is("False")
	}
	// The help may be wrapped in a function that adds how stable the flag is.
	if wrapped := keywords["help"].Call(); wrapped.Name != "" {
		keywords["help"] = wrapped.Arg(0)
		keywords["status"] = wrapped.Arg(1)
	}
	s.applyKeywords(flag, f, keywords)
	if keywords["status"].Literal() == "deprecated" {
		flag.Status = engine.Deprecated
	}
}

// pydanticRefusesUnknown goes by the nearest class that sets extra, in model_config or in an inner class Config.
func pydanticRefusesUnknown(lineage []definition) bool {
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
// A key that a nested class takes belongs to that class's own mapping.
func (s *source) takenKeys() []engine.Key {
	files := s.under("tensorrt_llm/commands/", "tensorrt_llm/llmapi/")
	takers := map[string]int{"pop": 0} // the position of the key among a function's arguments
	for _, f := range files {
		for _, function := range f.functions {
			if position := poppedParameter(function); position >= 0 {
				takers[function.Name] = position
			}
		}
	}
	isTaker := func(name string) bool {
		_, takes := takers[name]
		return takes
	}
	var keys []engine.Key
	for _, f := range files {
		isNestedClass := func(statement python.Statement) bool {
			return statement.Starts("class") && len(statement.Expr) > 1 && len(s.fields(definition{f.classes[statement.Expr[1].Text], f})) > 0
		}
		for call := range slices.DeleteFunc(slices.Clone(f.block), isNestedClass).Calls(isTaker) {
			if name := call.Arg(takers[call.Name]).Literal(); name != "" {
				keys = append(keys, engine.Key{Names: []string{name}, Status: engine.OK, At: f.at(call.Line)})
			}
		}
	}
	return keys
}

// poppedParameter returns the position of the parameter that a function pops from a mapping, or -1.
func poppedParameter(function python.Definition) int {
	for call := range function.Body.Calls(named("pop")) {
		if i := slices.IndexFunc(function.Parameters(), func(p python.Parameter) bool { return call.Arg(0).Is(p.Name) }); i >= 0 {
			return i
		}
	}
	return -1
}
