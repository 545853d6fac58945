package enginesource

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/engine"
	"github.com/sweeplint/sweeplint/internal/learn/pyindex"
	"github.com/sweeplint/sweeplint/internal/learn/python"
	"github.com/sweeplint/sweeplint/internal/support/wording"
)

// vLLM makes most flags from the fields of its config classes: add_argument("--x", **cache_kwargs["x"]) for the
// engine, and every field of FrontendArgs for its own HTTP server.
var vllm = reader{
	name: "vllm", repository: "vllm-project/vllm", imageWords: []string{"vllm"},
	folders: []string{"vllm", "csrc", "rust"}, prefixes: []string{"VLLM_"}, read: readVLLM,
	defines: func(path string, text []byte) bool {
		if wording.HasAnyPrefix(path, "vllm/config", "vllm/engine/", "vllm/envs", vllmServe) || mayRegister(path, text) {
			return true
		}
		definesFrontend := func() bool {
			return bytes.Contains(text, []byte("FrontendArgs")) || bytes.Contains(text, []byte("def make_arg_parser"))
		}
		return strings.HasPrefix(path, "vllm/entrypoints/") && definesFrontend()
	},
}

const vllmServe = "vllm/entrypoints/cli/serve"

type vllmReader struct {
	sectionReader
	// converters are the converters of particular whole-number fields, such as the fields that take a suffix.
	converters map[string]*engine.Type
	// knowsConverters is false if the source gives some fields a converter, and the reader cannot find out which fields.
	knowsConverters bool
	// declared has the config class and the field from which each flag is made, by the flag's field.
	declared map[string]declaration
}

// A declaration is a field, with the config class from which a flag takes the field.
type declaration struct {
	class pyindex.Definition
	field pyindex.Field
}

func readVLLM(s *source, v *engine.Vocabulary) error {
	v.Abbreviations = true
	v.Underscores = true
	v.DottedKeys = true
	v.Sections = map[string]engine.Section{}
	sections := sectionReader{source: s, sections: v.Sections, refusesUnknown: vllmRefusesUnknown(s)}
	r := &vllmReader{sectionReader: sections, declared: map[string]declaration{}}
	r.readConverters()
	for _, f := range s.Under("vllm/engine/") {
		v.Flags = append(v.Flags, r.calledFlags(f)...)
	}
	frontend := r.frontendFlags()
	err := cmp.Or(atLeast(100, len(v.Flags), "engine flags"), atLeast(10, len(frontend), "front-end flags"))
	v.Flags = append(v.Flags, asFrontend(frontend)...)
	s.markRegistered(v)
	r.markRegistryObjects(v.Flags)
	r.readValidators(v)
	for _, f := range s.Under("vllm/envs") {
		s.markVariableDefaults(f, v)
		markDeprecatedEntries(f, v)
	}
	return err
}

func (r *vllmReader) frontendFlags() []engine.Flag {
	var flags []engine.Flag
	for _, f := range r.Under("vllm/entrypoints/") {
		arguments, isServer := f.Classes["FrontendArgs"]
		class := pyindex.Definition{Definition: arguments, File: f}
		for _, field := range r.Fields(class) {
			flag := newFlag(field.File.At(field.Line), flagName(field.Name))
			r.applyField(&flag, declaration{class, field}, f, assignedKeys(f, "frontend_kwargs", field.Name))
			flags = append(flags, flag)
		}
		// Other commands, such as run-batch, have parsers of their own in this folder.
		if isServer || strings.HasSuffix(f.Path, "/cli_args.py") || strings.HasPrefix(f.Path, vllmServe) {
			flags = append(flags, r.calledFlags(f)...)
		}
	}
	return flags
}

// vllmRefusesUnknown returns a test of whether a class refuses unknown keys. A class with @config does, if that decorator sets extra="forbid".
func vllmRefusesUnknown(s *source) func([]pyindex.Definition) bool {
	forbids := false
	for _, f := range s.Under("vllm/config") {
		for call := range f.Functions["config"].Body.Calls(python.Named("ConfigDict")) {
			forbids = forbids || call.Keywords["extra"].Literal() == "forbid"
		}
	}
	return func(lineage []pyindex.Definition) bool {
		return forbids && slices.ContainsFunc(lineage[0].Decorators, func(d python.Expr) bool {
			return d.Starts("config") && !strings.Contains(d.Text(), "extra")
		})
	}
}

func (r *vllmReader) calledFlags(f *pyindex.File) []engine.Flag {
	var flags []engine.Flag
	for call := range f.Block.Calls(python.Named("add_argument")) {
		flag, ok := r.namedFlag(f, call)
		if !ok {
			continue
		}
		if len(call.Spread) == 0 {
			r.applyCall(&flag, f, call)
		} else if declared, keywords, found := r.spreadField(pyindex.Term{Expr: call.Spread[0], File: f}, 0); found {
			r.applyField(&flag, declared, f, overlaid(keywords, call.Keywords))
		} else {
			// The flag may be a switch, so --no-NAME must not be refused.
			makeNegatable(&flag)
			flag.Takes = ""
			flag.Stores = engine.StoresUnknown
		}
		flags = append(flags, flag)
	}
	return flags
}

// spreadField finds the field that **x_kwargs["name"] refers to, also within a dictionary or through a variable.
// It also returns the keywords that override the field's own keywords.
func (r *vllmReader) spreadField(spread pyindex.Term, hops int) (_ declaration, keywords map[string]python.Expr, found bool) {
	keywords, inner := entries(spread.Expr)
	table, key := spread.Applied("[")
	switch value, isName := r.ValueOf(spread); {
	case hops > pyindex.MaxHops:
	case len(inner) > 0:
		declared, under, found := r.spreadField(spread.With(inner[0]), hops+1)
		return declared, overlaid(under, keywords), found
	case isName:
		declared, under, found := r.spreadField(value, hops+1)
		keywords = overlaid(under, assignedKeys(spread.File, spread.Name()))
		if len(spread.File.Additions[spread.Name()]) > 0 {
			keywords[unreadKeywords] = spread.Expr
		}
		return declared, keywords, found
	case len(spread.File.Values[table]) > 0:
		class, _ := r.ClassNamed(spread.File.Values[table][0].Call().Arg(0).Name(), spread.File)
		field, found := r.FieldOf(class, key.Literal())
		return declaration{class, field}, assignedKeys(spread.File, table, field.Name), found
	}
	return declaration{}, nil, false
}

// unreadKeywords is a key among a flag's keywords which says that code changes the keywords in a way that is not read.
const unreadKeywords = "(unread)"

// assignedKeys returns the keywords that statements of the form TABLE["field"]["key"] = VALUE set. With +=, the value is unknown.
func assignedKeys(f *pyindex.File, table string, path ...string) map[string]python.Expr {
	keywords := map[string]python.Expr{}
	keyAt := len(path) + 1
	for _, s := range f.Subscripted[table] {
		isOfField := len(path) == 0 || s[1].Inner.Literal() == path[0]
		isKeyword := len(s) > keyAt && s[keyAt].Is("[")
		switch {
		case !isOfField:
		case isKeyword && len(s) == keyAt+1:
			// A deleted keyword has argparse's default.
			keywords[s[keyAt].Inner.Literal()] = python.Expr{{Kind: python.Name, Text: "None"}}
		case isKeyword && s[keyAt+1].Is("="):
			keywords[s[keyAt].Inner.Literal()] = s[keyAt+2:]
		case isKeyword:
			keywords[s[keyAt].Inner.Literal()] = s
		default:
			keywords[unreadKeywords] = s
		}
	}
	return keywords
}

// markDeprecatedEntries reads "NAME": deprecated_env(...) in the table of variables.
func markDeprecatedEntries(f *pyindex.File, v *engine.Vocabulary) {
	for call := range f.Block.Calls(python.Named("deprecated_env")) {
		advice, _ := call.Arg(2).Words()
		mark(v, engine.Variable{Name: call.Arg(0).Literal(), Status: engine.Deprecated, Replacement: replacementIn(advice, nil)})
	}
}
