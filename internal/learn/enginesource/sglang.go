package enginesource

import (
	"cmp"
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/engine"
	"github.com/sweeplint/sweeplint/engine/validator"
	"github.com/sweeplint/sweeplint/internal/learn/compiler"
	"github.com/sweeplint/sweeplint/internal/learn/pyindex"
	"github.com/sweeplint/sweeplint/internal/learn/python"
	"github.com/sweeplint/sweeplint/internal/support/wording"
)

const sglangRuntime = "python/sglang/srt/"

// SGLang defines flags by calls of add_argument, and by fields of the form name: A[type, "help"] or A[type, Arg(...)].
var sglang = reader{
	name: "sglang", repository: "sgl-project/sglang", imageWords: []string{"sglang", "sgl"},
	folders: []string{"python/sglang", "sgl-kernel", "rust"}, prefixes: []string{"SGLANG_", "SGL_"}, read: readSGLang,
	defines: func(path string, _ []byte) bool {
		return wording.HasAnyPrefix(path, sglangRuntime+"server_args", sglangRuntime+"arg_groups/", sglangRuntime+"environ", "python/sglang/cli/serve")
	},
}

func readSGLang(s *source, v *engine.Vocabulary) error {
	v.Abbreviations = true
	for _, f := range s.Under(sglangRuntime) {
		v.Flags = append(v.Flags, s.argparseFlags(f)...)
		for _, class := range f.Block.Definitions("class") {
			for _, own := range class.Body.Fields() {
				if flag, ok := s.annotatedFlag(pyindex.Field{Field: own, File: f}); ok {
					v.Flags = append(v.Flags, flag)
				}
			}
		}
	}
	err := atLeast(100, len(v.Flags), "flags")
	validators := s.Under(sglangRuntime+"server_args", sglangRuntime+"arg_groups/")
	s.markDecodedLater(v.Flags)
	s.addDecodedSections(v)
	s.markEnumLookups(v.Flags, validators)
	serverArgs, _ := s.ClassNamed("ServerArgs", nil)
	c := compiler.New(s.Index, s.parser, serverArgs, validators)
	c.AddMethods("from_cli_args", "__post_init__", "resolve_once", "check_server_args")
	v.Validators = c.Program(v.Flags)

	for _, f := range s.Under("python/sglang/cli/") {
		v.Flags = append(v.Flags, asFrontend(comparedFlags(f, v.Flags))...)
	}
	for _, f := range s.Under(sglangRuntime + "environ") {
		s.markSGLangVariables(f, v)
	}
	return err
}

// annotatedFlag reads a field of the form name: A[type, "help"] or name: A[type, Arg(...)].
func (s *source) annotatedFlag(f pyindex.Field) (engine.Flag, bool) {
	annotation, keywords, ok := annotationOf(f)
	if !ok || keywords["no_cli"].Is("True") {
		return engine.Flag{}, false
	}
	aliases := s.ListOf(pyindex.Term{Expr: keywords["aliases"], File: f.File}).Values
	name := cmp.Or(keywords["cli_name"].Literal(), flagName(f.Name))
	flag := newFlag(f.File.At(f.Line), append([]string{name}, aliases...)...)
	flag.Field = f.Name
	switch t := s.TypeOf(pyindex.Term{Expr: annotation, File: f.File}); {
	case t.Has("bool") && t.Only("bool", "None"):
		flag.Takes = engine.NoValue
		flag.Stores = engine.StoresTrue
	case t.Has(pyindex.Sequences...) && len(keywords["type"]) == 0:
		flag.Takes = engine.ManyValues
		flag.NeedsValue = true
		flag.Type = s.itemType(t)
	default:
		flag.Choices = t.Choices()
		flag.Type = wordType(t)
	}
	if len(keywords["action"]) > 0 {
		flag.Type = nil // An action gets the words unconverted.
		flag.NeedsValue = false
	}
	if len(f.Value) == 0 {
		s.parser.Defaults[f.Name] = validator.Value{Kind: validator.SomeText}
	}
	if len(keywords["fallback"]) > 0 {
		// Some validators see the field's default, and others its fallback.
		s.parser.Defaults[f.Name] = validator.Value{}
	}
	s.applyKeywords(&flag, f.File, keywords)
	return flag, strings.HasPrefix(flag.Names[0], "-")
}

// annotationOf divides A[type, ...] into the type, and the keywords that SGLang gives to add_argument.
func annotationOf(f pyindex.Field) (annotation python.Expr, keywords map[string]python.Expr, ok bool) {
	generic, inner := f.Type.Applied("[")
	parts := inner.Split(",")
	if !slices.Contains([]string{"A", "Annotated"}, generic) || len(parts) == 0 {
		return nil, nil, false
	}
	// The search for the help text skips the type, since a quoted type is a string too.
	notes := parts[1:]
	i := slices.IndexFunc(notes, func(note python.Expr) bool {
		help, isText := note.Words()
		return help != "" || isText || note.Call().Name == "Arg"
	})
	if i < 0 {
		return nil, nil, false
	}
	arg := notes[i].Call()
	keywords = arg.Keywords
	keywords["type"] = keywords["type_parser"]
	extra, _ := entries(keywords["action_kwargs"])
	keywords = overlaid(keywords, extra)
	keywords["default"] = f.Default().Expr
	if arg.Name != "Arg" {
		keywords["help"] = notes[i]
	} else if len(arg.Args) > 0 {
		keywords["help"] = arg.Args[0]
	}
	return parts[0], keywords, true
}

// comparedFlags returns the flags that the command "sglang serve" parses without argparse, as in if word == "--model-type".
func comparedFlags(f *pyindex.File, known []engine.Flag) (flags []engine.Flag) {
	for s := range f.Block.Statements() {
		if _, other, ok := s.Cut("=="); ok && len(other) > 0 {
			name := other[:1].Literal()
			hasName := func(flag engine.Flag) bool { return slices.Contains(flag.Names, name) }
			if strings.HasPrefix(name, "--") && !slices.ContainsFunc(known, hasName) {
				flags = append(flags, newFlag(f.At(s.Line()), name))
			}
		}
	}
	return flags
}

// markSGLangVariables reads the table of variables, and the several forms in which SGLang has retired variables.
func (s *source) markSGLangVariables(f *pyindex.File, v *engine.Vocabulary) {
	retire := func(name, replacement string, alias bool) {
		switch {
		case replacement != "":
			mark(v, engine.Variable{Name: name, Status: engine.Deprecated, Replacement: replacement, Alias: alias})
		case s.mentions.counts[name] == 1:
			mark(v, engine.Variable{Name: name, Status: engine.NoEffect})
		default:
			mark(v, engine.Variable{Name: name, Status: engine.Deprecated})
		}
	}
	for statement := range f.Block.Statements() {
		a := statement.Assignment()
		call := statement.Call()
		switch declared := a.Value.Call(); {
		case strings.HasPrefix(declared.Name, "Env"):
			markDefault(v, a.Name, s.DefaultText(pyindex.Term{Expr: declared.Arg(0), File: f}))
			if s.mentions.counts[a.Name] == 1 { // The variable is declared, and never used.
				retire(a.Name, "", false)
			}
			retire(declared.Keywords["deprecated_name"].Literal(), a.Name, true)
		case strings.Contains(call.Name, "deprecated_env"):
			successor := call.Arg(1).Literal()
			if !wording.HasAnyPrefix(successor, v.VariablePrefixes...) {
				successor = ""
			}
			name := call.Arg(0).Literal()
			retire(name, successor, strings.Contains(name, "DISABLE") == strings.Contains(successor, "DISABLE"))
		case strings.Contains(a.Name, "DEPRECATED_ENV"):
			table, _ := entries(a.Value)
			for name, entry := range table {
				retire(name, entry.Call().Keywords["replacement"].Literal(), len(entry.Call().Keywords["transform"]) == 0)
			}
		}
	}
	for call := range f.Block.Calls(python.Named("replace")) {
		if old := call.Arg(0).Literal(); slices.Contains(v.VariablePrefixes, old) {
			v.RenamedPrefixes = map[string]string{old: call.Arg(1).Literal()}
		}
	}
}
