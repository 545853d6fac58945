package enginesource

import (
	"bytes"
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/engine"
	"github.com/sweeplint/sweeplint/internal/learn/python"
)

// ATOM defines its flags by plain calls of add_argument.
var atom = reader{
	name: "atom", repository: "ROCm/ATOM", imageWords: []string{"atom"},
	folders: []string{"atom"}, prefixes: []string{"ATOM_"}, read: readATOM,
	defines: func(path string, text []byte) bool {
		definesServerFlags := strings.HasPrefix(path, "atom/entrypoints/openai") && bytes.Contains(text, []byte("add_argument"))
		// Any file of the engine may have a list of choices.
		return definesServerFlags || hasAnyPrefix(path, "atom/model_engine/", atomVariables)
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
	s.addDataclassSections(v)
	engineArgs, _ := s.classNamed("EngineArgs", nil)
	c := newCompiler(s, engineArgs, s.under("atom/model_engine/arg_utils"))
	c.addMethods("__post_init__")
	v.Validators = c.program(v.Flags)
	for _, f := range s.under(atomVariables) {
		s.markVariableDefaults(f, v)
	}
	return atLeast(15, len(v.Flags), "flags")
}

// addDataclassSections gives a JSON flag the keys of the dataclass that is made from it, by Class.from_dict(kwargs.pop("field")).
// A dataclass checks no types, so only the keys are known.
func (s *source) addDataclassSections(v *engine.Vocabulary) {
	v.Sections = map[string]engine.Section{}
	for _, f := range s.under("atom/model_engine/") {
		for statement := range f.block.Statements() {
			_, value, _ := statement.Cut("=")
			call := value.Call()
			fieldName := call.Arg(0).Call().Arg(0).Literal()
			i := slices.IndexFunc(v.Flags, func(flag engine.Flag) bool { return flag.JSON && flag.Field == fieldName })
			if call.Name != "from_dict" || i < 0 {
				continue
			}
			if class, _ := s.anyDefinition(value[0].Text, f); s.takesOnlyItsFields(class) {
				v.Flags[i].Section = class.Name
				v.Sections[class.Name] = s.dataclassSection(class)
			}
		}
	}
}

// takesOnlyItsFields reports whether a class is a dataclass whose from_dict passes every key to the constructor.
func (s *source) takesOnlyItsFields(class definition) bool {
	_, isDataclass := class.Decorator("dataclass")
	method, _ := methodNamed(s.methods(class), "from_dict")
	parameters := method.Parameters()
	if !isDataclass || len(class.Args) > 0 || len(parameters) != 2 || len(method.Body) == 0 {
		return false
	}
	mapping := parameters[1].Name
	for statement := range method.Body.Statements() {
		a := statement.Assignment()
		isReplaced := a.Name == mapping && !a.Value.Starts(mapping, "or")
		if isReplaced || statement.Starts("del") {
			return false
		}
	}
	result := method.Body[len(method.Body)-1].Expr[1:].Call()
	passesAll := slices.ContainsFunc(result.Spread, func(spread python.Expr) bool { return spread.Is(mapping) })
	return passesAll && !callsAny(method.Body, "pop")
}

func (s *source) dataclassSection(class definition) engine.Section {
	section := engine.Section{Closed: true}
	for _, f := range s.fields(class) {
		section.Keys = append(section.Keys, engine.Key{
			Names: []string{f.Name}, Status: engine.OK, Help: tidy(f.Doc),
			Default: s.defaultText(term{f.defaultValue(), f.file}), At: f.file.at(f.Line),
		})
	}
	return section
}
