package enginesource

import (
	"bytes"
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/engine"
	"github.com/sweeplint/sweeplint/internal/learn/compiler"
	"github.com/sweeplint/sweeplint/internal/learn/pyindex"
	"github.com/sweeplint/sweeplint/internal/learn/python"
	"github.com/sweeplint/sweeplint/internal/support/wording"
)

// ATOM defines its flags by plain calls of add_argument.
var atom = reader{
	name: "atom", repository: "ROCm/ATOM", imageWords: []string{"atom"},
	folders: []string{"atom"}, prefixes: []string{"ATOM_"}, read: readATOM,
	defines: func(path string, text []byte) bool {
		definesServerFlags := strings.HasPrefix(path, "atom/entrypoints/openai") && bytes.Contains(text, []byte("add_argument"))
		// Any file of the engine may have a list of choices.
		return definesServerFlags || wording.HasAnyPrefix(path, "atom/model_engine/", atomVariables)
	},
}

const atomVariables = "atom/utils/envs.py"

func readATOM(s *source, v *engine.Vocabulary) error {
	v.Abbreviations = true
	for _, f := range s.Files {
		flags := s.argparseFlags(f)
		if strings.HasPrefix(f.Path, "atom/entrypoints/") {
			flags = asFrontend(flags)
		}
		v.Flags = append(v.Flags, flags...)
		// This parser takes each flag with dashes and with underscores.
		if f.Block.HasCall(python.Named("FlexibleArgumentParser")) {
			v.Underscores = true
		}
	}
	s.markDecodedLater(v.Flags)
	s.addDataclassSections(v)
	engineArgs, _ := s.ClassNamed("EngineArgs", nil)
	c := compiler.New(s.Index, s.parser, engineArgs, s.Under("atom/model_engine/arg_utils"))
	c.AddMethods("__post_init__")
	v.Validators = c.Program(v.Flags)
	for _, f := range s.Under(atomVariables) {
		s.markVariableDefaults(f, v)
	}
	return atLeast(15, len(v.Flags), "flags")
}

// addDataclassSections gives a JSON flag the keys of the dataclass that is made from it, by Class.from_dict(kwargs.pop("field")).
// A dataclass checks no types, so only the keys are known.
func (s *source) addDataclassSections(v *engine.Vocabulary) {
	v.Sections = map[string]engine.Section{}
	for _, f := range s.Under("atom/model_engine/") {
		for statement := range f.Block.Statements() {
			_, value, _ := statement.Cut("=")
			call := value.Call()
			fieldName := call.Arg(0).Call().Arg(0).Literal()
			i := slices.IndexFunc(v.Flags, func(flag engine.Flag) bool { return flag.JSON && flag.Field == fieldName })
			if call.Name != "from_dict" || i < 0 {
				continue
			}
			if class, _ := s.AnyDefinition(value[0].Text, f); s.takesOnlyItsFields(class) {
				v.Flags[i].Section = class.Name
				v.Sections[class.Name] = s.dataclassSection(class)
			}
		}
	}
}

// takesOnlyItsFields reports whether a class is a dataclass whose from_dict passes every key to the constructor.
func (s *source) takesOnlyItsFields(class pyindex.Definition) bool {
	_, isDataclass := class.Decorator("dataclass")
	method, _ := pyindex.MethodNamed(s.Methods(class), "from_dict")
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
	return passesAll && !method.Body.HasCall(python.Named("pop"))
}

func (s *source) dataclassSection(class pyindex.Definition) engine.Section {
	section := engine.Section{Closed: true}
	for _, f := range s.Fields(class) {
		section.Keys = append(section.Keys, engine.Key{
			Names: []string{f.Name}, Status: engine.OK, Help: python.OneLine(f.Doc),
			Default: s.DefaultText(f.Default()), At: f.File.At(f.Line),
		})
	}
	return section
}
